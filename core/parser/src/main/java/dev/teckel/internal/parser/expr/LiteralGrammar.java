package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.internal.parser.lex.Token.Kind;
import dev.teckel.internal.parser.literal.NumberLiterals;
import dev.teckel.internal.parser.literal.Temporals;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Constants (§9.1, §10.3). */
final class LiteralGrammar {
  private final Tokens tokens;

  LiteralGrammar(Tokens tokens) {
    this.tokens = tokens;
  }

  /**
   * Whether a number comes next. A minus is part of it, so that the least integer is an integer.
   */
  static boolean atNumber(Tokens tokens) {
    return tokens.peek(tokens.at("-") ? 1 : 0).kind() == Kind.NUMBER;
  }

  /** The constant that comes next, if one does. */
  Optional<Expr> literal() {
    Token first = tokens.peek();
    if (atNumber(tokens)) {
      return Optional.of(number());
    }
    if (first.kind() == Kind.STRING) {
      return constant(tokens.next().text(), SimpleType.STRING, first);
    }
    if (tokens.accept("NULL")) {
      return constant(null, SimpleType.NULL, first);
    }
    if (tokens.accept("TRUE") || tokens.accept("FALSE")) {
      return constant(first.is("TRUE"), SimpleType.BOOLEAN, first);
    }
    if (IntervalGrammar.atInterval(tokens)) {
      return Optional.of(new IntervalGrammar(tokens).interval());
    }
    if (tokens.peek(1).kind() != Kind.STRING) {
      return Optional.empty();
    }
    return switch (first.key()) {
      case "x" -> binary();
      case "date" -> temporal(SimpleType.DATE, Temporals::date, "2025-01-31");
      case "timestamp" ->
          temporal(SimpleType.TIMESTAMP, Temporals::instant, "2025-01-31T08:30:00Z");
      case "timestamp_ntz" ->
          temporal(SimpleType.TIMESTAMP_NTZ, Temporals::local, "2025-01-31T08:30:00");
      default -> Optional.empty();
    };
  }

  private Optional<Expr> constant(@Nullable Object value, DataType type, Token first) {
    return Optional.of(new Expr.Literal(value, type, tokens.spanFrom(first.start())));
  }

  private Expr number() {
    int start = tokens.peek().start();
    String sign = tokens.accept("-") ? "-" : "";
    String digits = tokens.next().text();
    Span span = tokens.spanFrom(start);
    if (digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0) {
      tokens.extension("a number with an exponent", start);
    }
    Expr.Literal literal =
        NumberLiterals.literal(sign + digits, span).orElseThrow(() -> tooLarge(start));
    // A BigDecimal has no negative zero, and a double does.
    boolean negativeZero =
        !sign.isEmpty() && literal.value() instanceof BigDecimal exact && exact.signum() == 0;
    Expr number =
        negativeZero ? new Expr.Unary(Expr.Unary.Operator.NEGATE, literal, span) : literal;
    if (tokens.peek().kind() != Kind.WORD || tokens.peek().start() != tokens.end()) {
      return number;
    }
    DataType type =
        switch (tokens.next().key()) {
          case "l" -> SimpleType.LONG;
          case "d" -> SimpleType.DOUBLE;
          case "f" -> SimpleType.FLOAT;
          default -> decimalFor(new BigDecimal(digits), start);
        };
    return new Expr.Cast(number, type, false, tokens.spanFrom(start));
  }

  private DataType decimalFor(BigDecimal value, int start) {
    int scale = Math.max(value.scale(), 0);
    int precision = Math.max(value.precision() - value.scale(), 0) + scale;
    if (precision > DecimalType.MAX_PRECISION) {
      throw tooLarge(start);
    }
    return new DecimalType(precision, scale);
  }

  private TeckelException tooLarge(int start) {
    return tokens.error(
        ErrorCode.SYNTAX,
        "has the number " + tokens.quoteFrom(start) + ", which no type can hold",
        tokens.spanFrom(start));
  }

  private Optional<Expr> binary() {
    Token keyword = tokens.next();
    String digits = tokens.next().text();
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw tokens.error(
          ErrorCode.INVALID_BINARY_LITERAL,
          "has the literal " + tokens.quoteFrom(keyword.start()) + ", which is not hexadecimal",
          tokens.spanFrom(keyword.start()));
    }
    // As in Spark, an odd number of digits has a zero in front.
    return constant(
        "0".repeat(digits.length() % 2) + digits.toUpperCase(Locale.ROOT),
        SimpleType.BINARY,
        keyword);
  }

  private Optional<Expr> temporal(
      SimpleType type, Function<String, Object> parser, String example) {
    Token keyword = tokens.next();
    try {
      return constant(parser.apply(tokens.next().text().strip()), type, keyword);
    } catch (DateTimeException invalid) {
      throw tokens.error(
          ErrorCode.INVALID_TEMPORAL_LITERAL,
          "has the literal "
              + tokens.quoteFrom(keyword.start())
              + ", which is not a real "
              + type
              + " written like '"
              + example
              + "'",
          tokens.spanFrom(keyword.start()));
    }
  }
}
