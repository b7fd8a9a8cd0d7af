package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Composites.upTo;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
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
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One pass computes every statistic of every column, and its one row is then spread over the
 * statistics.
 */
final class DescribeLowering {
  /** Up to this many columns, each has measures of its own. */
  private static final int FEW = 32;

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
    if (described.size() > FEW) {
      return stacked(input, described, statistics, scope);
    }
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

  /**
   * Stacks the columns, so that one set of measures serves all, and gathers each statistic again.
   */
  private static Relation stacked(
      Relation input, List<Column> described, List<Describe.Statistic> statistics, Scope scope) {
    DataType first = described.get(0).type();
    boolean alike = described.stream().allMatch(column -> column.type().equals(first));
    List<Scalar> values =
        described.stream()
            .map(
                column ->
                    alike ? column.symbol() : Arithmetic.asDouble(column.symbol(), scope.origin()))
            .toList();
    Symbol value = new Symbol(values.get(0).type());
    Symbol place = new Symbol(LONG);
    Projection numbers = new Projection();
    Symbol number = numbers.symbol(Arithmetic.asDouble(value, scope.origin()));
    Projection figures = new Projection();
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    Map<Symbol, Measure> gathered = new LinkedHashMap<>();
    List<Scalar> lines = new ArrayList<>();
    for (Describe.Statistic statistic : statistics) {
      Symbol line = new Symbol(new ArrayType(DOUBLE));
      gathered.put(
          line,
          new Measure(
              Reducer.COLLECT,
              List.of(figures.symbol(figure(statistic, number, measures))),
              false,
              TRUE,
              List.of(SortKey.ascending(place)),
              false));
      // Without rows nothing is gathered, and every count is 0.
      lines.add(
          statistic == Describe.Statistic.COUNT
              ? coalesce(line, transform(upTo(whole(described.size())), (step, at) -> real(0)))
              : line);
    }
    Relation stack =
        numbers.applyTo(input.unordered().unnest(array(value.type(), values), value, place));
    Symbol line = new Symbol(new ArrayType(DOUBLE));
    Symbol position = new Symbol(LONG);
    Relation rows =
        figures
            .applyTo(stack.aggregate(List.of(place), measures))
            .aggregate(List.of(), gathered)
            .unnest(array(line.type(), lines), line, position);
    Projection cells = new Projection();
    Scalar labels =
        array(STRING, statistics.stream().map(statistic -> text(statistic.label())).toList());
    List<Column> columns =
        new ArrayList<>(List.of(cells.column("summary", element(labels, position))));
    for (Column column : described) {
      columns.add(cells.column(column.name(), element(line, whole(columns.size()))));
    }
    // Sorted while the rows are still narrow.
    return cells.show(
        rows.numbered(List.of(SortKey.ascending(position)), Symbol.ordinal()), columns);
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
