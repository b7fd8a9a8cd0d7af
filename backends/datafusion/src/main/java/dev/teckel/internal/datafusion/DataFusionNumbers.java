package dev.teckel.internal.datafusion;

import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.BYTE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.FLOAT;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.Locale;

/** DataFusion's SQL for arithmetic, and for casts to numbers and times. Whole numbers may wrap. */
final class DataFusionNumbers {
  private static final DecimalType WIDEST = new DecimalType(DecimalType.MAX_PRECISION, 0);

  private DataFusionNumbers() {}

  static String pattern(Scalar.Call call) {
    DataType type = WireTypes.physical(call.type());
    DataType first = WireTypes.physical(call.arguments().get(0).type());
    String name = call.op().name().toLowerCase(Locale.ROOT);
    String sql =
        switch (call.op()) {
          case WIDEN ->
              first.equals(type)
                  ? "{0}"
                  : DataFusionSpelling.cast(
                      first == BOOLEAN ? DataFusionSpelling.cast("{0}", BYTE) : "{0}", type);
          case NARROW -> narrow(first, type);
          case PARSE -> tryCast("{0}", type);
          case ADD -> arithmetic(call, "+");
          case SUBTRACT -> arithmetic(call, "-");
          case MULTIPLY -> arithmetic(call, "*");
          case DIVIDE, QUOTIENT -> "({0} / {1})";
          case REMAINDER -> type.isFloating() ? "({0} % nanvl({1}, {1}))" : "({0} % {1})";
          case NEGATE -> "(- {0})";
          case BITWISE_NOT -> "(" + DataFusionSpelling.cast("-1", type) + " - {0})";
          case FLOOR, CEIL, TRUNCATE ->
              whole(call.op() == Op.TRUNCATE ? "trunc" : name, first, type);
          case ROUND ->
              round(first, ScalarFacts.wholeConstant(call.arguments().get(1)).orElseThrow(), type);
          case POWER ->
              "CASE WHEN {0} = 0 AND {1} < 0 THEN 1e0 / power({0}, - {1}) WHEN {0} IS NOT NULL THEN power({0}, {1}) END";
          case SQRT ->
              "CASE WHEN {0} < 0 THEN "
                  + DataFusionSpelling.cast("'NaN'", type)
                  + " ELSE sqrt({0}) END";
          case ATANH, CBRT -> "teckel_" + name + "({0})";
          case ATAN2 -> "atan2({0}, {1})";
          default -> name + "({0})";
        };
    boolean makesNoNan = call.op() == Op.ABS || (call.op() == Op.WIDEN && !first.isFloating());
    return type.isFloating() && !makesNoNan ? DataFusionSpelling.oneNan(sql, type) : sql;
  }

  static String tryCast(String sql, DataType type) {
    return "arrow_try_cast(" + sql + ", " + DataFusionSpelling.type(type) + ")";
  }

  /** With room for any product or sum of two decimals. */
  private static String roomy(String sql, long scale) {
    return "arrow_cast(" + sql + ", 'Decimal256(76, " + scale + ")')";
  }

  /** Arrow lets a roomy decimal wrap around on its way to a whole number. */
  private static String fitted(String roomy, DataType type) {
    return tryCast(type.isWhole() ? tryCast(roomy, WIDEST) : roomy, type);
  }

  private static int scale(DataType type) {
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  /**
   * DataFusion 55 drops a cast from a comparison with a constant, and with it the NULL for a
   * misfit.
   */
  private static String narrow(DataType from, DataType to) {
    if (to == FLOAT) {
      return "CASE WHEN abs({0}) = "
          + DataFusionSpelling.cast("'inf'", DOUBLE)
          + " OR abs("
          + tryCast("{0}", to)
          + ") <> "
          + DataFusionSpelling.cast("'inf'", to)
          + " THEN "
          + tryCast("{0}", to)
          + " END";
    }
    if (from.isWhole() && to.isWhole()) {
      long most = Long.MAX_VALUE >> (Long.SIZE - Scalars.bits(to));
      return "CASE WHEN {0} BETWEEN "
          + (-most - 1)
          + " AND "
          + most
          + " THEN "
          + tryCast("{0}", to)
          + " END";
    }
    String rounded =
        !to.isWhole() || (!from.isFloating() && scale(from) == 0)
            ? "{0}"
            : from.isFloating() ? "round({0})" : fitted(roomy("{0}", 0), WIDEST);
    return "CASE WHEN "
        + tryCast(rounded, to)
        + " IS NOT NULL THEN "
        + tryCast(rounded, to)
        + " END";
  }

  private static String arithmetic(Scalar.Call call, String symbol) {
    if (!(call.type() instanceof DecimalType result)) {
      return "({0} " + symbol + " {1})";
    }
    return result.precision() < DecimalType.MAX_PRECISION
        ? DataFusionSpelling.cast("{0} " + symbol + " {1}", result)
        : tryCast(
            roomy("{0}", scale(call.arguments().get(0).type()))
                + " "
                + symbol
                + " "
                + roomy("{1}", scale(call.arguments().get(1).type())),
            result);
  }

  private static String whole(String function, DataType from, DataType to) {
    if (from.isWhole()) {
      return tryCast("{0}", to);
    }
    return from.isFloating()
        ? tryCast(function + "({0})", to)
        : fitted(function + "(" + roomy("{0}", scale(from)) + ")", to);
  }

  /** Arrow's cast to a smaller scale rounds half away from zero. */
  private static String round(DataType from, long scale, DataType to) {
    long kept = Math.max(-DecimalType.MAX_PRECISION - 1, Math.min(scale, scale(from)));
    return fitted(roomy(roomy(roomy("{0}", scale(from)), kept), scale(to)), to);
  }
}
