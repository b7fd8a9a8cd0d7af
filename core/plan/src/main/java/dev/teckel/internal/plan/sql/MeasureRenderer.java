package dev.teckel.internal.plan.sql;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.expr.Frame;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Renders the clauses of one aggregate or window function, whose name the dialect gives. */
record MeasureRenderer(
    Dialect dialect, ScalarRenderer scalars, Measure measure, Optional<Windowed> window)
    implements Dialect.Application {
  @Override
  public String apply(String function, List<String> arguments) {
    String inside =
        (measure.distinct() ? "DISTINCT " : "")
            + String.join(", ", arguments)
            + order()
            + (measure.ignoreNulls() ? " IGNORE NULLS" : "");
    return function
        + "("
        + inside
        + ")"
        + (measure.filter().equals(TRUE)
            ? ""
            : " FILTER (WHERE " + scalars.render(measure.filter()) + ")")
        + over("");
  }

  @Override
  public boolean isWindow() {
    return window.isPresent();
  }

  @Override
  public boolean slides() {
    return window
        .flatMap(Windowed::extent)
        .filter(extent -> extent.start().edge() != Frame.Edge.UNBOUNDED_PRECEDING)
        .isPresent();
  }

  @Override
  public String order() {
    return measure.order().isEmpty() ? "" : " " + scalars.orderBy(measure.order());
  }

  @Override
  public String render(Scalar operand) {
    return scalars.render(operand);
  }

  @Override
  public String over(String defaultOrder) {
    return window.map(windowed -> overClause(windowed, defaultOrder)).orElse("");
  }

  private String overClause(Windowed window, String defaultOrder) {
    StringJoiner clauses = new StringJoiner(" ", " OVER (", ")");
    if (!window.partition().isEmpty()) {
      // An engine finds the partitions by sorting.
      clauses.add(
          window.partition().stream()
              .map(key -> dialect.sortKey(scalars.render(key), key.type()))
              .collect(Collectors.joining(", ", "PARTITION BY ", "")));
    }
    if (!window.order().isEmpty()) {
      clauses.add(scalars.orderBy(window.order()));
    } else if (!defaultOrder.isEmpty()) {
      clauses.add(defaultOrder);
    }
    window
        .extent()
        .ifPresent(
            extent ->
                clauses.add(
                    extent.unit()
                        + " BETWEEN "
                        + bound(extent.start())
                        + " AND "
                        + bound(extent.end())));
    return clauses.toString();
  }

  private String bound(Windowed.Bound bound) {
    return bound.offset().map(offset -> dialect.offset((Scalar.Constant) offset) + " ").orElse("")
        + bound.edge().name().replace('_', ' ');
  }
}
