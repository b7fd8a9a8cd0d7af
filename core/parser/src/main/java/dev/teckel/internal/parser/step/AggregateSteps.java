package dev.teckel.internal.parser.step;

import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Describe;
import dev.teckel.model.source.aggregate.Describe.Statistic;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import java.util.List;

/** The transformations that sum rows up. */
final class AggregateSteps {
  private AggregateSteps() {}

  static Group group(Step step) {
    return new Group(
        step.origin(),
        step.from(),
        step.fields().required("by").nonEmptyList(AggregateSteps::key),
        step.aggregates());
  }

  private static ColumnOrExpression key(Value value) {
    ColumnOrExpression key = ExpressionValues.columnOrExpression(value, false);
    if (key.expression()
        .filter(
            expression -> expression.alias().isPresent() || expression.tree() instanceof Expr.Call)
        .isPresent()) {
      value.extension("an expression in `by`");
    }
    return key;
  }

  static Rollup rollup(Step step) {
    return new Rollup(step.origin(), step.from(), step.columns("by"), step.aggregates());
  }

  static Cube cube(Step step) {
    return new Cube(step.origin(), step.from(), step.columns("by"), step.aggregates());
  }

  static GroupingSets groupingSets(Step step) {
    return new GroupingSets(
        step.origin(),
        step.from(),
        step.fields().required("sets").nonEmptyList(set -> set.list(Value::column)),
        step.aggregates());
  }

  static Describe describe(Step step) {
    List<Statistic> all = List.of(Statistic.values());
    List<Statistic> chosen =
        step.fields()
            .list(
                "statistics",
                value -> value.choice(all, Statistic::label, ErrorCode.INVALID_CHOICE));
    return new Describe(
        step.origin(),
        step.from(),
        step.optionalColumns("columns"),
        chosen.isEmpty() ? all : chosen);
  }
}
