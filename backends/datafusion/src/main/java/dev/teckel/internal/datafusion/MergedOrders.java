package dev.teckel.internal.datafusion;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where each partition is already sorted by some keys, DataFusion 55 only merges them. It then
 * believes every other order of the partitions to hold of the whole, and leaves out a later sort
 * (agreement/datafusion). So it gets keys by which it cannot know the rows to be sorted.
 */
final class MergedOrders {
  private final Map<Symbol, Symbol> copies = new LinkedHashMap<>();

  private MergedOrders() {}

  static Plan hidden(Plan plan) {
    MergedOrders merge = new MergedOrders();
    Plan changed = merge.rewrite(plan);
    return merge.copies.isEmpty() ? plan : new Plan.Project(changed, plan.outputs(), Map.of());
  }

  private Plan rewrite(Plan plan) {
    if (plan instanceof Plan.Window window && !(isGlobal(window) && isMerged(window.input()))) {
      Map<Symbol, Windowed> measures = new LinkedHashMap<>(window.measures());
      measures.replaceAll(
          (column, over) ->
              over.partition().isEmpty()
                  ? new Windowed(over.measure(), List.of(), copied(over.order()), over.extent())
                  : over);
      return new Plan.Window(withCopies(window.input()), measures);
    }
    if (plan instanceof Plan.Sort sort && sort.ordinal().isPresent() && !isMerged(sort.input())) {
      List<SortKey> keys = copied(sort.keys());
      return new Plan.Sort(withCopies(sort.input()), keys, sort.ordinal());
    }
    // Its search for the first rows also leaves out a key that is constant in each branch of a
    // union, and yet shares its threshold between the branches.
    if (plan instanceof Plan.Limit limit
        && !(limit.find(Plan.SetOperation.class).isEmpty()
            && limit.find(Plan.Window.class).isEmpty())) {
      List<SortKey> keys = copied(limit.keys());
      return new Plan.Limit(withCopies(limit.input()), keys, limit.offset(), limit.count());
    }
    return plan;
  }

  private static boolean isGlobal(Plan.Window window) {
    return window.measures().values().stream().allMatch(over -> over.partition().isEmpty());
  }

  /** Whether the rows come in one partition. */
  private static boolean isMerged(Plan plan) {
    if (plan instanceof Plan.Project || plan instanceof Plan.Filter) {
      return isMerged(plan.inputs().get(0));
    }
    return plan instanceof Plan.Limit || (plan instanceof Plan.Window window && isGlobal(window));
  }

  private List<SortKey> copied(List<SortKey> keys) {
    return keys.stream()
        .map(
            key ->
                new SortKey(
                    copies.computeIfAbsent(key.symbol(), own -> new Symbol(own.type())),
                    key.descending(),
                    key.nullsFirst()))
        .toList();
  }

  private Plan withCopies(Plan input) {
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    copies.forEach((own, copy) -> computed.put(copy, Lambdas.opaque(own)));
    return new Plan.Project(input, input.outputs(), computed);
  }
}
