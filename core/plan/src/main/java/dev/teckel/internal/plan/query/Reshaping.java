package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.ColumnPath;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generators as tables, {@code PIVOT} and {@code UNPIVOT}. */
final class Reshaping {

  private Reshaping() {}

  /**
   * Each row with what a generator gives for it, showing only the latter.
   *
   * @param alone whether there is just the one row, so that the generator's order is the table's
   */
  static Relation generated(Evaluation query, Expr.Call call, boolean alone) {
    boolean range = call.name().equals("range");
    if (!range && !SelectList.isGenerator(query, call)) {
      throw Problems.mistyped(
          query.at(call),
          "reads rows from `" + call.name() + "`, which gives one value",
          "use a generator, as in `explode(…)`");
    }
    if (alone) {
      query.continueWith(query.rows().numbered(List.of(), Symbol.ordinal()));
    }
    query.computeSubqueries(List.of(call));
    Computation computation = query.compute(Computation.Feature.GENERATORS);
    Projection projection = new Projection();
    List<Column> columns = computation.generated(range ? range(query, call) : call, projection);
    return projection.show(
        computation.finish(), range ? List.of(Column.of("id", columns.get(0).symbol())) : columns);
  }

  /** {@code range([start,] end [, step])}, which stops before its end. */
  private static Expr.Call range(Evaluation query, Expr.Call call) {
    List<Scalar> given =
        call.arguments().stream()
            .map(
                argument ->
                    Coercion.count(query.bind(argument.value()), query.at(argument.value())))
            .toList();
    Scalar step = given.size() == 3 ? given.get(2) : whole(1);
    if (given.isEmpty() || given.size() > 3 || ScalarFacts.wholeConstant(step).orElse(0) == 0) {
      throw Problems.invalid(
          query.at(call),
          ErrorCode.FUNCTION,
          "calls `range` with arguments that it cannot use",
          "it is called as range([start], end, [step]), and the step is a literal other than 0");
    }
    Function<Scalar, Expr> standIn =
        value -> {
          Expr node = new Expr.Literal(null, SimpleType.NULL, call.span());
          query.define(node, value);
          return node;
        };
    boolean ascends = ScalarFacts.wholeConstant(step).orElseThrow() > 0;
    Scalar start = given.size() == 1 ? whole(0) : given.get(0);
    Scalar end = given.get(given.size() == 1 ? 0 : 1);
    Scalar last = when(ascends ? less(start, end) : less(end, start), plus(end, ascends ? -1 : 1));
    Expr values =
        Expr.Call.of("sequence", Stream.of(start, last, step).map(standIn).toList(), call.span());
    return Expr.Call.of("explode", List.of(values), call.span());
  }

  /** Aggregates once for each group and value, then deals the results into columns. */
  static Relation pivoted(Evaluation query, TableTree.Pivoted pivot) {
    List<Expr> aggregates = pivot.aggregates().stream().map(Expression::tree).toList();
    List<Expr> uses = Stream.concat(pivot.columns().stream(), aggregates.stream()).toList();
    List<Column> groups = others(query, uses);
    List<Expr> keys =
        groups.stream()
            .<Expr>map(column -> query.pin(ColumnPath.of(column), pivot.span()))
            .toList();
    Aggregation.apply(
        query, List.of(Stream.concat(keys.stream(), pivot.columns().stream()).toList()), uses);
    List<Symbol> cells = query.project(aggregates);
    Projection tests = new Projection();
    Projection results = new Projection();
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    List<Column> columns = new ArrayList<>(groups);
    for (TableTree.Heading heading : pivot.headings()) {
      Symbol test =
          tests.symbol(
              and(
                  IntStream.range(0, pivot.columns().size())
                      .mapToObj(
                          i ->
                              Comparisons.compare(
                                  Op.SAME,
                                  query.bind(pivot.columns().get(i)),
                                  query.bind(heading.parts().get(i)),
                                  query.at(heading.parts().get(i))))
                      .toList()));
      for (int i = 0; i < cells.size(); i++) {
        Symbol picked = Symbol.holding(cells.get(i));
        measures.put(picked, Measure.of(Reducer.FIRST, cells.get(i)).where(test));

        columns.add(
            results.column(
                cells.size() == 1
                    ? heading.name()
                    : heading.name() + "_" + pivot.aggregates().get(i).name(),
                Catalogue.isCount(aggregates.get(i)) ? coalesce(picked, whole(0)) : picked));
      }
    }
    return results.show(
        tests
            .applyTo(query.rows())
            .aggregate(groups.stream().map(Column::symbol).toList(), measures),
        columns);
  }

  static Relation unpivoted(Evaluation query, TableTree.Unpivoted unpivot) {
    List<TableTree.Heading> headings = unpivot.headings();
    Symbol name = new Symbol(STRING);
    Symbol position = new Symbol(LONG);
    List<Column> columns =
        new ArrayList<>(
            others(query, headings.stream().flatMap(heading -> heading.parts().stream()).toList()));
    columns.add(Column.of(unpivot.nameColumn(), name));
    Projection projection = new Projection();
    List<Scalar> present = new ArrayList<>();
    for (String valueColumn : unpivot.valueColumns()) {
      List<Scalar> values =
          Stacking.unify(
              headings.stream()
                  .map(heading -> query.bind(heading.parts().get(present.size())))
                  .toList(),
              query.planner().at(unpivot.span()));
      List<Scalar.When> branches =
          IntStream.range(0, values.size())
              .mapToObj(i -> new Scalar.When(equal(position, whole(i + 1L)), values.get(i)))
              .toList();
      Column value =
          projection.column(valueColumn, new Scalar.Case(branches, nullOf(values.get(0).type())));
      columns.add(value);
      present.add(isNotNull(value.symbol()));
    }
    Relation rows =
        query
            .rows()
            .unordered()
            .unnest(
                array(STRING, headings.stream().map(heading -> text(heading.name())).toList()),
                name,
                position);
    return projection.show(rows, columns).filter(unpivot.keepNulls() ? TRUE : or(present));
  }

  /** The columns that some expressions do not name. */
  private static List<Column> others(Evaluation query, List<Expr> trees) {
    Set<Symbol> named =
        query.outermost(trees, Expr.Name.class::isInstance).stream()
            .flatMap(name -> query.local((Expr.Name) name).stream())
            .map(found -> found.column().symbol())
            .collect(Collectors.toSet());
    return query.names().visible().all().stream()
        .filter(column -> !named.contains(column.symbol()))
        .toList();
  }
}
