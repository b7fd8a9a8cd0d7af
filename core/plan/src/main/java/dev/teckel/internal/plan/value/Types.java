package dev.teckel.internal.plan.value;

import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.TextSources;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.MapType;
import java.util.List;

/** Refuses values whose types have no order. */
public final class Types {
  private Types() {}

  /** Refuses to order a value that has no order, or that is text only by a mishap of inference. */
  public static Scalar orderable(Scalar value, Origin at) {
    TextSources.of(List.of(value)).forEach(text -> text.requireOrder(at));
    return sortable(value, at);
  }

  /** Refuses a value that has no order at all: a map, a variant or a mixed interval. */
  public static Scalar sortable(Scalar value, Origin at) {
    if (TypeTrees.holds(
        value.type(),
        type -> type instanceof MapType || type == VARIANT || type == MIXED_INTERVAL)) {
      throw Problems.mistyped(
          at,
          "compares or sorts " + value.type() + ", which has no order",
          "use a part of the value, or its text from to_json");
    }
    return value;
  }
}
