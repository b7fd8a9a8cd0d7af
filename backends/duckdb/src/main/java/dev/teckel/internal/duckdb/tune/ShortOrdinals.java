package dev.teckel.internal.duckdb.tune;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.INTEGER;

import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Breaks ties by a row number of four bytes, where a Parquet file has few enough rows. DuckDB 2.0
 * does not know their range, and sorts far more slowly once the keys pass 24 bytes.
 */
final class ShortOrdinals {
  static final PlanRule RULE = new PlanRule("short-ordinals", ShortOrdinals::apply);

  private final Set<Symbol> small = new HashSet<>();

  private ShortOrdinals() {}

  private static Query apply(Query query) {
    return Rewriter.operators(query, new ShortOrdinals()::rewrite);
  }

  private Plan rewrite(Plan plan) {
    Map<Symbol, Symbol> shortened = new LinkedHashMap<>();
    if (plan instanceof Plan.Scan scan && isSmall(ScannedFiles.of(scan.table()))) {
      scan.ordinal().ifPresent(small::add);
    } else if (plan instanceof Plan.Sort sort) {
      List<SortKey> keys = keys(sort.keys(), shortened);
      return new Plan.Sort(below(sort.input(), shortened), keys, sort.ordinal());
    } else if (plan instanceof Plan.Window window) {
      Map<Symbol, Windowed> measures = new LinkedHashMap<>(window.measures());
      measures.replaceAll(
          (result, over) ->
              new Windowed(
                  over.measure(), over.partition(), keys(over.order(), shortened), over.extent()));
      return new Plan.Window(below(window.input(), shortened), measures);
    }
    return plan;
  }

  private static boolean isSmall(Dataset dataset) {
    List<FileGroup> groups = dataset.groups();
    return groups.size() == 1
        && groups.get(0).storage() instanceof Storage.Parquet
        && groups.get(0).files().size() == 1
        && groups.get(0).files().get(0).rows() < Integer.MAX_VALUE;
  }

  /** A lone key is short enough, and may be what the offsets of a frame count in. */
  private List<SortKey> keys(List<SortKey> keys, Map<Symbol, Symbol> shortened) {
    return keys.stream()
        .map(
            key ->
                keys.size() > 1 && small.contains(key.symbol())
                    ? new SortKey(
                        shortened.computeIfAbsent(key.symbol(), unused -> new Symbol(INTEGER)),
                        key.descending(),
                        key.nullsFirst())
                    : key)
        .toList();
  }

  private static Plan below(Plan input, Map<Symbol, Symbol> shortened) {
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    shortened.forEach((ordinal, four) -> computed.put(four, op(Op.NARROW, INTEGER, ordinal)));
    return computed.isEmpty() ? input : new Plan.Project(input, input.outputs(), computed);
  }
}
