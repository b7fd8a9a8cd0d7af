package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Looks a value up in a long {@code IN} list, where the engine would compare it with each entry.
 */
final class HashedLists {
  static final PlanRule RULE = PlanRule.ofCalls("hashed-lists", HashedLists::rewrite);

  /** A list up to this long stays, and so can rule out row groups by their statistics. */
  private static final int SHORT = 64;

  private static final String SEPARATOR = "\n";

  private HashedLists() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (call.op() != Op.IN || call.arguments().size() - 1 <= SHORT) {
      return call;
    }
    Scalar value = call.arguments().get(0);
    List<Scalar> entries = call.arguments().subList(1, call.arguments().size());
    List<Scalar> present = entries.stream().filter(entry -> isNull(entry).equals(FALSE)).toList();
    if (present.isEmpty()
        || ScalarFacts.varies(value)
        || !(TypeTrees.isFlat(value.type()) || value.type().isFloating())) {
      return call;
    }
    // Not in a `Let`: within the lambda of one, DuckDB 2.0 builds the table again for each row.
    return or(
        and(
            inRange(value, present),
            Builtin.IN_HASHED.of(
                BOOLEAN, value, listed(value.type(), present), whole(present.size()), value)),
        present.size() < entries.size() ? nullOf(BOOLEAN) : FALSE);
  }

  /**
   * As one string where that is simple, since the engine takes a vector's memory for each constant.
   */
  private static Scalar listed(DataType type, List<Scalar> entries) {
    if (type != STRING && !type.isWhole()) {
      return array(type, entries);
    }
    List<String> texts =
        entries.stream().map(entry -> String.valueOf(((Scalar.Constant) entry).value())).toList();
    if (texts.stream().anyMatch(entry -> entry.contains(SEPARATOR))) {
      return array(type, entries);
    }
    Scalar strings =
        op(Op.SPLIT, new ArrayType(STRING), text(String.join(SEPARATOR, texts)), text(SEPARATOR));
    return type == STRING
        ? strings
        : transform(strings, (digits, position) -> op(Op.PARSE, type, digits));
  }

  /** What the engine can still compare with a row group's statistics. */
  private static Scalar inRange(Scalar value, List<Scalar> entries) {
    if (!value.type().isWhole()) {
      return TRUE;
    }
    Comparator<Scalar> bySize =
        Comparator.comparingLong(entry -> ScalarFacts.wholeConstant(entry).orElseThrow());
    return and(
        atMost(Collections.min(entries, bySize), value),
        atMost(value, Collections.max(entries, bySize)));
  }
}
