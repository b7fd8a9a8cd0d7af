package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.array;
import static dev.teckel.internal.plan.scalar.Scalars.element;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.aggregate.Describe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One pass computes every statistic of every column, and its one row is then spread over the
 * statistics.
 */
final class DescribeLowering {
  private DescribeLowering() {}

  static Relation lower(Describe step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Column> described =
        step.columns().isEmpty()
            ? input.columns().all().stream().filter(column -> column.type().isNumeric()).toList()
            : scope.columns(input, step.columns());
    if (described.isEmpty()) {
      throw scope.invalid(
          Span.NONE,
          ErrorCode.NO_COLUMNS,
          "has no numeric column to describe",
          "name the columns, or set `inferSchema: true` on the input");
    }
    List<Describe.Statistic> statistics =
        step.statistics().isEmpty() ? List.of(Describe.Statistic.values()) : step.statistics();
    Symbol label = new Symbol(STRING);
    Symbol position = new Symbol(LONG);
    Projection numbers = new Projection();
    Projection arrays = new Projection();
    Projection cells = new Projection();
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    List<Column> columns = new ArrayList<>(List.of(Column.of("summary", label)));
    for (Column column : described) {
      Symbol number = numbers.symbol(Arithmetic.asDouble(column.symbol(), scope.origin()));
      Symbol figures =
          arrays.symbol(
              array(
                  DOUBLE,
                  statistics.stream()
                      .map(statistic -> figure(statistic, number, measures))
                      .toList()));
      columns.add(cells.column(column.name(), element(figures, position)));
    }
    Relation rows =
        arrays
            .applyTo(numbers.applyTo(input).aggregate(List.of(), measures))
            .unnest(
                array(
                    STRING, statistics.stream().map(statistic -> text(statistic.label())).toList()),
                label,
                position);
    return cells.show(rows, columns).orderedBy(List.of(SortKey.ascending(position)));
  }

  private static Scalar figure(
      Describe.Statistic statistic, Symbol number, Map<Symbol, Measure> measures) {
    Symbol result = new Symbol(statistic == Describe.Statistic.COUNT ? LONG : DOUBLE);
    measures.put(
        result,
        switch (statistic) {
          case COUNT -> Measure.of(Reducer.COUNT, number);
          case MEAN -> Measure.of(Reducer.AVERAGE, number);
          case STDDEV -> Measure.of(Reducer.VARIANCE_SAMPLE, number);
          case MIN -> Measure.of(Reducer.MIN, number);
          case MAX -> Measure.of(Reducer.MAX, number);
          case LOWER_QUARTILE -> Measure.of(Reducer.QUANTILE, number, real(0.25));
          case MEDIAN -> Measure.of(Reducer.QUANTILE, number, real(0.5));
          case UPPER_QUARTILE -> Measure.of(Reducer.QUANTILE, number, real(0.75));
        });
    return statistic == Describe.Statistic.COUNT
        ? op(Op.WIDEN, DOUBLE, result)
        : statistic == Describe.Statistic.STDDEV ? op(Op.SQRT, DOUBLE, result) : result;
  }
}
