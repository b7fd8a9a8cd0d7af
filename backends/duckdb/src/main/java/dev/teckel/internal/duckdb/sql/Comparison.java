package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import java.util.function.UnaryOperator;

/**
 * Compares two values. Nested ones are compared by their sort keys where DuckDB 2.0.0 would go
 * wrong (agreement/duckdb-functions): a join loses rows if a key with an array follows one that is
 * constant within a batch, and a filter fails if it bounds a nested value on both sides.
 */
final class Comparison {
  private Comparison() {}

  /**
   * The template of a comparison.
   *
   * @param keep makes SQL a part of a template
   */
  static String pattern(Scalar.Call call, String symbol, UnaryOperator<String> keep) {
    if (!needsKeys(call)) {
      return "({0} " + symbol + " {1})";
    }
    String type = keep.apply(PhysicalTypes.of(call.arguments().get(0).type()));
    return "(" + operand("{0}", type) + " " + symbol + " " + operand("{1}", type) + ")";
  }

  private static boolean needsKeys(Scalar.Call call) {
    DataType type = call.arguments().get(0).type();
    if (call.op() != Op.EQUAL && call.op() != Op.NOT_EQUAL && call.op() != Op.SAME) {
      return TypeTrees.isNested(type);
    }
    return TypeTrees.holds(type, part -> part instanceof ArrayType || part instanceof MapType)
        && call.arguments().stream().noneMatch(side -> ScalarFacts.columns(side).isEmpty());
  }

  /** It names the value once. A let around the comparison would hide a join's keys. */
  private static String operand(String value, String type) {
    return "nullif(" + key(value, type) + ", " + key("NULL", type) + ")";
  }

  private static String key(String value, String type) {
    return "create_sort_key(CAST(" + value + " AS " + type + "), 'ASC NULLS LAST')";
  }
}
