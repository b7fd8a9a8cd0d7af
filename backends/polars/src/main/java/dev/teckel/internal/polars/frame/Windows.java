package dev.teckel.internal.polars.frame;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.scalar.Orders;
import dev.teckel.internal.polars.tree.Tree;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Window functions: one sort for each way to partition and order, and then work by position. */
final class Windows {
  private record Layout(List<Symbol> partition, List<SortKey> order) {
    List<SortKey> keys() {
      return Stream.concat(partition.stream().map(SortKey::ascending), order.stream()).toList();
    }
  }

  private final Labels names;

  /** The order in which each window so far has left its rows. */
  private final IdentityHashMap<Plan, List<SortKey>> orders = new IdentityHashMap<>();

  Windows(Labels names) {
    this.names = names;
  }

  Tree of(Plan.Window node, Tree input) {
    Map<Layout, Map<Symbol, Windowed>> layouts = new LinkedHashMap<>();
    node.measures()
        .forEach(
            (symbol, over) ->
                layouts
                    .computeIfAbsent(
                        new Layout(over.partition(), over.order()), unused -> new LinkedHashMap<>())
                    .put(symbol, over));
    Tree frame = input;
    List<SortKey> order = orderOf(node.input());
    for (Map.Entry<Layout, Map<Symbol, Windowed>> entry : layouts.entrySet()) {
      Layout layout = entry.getKey();
      Block block = new Block(names);
      Places places = new Places(layout.partition(), layout.order(), block);
      List<Tree> columns = new ArrayList<>();
      entry
          .getValue()
          .forEach(
              (symbol, over) ->
                  columns.add(
                      WindowMeasure.of(over, symbol.type(), places, names)
                          .alias(names.of(symbol))));
      List<SortKey> keys = layout.keys();
      if (places.areUsed()
          && (order.size() < keys.size() || !order.subList(0, keys.size()).equals(keys))) {
        frame = Orders.sorted(frame, "sort", keys, block);
        order = keys;
      }
      frame = block.over(frame).call("with_columns", columns);
    }
    orders.put(node, order);
    return frame;
  }

  private List<SortKey> orderOf(Plan plan) {
    return plan instanceof Plan.Project || plan instanceof Plan.Filter
        ? orderOf(plan.inputs().get(0))
        : orders.getOrDefault(plan, List.of());
  }
}
