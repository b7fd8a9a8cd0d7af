package dev.teckel.internal.polars.scalar;

import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.TIME;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.List;

/** {@link Op#PARSE} of any text, in terms of the forms that Polars reads as we do. */
final class Parsing {
  private static final String CLOCK = "([0-9]{2}:[0-9]{2})(:[0-9]{2}(?:\\.[0-9]+)?)?";
  private static final String MOMENT =
      "^([0-9]{4}-[0-9]{2}-[0-9]{2})(?:[T ]" + CLOCK + ")? ?(?:Z|([+-])([0-9]{2}):?([0-9]{2})?)?$";

  private Parsing() {}

  /** The text is a name or a constant. */
  static Scalar of(Scalar text, DataType type) {
    Scalar plain = Scalars.op(Op.PARSE, type, text);
    if (type instanceof DecimalType decimal) {
      // Polars rounds half to even, so it gets no digit to drop.
      Scalar rounded =
          HostFunction.DECIMAL.of(
              HostFunction.DECIMAL_TEXT.of(text),
              Scalars.text(Op.ADD.name()),
              Scalars.text("0"),
              Scalars.text(Integer.toString(decimal.scale())));
      return Scalars.ifElse(
          Scalars.matches(text, "[eE]|\\.[0-9]{" + (decimal.scale() + 1) + "}"),
          Scalars.op(Op.PARSE, type, rounded),
          plain);
    }
    if (type == TIME) {
      return Scalars.coalesce(
          plain, Scalars.op(Op.PARSE, type, Scalars.concat(text, Scalars.text(":00"))));
    }
    if (type == TIMESTAMP || type == TIMESTAMP_NTZ) {
      Scalar other = Scalars.withGroups(text, MOMENT, 6, parts -> moment(parts, type));
      return Scalars.coalesce(plain, Scalars.when(Scalars.isNotNull(text), other));
    }
    return plain;
  }

  private static Scalar moment(List<Scalar> parts, DataType type) {
    Scalar local =
        Scalars.concat(
            parts.get(0), Scalars.text(" "), or(parts.get(1), "00:00"), or(parts.get(2), ":00"));
    Scalar offset =
        Scalars.plus(
            Scalars.times(signed(parts.get(3), parts.get(4)), Times.HOUR),
            Scalars.times(signed(parts.get(3), parts.get(5)), Times.MINUTE));
    return Times.fromMicros(
        Scalars.minus(Times.micros(Scalars.op(Op.PARSE, TIMESTAMP_NTZ, local)), offset), type);
  }

  private static Scalar signed(Scalar sign, Scalar digits) {
    return Scalars.op(Op.PARSE, LONG, Scalars.concat(sign, or(digits, "0")));
  }

  private static Scalar or(Scalar part, String absent) {
    return Scalars.ifElse(Scalars.equal(part, Scalars.text("")), Scalars.text(absent), part);
  }
}
