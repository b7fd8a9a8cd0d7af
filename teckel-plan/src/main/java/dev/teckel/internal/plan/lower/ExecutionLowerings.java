package dev.teckel.internal.plan.lower;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The steps that speak to the engine. */
final class ExecutionLowerings {
  private static final List<String> HINTS =
      List.of(
          "broadcast",
          "broadcastjoin",
          "mapjoin",
          "merge",
          "mergejoin",
          "shuffle_merge",
          "shuffle_hash",
          "shuffle_replicate_nl",
          "coalesce",
          "repartition",
          "repartition_by_range",
          "rebalance");

  private ExecutionLowerings() {}

  static Relation sql(Sql step, Scope scope) {
    Map<String, StructType> schemas = new LinkedHashMap<>();
    List<Plan.View> views = new ArrayList<>();
    int depth = 0;
    for (AssetRef asset : step.views()) {
      Relation view = scope.relation(asset);
      if (schemas.put(asset.name(), view.columns().schema()) == null) {
        views.add(new Plan.View(asset.name(), view.columns().names(), view.query()));
      }
      depth = Math.max(depth, view.depth());
    }
    Planning.SqlResult result = scope.planning().describe(step, schemas);
    List<Column> columns =
        result.schema().fields().stream()
            .map(field -> Column.of(field.name(), new Symbol(field.type())))
            .toList();
    Plan query =
        new Plan.RawSql(
            scope.at(step.querySpan()),
            step.query(),
            views,
            columns.stream().map(Column::symbol).toList(),
            result.engineTypes());
    return scope.relation(step.views().get(0)).on(query, depth).showing(columns).unordered();
  }

  /**
   * An engine on one machine divides the work itself, and writes no more part files than any such
   * step allows.
   */
  static Relation repartition(Repartition step, Scope scope) {
    Relation input = scope.relation(step.from());
    scope.columns(input, step.columns());
    return input.unordered();
  }

  static Relation coalesce(Coalesce step, Scope scope) {
    return scope.relation(step.from()).unordered();
  }

  static Relation hint(Hint step, Scope scope) {
    for (Hint.Advice hint : step.hints()) {
      if (!HINTS.contains(hint.name().toLowerCase(Locale.ROOT))) {
        scope
            .planning()
            .report(
                Names.suggest(
                    Diagnostic.warning(
                            "asset `"
                                + step.name()
                                + "` ignores the unknown hint `"
                                + hint.name()
                                + "`")
                        .at(scope.at(hint.span())),
                    hint.name(),
                    HINTS));
      }
    }
    return scope.relation(step.from());
  }
}
