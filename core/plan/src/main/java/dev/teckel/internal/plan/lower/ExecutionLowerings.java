package dev.teckel.internal.plan.lower;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.NativeAdvice;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.execution.Coalesce;
import dev.teckel.model.source.execution.Hint;
import dev.teckel.model.source.execution.Repartition;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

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
    if (step.tree().isEmpty()) {
      return nativeSql(step, scope);
    }
    QueryTree query = step.tree().get();
    try {
      return scope.queries(QueryParts.deep(query)).query(query);
    } catch (TeckelException refusal) {
      throw refusal.kind() == TeckelException.Kind.INVALID ? NativeAdvice.on(refusal) : refusal;
    }
  }

  private static Relation nativeSql(Sql step, Scope scope) {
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
    List<Scalar> parameters = new ArrayList<>(List.of(count(step.numPartitions())));
    scope.columns(input, step.columns()).forEach(column -> parameters.add(column.symbol()));
    return hinted(input, "repartition", parameters, scope).unordered();
  }

  static Relation coalesce(Coalesce step, Scope scope) {
    return hinted(
            scope.relation(step.from()), "coalesce", List.of(count(step.numPartitions())), scope)
        .unordered();
  }

  static Relation hint(Hint step, Scope scope) {
    Relation rows = scope.relation(step.from());
    for (Hint.Advice hint : step.hints()) {
      String name = hint.name().toLowerCase(Locale.ROOT);
      if (HINTS.contains(name)) {
        rows = advised(rows, name, hint, scope);
      } else {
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
    return rows;
  }

  /** A hint never fails a run: one whose parameters do not fit is left out, with a warning. */
  private static Relation advised(Relation input, String name, Hint.Advice hint, Scope scope) {
    if (!scope.planning().takesHints()) {
      return input;
    }
    if (!name.startsWith("re") && !name.equals("coalesce")) {
      return hinted(input, name, List.of(), scope);
    }
    List<Scalar> counts = new ArrayList<>();
    List<Scalar> columns = new ArrayList<>();
    for (Expression parameter : hint.parameters()) {
      String text = parameter.text().replaceAll("^['`]|['`]$", "");
      if (text.matches("[1-9][0-9]{0,8}")) {
        counts.add(count(Integer.parseInt(text)));
      } else {
        Names.matches(text, input.columns().names()).stream()
            .limit(1)
            .forEach(position -> columns.add(input.columns().symbols().get(position)));
      }
    }
    boolean fits =
        counts.size() <= 1
            && counts.size() + columns.size() == hint.parameters().size()
            && switch (name) {
              case "coalesce" -> !counts.isEmpty() && columns.isEmpty();
              case "repartition_by_range" -> !columns.isEmpty();
              default -> true;
            };
    if (!fits) {
      scope
          .planning()
          .report(
              Diagnostic.warning(
                      "asset `"
                          + scope.origin().asset()
                          + "` ignores the hint `"
                          + hint.name()
                          + "`, whose parameters do not fit")
                  .at(scope.at(hint.span()))
                  .withHelp("give a number of partitions, names of columns, or both"));
      return input;
    }
    return hinted(input, name, Stream.concat(counts.stream(), columns.stream()).toList(), scope);
  }

  private static Relation hinted(
      Relation input, String name, List<Scalar> parameters, Scope scope) {
    return scope.planning().takesHints()
        ? input.on(new Plan.Hint(input.plan(), name, parameters))
        : input;
  }

  private static Scalar count(long partitions) {
    return new Scalar.Constant(partitions, SimpleType.INTEGER);
  }
}
