package dev.teckel.internal.runtime.dag;

import dev.teckel.internal.parser.expr.SourceExpressions;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.Pipeline;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.SortColumn;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.columns.AddColumns;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.combine.LateralJoin;
import dev.teckel.model.source.rows.Distinct;
import dev.teckel.model.source.rows.Limit;
import dev.teckel.model.source.rows.Offset;
import dev.teckel.model.source.rows.OrderBy;
import dev.teckel.model.source.rows.Where;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Moves into each {@code lateralJoin} the steps that name columns of its left side. These have no
 * value of their own, since they are evaluated for each left row.
 */
final class LateralSteps {
  private static final Set<Class<?>> ALLOWED =
      Set.of(
          Where.class,
          Select.class,
          AddColumns.class,
          Group.class,
          Distinct.class,
          OrderBy.class,
          Limit.class,
          Offset.class);

  private final PipelineDag dag;
  private final Map<String, Integer> consumers = new HashMap<>();

  private LateralSteps(Pipeline pipeline, PipelineDag dag) {
    this.dag = dag;
    dag.steps().forEach(step -> dag.dependencies(step.name()).forEach(this::consume));
    pipeline.outputs().forEach(output -> consume(output.name()));
    pipeline.streamingOutputs().forEach(output -> consume(output.origin().asset()));
    pipeline.quality().forEach(suite -> CheckSet.of(suite).assets().forEach(this::consume));
  }

  /** The transformations of the graph, without those that became part of a join. */
  static List<Source> fold(Pipeline pipeline, PipelineDag dag) {
    if (dag.steps().stream().noneMatch(LateralJoin.class::isInstance)) {
      return dag.steps();
    }
    LateralSteps search = new LateralSteps(pipeline, dag);
    Map<String, Source> steps = new LinkedHashMap<>();
    dag.steps().forEach(step -> steps.put(step.name(), step));
    for (Source step : dag.steps()) {
      if (step instanceof LateralJoin join) {
        List<Source> chain = search.correlatedChain(join);
        if (!chain.isEmpty()) {
          chain.forEach(inner -> steps.remove(inner.name()));
          AssetRef start = chain.get(0).dependencies().get(0);
          steps.put(
              join.name(),
              new LateralJoin(join.origin(), join.left(), start, join.type(), join.on(), chain));
        }
      }
    }
    return List.copyOf(steps.values());
  }

  private void consume(String asset) {
    consumers.merge(asset, 1, Integer::sum);
  }

  /** The steps up to the join's right side, from the first that names a column of its left. */
  private List<Source> correlatedChain(LateralJoin join) {
    Deque<Source> chain = new ArrayDeque<>();
    Optional<Source> next = dag.step(join.right().name());
    while (next.isPresent() && isFoldable(next.get())) {
      chain.push(next.get());
      next = dag.step(next.get().dependencies().get(0).name());
    }
    // A left side that is itself a join keeps the qualifiers of what it joined.
    Set<String> qualifiers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> ofRight = dag.upstream(List.of(join.right().name()));
    dag.upstream(List.of(join.left().name())).stream()
        .filter(asset -> !ofRight.contains(asset))
        .forEach(qualifiers::add);
    qualifiers.add(join.left().name());
    return chain.stream().dropWhile(step -> !names(step, qualifiers)).toList();
  }

  private boolean isFoldable(Source step) {
    return ALLOWED.contains(step.getClass())
        && SourceExpressions.queries(step).isEmpty()
        && consumers.getOrDefault(step.name(), 0) == 1;
  }

  private static boolean names(Source step, Set<String> qualifiers) {
    return SourceExpressions.expressions(step).stream()
            .anyMatch(
                expression ->
                    ExprBuilder.contains(
                        expression.tree(),
                        node -> qualifier(node).filter(qualifiers::contains).isPresent()))
        || columnNames(step)
            .map(column -> column.text().replace("`", ""))
            .anyMatch(
                text ->
                    text.contains(".")
                        && qualifiers.contains(text.substring(0, text.indexOf('.'))));
  }

  private static Optional<String> qualifier(Expr node) {
    if (node instanceof Expr.Name name && name.parts().size() > 1) {
      return Optional.of(name.parts().get(0));
    }
    return node instanceof Expr.Star star
        ? star.qualifier().stream().findFirst()
        : Optional.empty();
  }

  private static Stream<ColumnName> columnNames(Source step) {
    if (step instanceof Select select) {
      return select.columns().stream().map(ColumnOrExpression::name);
    }
    if (step instanceof Group group) {
      return group.by().stream().map(ColumnOrExpression::name);
    }
    if (step instanceof OrderBy order) {
      return order.columns().stream().map(SortColumn::column);
    }
    return step instanceof Distinct distinct ? distinct.columns().stream() : Stream.empty();
  }
}
