package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Copies;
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
      case BOOLEAN -> new Expr.Literal(value.flag(), SimpleType.BOOLEAN, value.span());
      case STRING -> new Expr.Literal(text, SimpleType.STRING, value.span());
      case INTEGER, FLOAT ->
          value
              .numeric()
              .orElseGet(() -> new Expr.Literal(number(value), SimpleType.DOUBLE, value.span()));
    };
  }

  /** A scalar other than NULL. */
  public static Expr.Literal nonNull(Value value) {
    value.text();
    return of(value);
  }

  /** A finite number, with its digits as written. */
  public static BigDecimal number(Value value) {
    Optional<Expr.Literal> number = value.shaped("number").numeric();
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
        (type == ScalarType.INTEGER || type == ScalarType.FLOAT) && value.numeric().isEmpty();
    return tooLarge ? value.written() : of(value).value();
  }
}
