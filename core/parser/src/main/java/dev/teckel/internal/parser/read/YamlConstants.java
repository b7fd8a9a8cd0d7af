package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.parser.literal.NumberLiterals;
import dev.teckel.internal.parser.yaml.ScalarType;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads values as data, of the types that YAML gives them. */
public final class YamlConstants {
  private YamlConstants() {}

  /** A scalar, which may be NULL. */
  public static Expr.Literal of(Value value) {
    String text = value.written();
    return switch (value.type().orElse(ScalarType.NULL)) {
      case NULL -> new Expr.Literal(null, SimpleType.NULL, value.span());
      case BOOLEAN -> new Expr.Literal(flag(value), SimpleType.BOOLEAN, value.span());
      case STRING -> new Expr.Literal(text, SimpleType.STRING, value.span());
      case INTEGER, FLOAT ->
          numeric(value)
              .orElseGet(() -> new Expr.Literal(number(value), SimpleType.DOUBLE, value.span()));
    };
  }

  /** A scalar other than NULL. */
  public static Expr.Literal nonNull(Value value) {
    value.text();
    return of(value);
  }

  public static boolean flag(Value value) {
    if (value.shaped("flag").type().orElse(null) != ScalarType.BOOLEAN) {
      value.expected("`true` or `false`");
    }
    return !value.isBroken() && value.written().equalsIgnoreCase("true");
  }

  /** A whole number that an int holds. */
  public static int integer(Value value, int least) {
    whole(value, least, Long.MAX_VALUE);
    return (int) whole(value, least, Integer.MAX_VALUE);
  }

  /** A whole number within inclusive bounds. */
  public static long whole(Value value, long least, long most) {
    value.shaped(least == 0 ? "count" : least == 1 ? "positive" : "integer");
    if (numeric(value).map(Expr.Literal::value).orElse(null) instanceof Long number
        && number >= least
        && number <= most) {
      return number;
    }
    value.expected(
        "a whole number"
            + (least == Long.MIN_VALUE ? "" : " of " + least + " or more")
            + (most == Long.MAX_VALUE ? "" : ", up to " + most + ","));
    return least;
  }

  private static Optional<Expr.Literal> numeric(Value value) {
    return switch (value.type().orElse(ScalarType.NULL)) {
      case INTEGER -> NumberLiterals.literal(ScalarType.decimal(value.written()), value.span());
      case FLOAT -> NumberLiterals.literal(value.written(), value.span());
      default -> Optional.empty();
    };
  }

  /** A finite number, with its digits as written. */
  public static BigDecimal number(Value value) {
    Optional<Expr.Literal> number = numeric(value.shaped("number"));
    if (number.isEmpty()) {
      value.expected("a number");
    }
    return number
        .map(literal -> new BigDecimal(String.valueOf(literal.value())))
        .orElse(BigDecimal.ZERO);
  }

  /** A number from 0 to 1; one outside is reported with {@code code}. */
  public static double fraction(Value value, ErrorCode code) {
    double fraction = number(value.shaped("fraction")).doubleValue();
    if (fraction < 0 || fraction > 1) {
      value.expected(code, "a number from 0 to 1");
    }
    return fraction;
  }

  /** Anything, as strings, numbers, booleans, lists, ordered maps and nulls. */
  public static @Nullable Object any(Value value) {
    if (value.shaped("anything").isList()) {
      List<@Nullable Object> items = new ArrayList<>();
      value.peekItems().forEach(item -> items.add(any(item)));
      return Copies.nullable(items);
    }
    if (value.isMapping()) {
      return Copies.ordered(value.<@Nullable Object>map(YamlConstants::any));
    }
    ScalarType type = value.type().orElse(ScalarType.NULL);
    boolean tooLarge =
        (type == ScalarType.INTEGER || type == ScalarType.FLOAT) && numeric(value).isEmpty();
    return tooLarge ? value.written() : of(value).value();
  }
}
