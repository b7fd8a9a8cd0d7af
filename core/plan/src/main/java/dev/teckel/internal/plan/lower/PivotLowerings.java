package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.fields;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Pivot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aggregates once for each group and value, then deals the results into columns. */
final class PivotLowerings {

  /** Up to this many headings, each has measures of its own. */
  private static final int FEW = 32;

  /** A new column's name, and the test for the rows that belong in it. */
  private record Heading(String name, Scalar test) {}

  private PivotLowerings() {}

  static Relation crosstab(Crosstab step, Scope scope) {
    Span span = step.origin().span();
    Expression count =
        new Expression(
            Expr.Call.of("count", List.of(new Expr.Star(List.of(), List.of(), span)), span),
            Optional.empty(),
            "count(*)");
    return pivot(
        new Pivot(
            step.origin(),
            step.from(),
            List.of(step.col1()),
            step.col2(),
            List.of(),
            List.of(count)),
        scope);
  }

  static Relation pivot(Pivot step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Column> groups = scope.columns(input, step.groupBy());
    Column pivot = scope.column(input, step.pivotColumn());
    List<Column> keys = Stream.concat(groups.stream(), Stream.of(pivot)).toList();
    Relation cells =
        GroupLowerings.aggregate(input, keys, List.of(keys), step.aggregates(), scope).shared();
    Origin at = scope.at(step.pivotColumn().span());
    List<Heading> headings =
        step.values().stream()
            .map(
                value ->
                    new Heading(
                        value,
                        value.equals("null") && pivot.type() != STRING
                            ? isNull(pivot.symbol())
                            : Comparisons.compare(Op.EQUAL, pivot.symbol(), text(value), at)))
            .toList();
    if (headings.isEmpty()) {
      Projection labels = new Projection();
      Symbol label = labels.symbol(Texts.of(Types.sortable(pivot.symbol(), at)));
      headings = discover(cells, pivot, label, scope);
      cells = labels.applyTo(cells);
    }
    requireFewColumns(groups.size() + (long) headings.size() * step.aggregates().size(), at);
    List<Symbol> results =
        cells.columns().symbols().subList(keys.size(), keys.size() + step.aggregates().size());
    List<Symbol> groupKeys = groups.stream().map(Column::symbol).toList();
    Spreading.Spread spread =
        headings.size() > FEW && subject(headings).isPresent()
            ? byPosition(cells, groupKeys, headings, results)
            : byTest(cells, groupKeys, headings, results);
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>(groups);
    for (Heading heading : headings) {
      for (Expression aggregate : step.aggregates()) {
        Scalar picked = spread.values().get(columns.size() - groups.size());

        columns.add(
            projection.column(
                step.aggregates().size() == 1
                    ? heading.name()
                    : heading.name() + "_" + aggregate.name(),
                Catalogue.isCount(aggregate.tree()) ? coalesce(picked, whole(0)) : picked));
      }
    }
    return projection.show(spread.rows(), columns);
  }

  /** A measure for each new column. */
  private static Spreading.Spread byTest(
      Relation cells, List<Symbol> keys, List<Heading> headings, List<Symbol> results) {
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    for (Heading heading : headings) {
      for (Symbol result : results) {
        measures.put(
            new Symbol(result.type()), Measure.of(Reducer.FIRST, result).where(heading.test()));
      }
    }
    return new Spreading.Spread(cells.aggregate(keys, measures), List.copyOf(measures.keySet()));
  }

  /** Joins each cell to the position of its heading. Two headings may spell one value. */
  private static Spreading.Spread byPosition(
      Relation cells, List<Symbol> keys, List<Heading> headings, List<Symbol> results) {
    Symbol subject = subject(headings).orElseThrow();
    Symbol wanted = new Symbol(subject.type());
    Symbol position = new Symbol(LONG);
    List<List<Scalar>> table = new ArrayList<>();
    for (Heading heading : headings) {
      List<Scalar> operands = heading.test().children();
      table.add(
          List.of(
              operands.size() == 1 ? nullOf(wanted.type()) : operands.get(1), whole(table.size())));
    }
    Relation placed =
        cells.on(
            new Plan.Join(
                JoinType.LEFT,
                cells.plan(),
                new Plan.Values(List.of(wanted, position), table),
                same(subject, wanted)));
    if (results.size() == 1) {
      return Spreading.of(placed, keys, position, results.get(0), headings.size());
    }
    Scalar cell =
        struct(
            IntStream.range(0, results.size()).mapToObj(i -> "r" + i).toList(),
            List.copyOf(results));
    Spreading.Spread structs = Spreading.of(placed, keys, position, cell, headings.size());
    Projection projection = new Projection();
    List<Scalar> values =
        structs.values().stream()
            .flatMap(value -> fields(projection.symbol(value)).stream())
            .toList();
    return new Spreading.Spread(projection.applyTo(structs.rows()), values);
  }

  /** The one column that every heading compares with a constant or NULL, if there is such. */
  private static Optional<Symbol> subject(List<Heading> headings) {
    Set<Scalar> subjects = new HashSet<>();
    for (Heading heading : headings) {
      if (!(heading.test() instanceof Scalar.Call test)
          || !(test.op() == Op.IS_NULL
              || (test.op() == Op.EQUAL && test.arguments().get(1) instanceof Scalar.Constant))) {
        return Optional.empty();
      }
      subjects.add(test.arguments().get(0));
    }
    return subjects.size() == 1 && subjects.iterator().next() instanceof Symbol only
        ? Optional.of(only)
        : Optional.empty();
  }

  private static List<Heading> discover(Relation cells, Column pivot, Symbol label, Scope scope) {
    Projection projection = new Projection();
    Relation values =
        projection
            .show(
                cells.aggregate(List.of(pivot.symbol()), Map.of()),
                List.of(projection.column("value", Texts.of(pivot.symbol()))))
            .orderedBy(List.of(SortKey.ascending(pivot.symbol())));
    return scope.planning().fetch(values, Limits.COLUMNS + 1).values().stream()
        .map(
            row ->
                row.get(0) instanceof String value
                    ? new Heading(value, equal(label, text(value)))
                    : new Heading("null", isNull(label)))
        .toList();
  }

  static void requireFewColumns(long count, Origin at) {
    if (count > Limits.COLUMNS) {
      throw Problems.failed(
          at,
          ErrorCode.LIMIT,
          "would have more than " + Limits.COLUMNS + " columns",
          "filter the rows or coarsen the values first");
    }
  }
}
