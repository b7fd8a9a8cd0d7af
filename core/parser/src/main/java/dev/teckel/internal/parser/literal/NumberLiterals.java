package dev.teckel.internal.parser.literal;

import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;

/** Gives a written number its type, in an expression or as a YAML value. */
public final class NumberLiterals {
  /** Far beyond what a double holds, and short enough to keep exact arithmetic on it cheap. */
  private static final int MOST_DIGITS = 1000;

  private NumberLiterals() {}

  /** The literal for digits with an optional sign, point and exponent, unless no type holds it. */
  public static Optional<Expr.Literal> literal(String text, Span span) {
    if (text.length() > MOST_DIGITS) {
      return Optional.empty();
    }
    if (text.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E')) {
      return whole(new BigInteger(text), span);
    }
    try {
      BigDecimal exact = new BigDecimal(text);
      boolean fits =
          exact.scale() >= -MOST_DIGITS
              && exact.scale() <= MOST_DIGITS
              && Double.isFinite(exact.doubleValue());
      return fits
          ? Optional.of(new Expr.Literal(exact, SimpleType.DOUBLE, span))
          : Optional.empty();
    } catch (NumberFormatException hugeExponent) {
      return Optional.empty();
    }
  }

  private static Optional<Expr.Literal> whole(BigInteger value, Span span) {
    if (value.bitLength() < Long.SIZE) {
      return Optional.of(
          new Expr.Literal(
              value.longValue(),
              value.bitLength() < Integer.SIZE ? SimpleType.INTEGER : SimpleType.LONG,
              span));
    }
    BigDecimal exact = new BigDecimal(value);
    return exact.precision() > DecimalType.MAX_PRECISION
        ? Optional.empty()
        : Optional.of(new Expr.Literal(exact, new DecimalType(exact.precision(), 0), span));
  }
}
