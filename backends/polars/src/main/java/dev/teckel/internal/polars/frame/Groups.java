package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.col;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** An aggregate over one set of keys. */
final class Groups {
  private Groups() {}

  static Tree of(Tree input, List<Symbol> keys, Map<Symbol, Measure> measures, Labels names) {
    Block before = new Block(names);
    Block after = new Block(names);
    Map<String, String> known = new HashMap<>();
    List<Tree> aggregates = new ArrayList<>();
    UnaryOperator<Tree> perGroup =
        aggregate ->
            col(
                known.computeIfAbsent(
                    aggregate.text(),
                    unused -> {
                      String name = names.fresh();
                      aggregates.add(aggregate.alias(name));
                      return name;
                    }));
    List<Tree> results = new ArrayList<>();
    measures.forEach(
        (symbol, measure) ->
            results.add(
                new Reduction(measure, symbol.type(), before, perGroup, after)
                    .result()
                    .alias(names.of(symbol))));
    Tree rows = before.over(input);
    Tree groups =
        keys.isEmpty()
            ? rows.call("select", aggregates)
            : rows.call("group_by", names.of(new LinkedHashSet<>(keys))).call("agg", aggregates);
    return after.over(groups).call("with_columns", results);
  }
}
