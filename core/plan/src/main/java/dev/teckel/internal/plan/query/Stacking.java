package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.whole;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts rows under one another: set operations, and {@code VALUES}. */
final class Stacking {
  private Stacking() {}

  static Relation combine(Plan.SetKind kind, List<Relation> branches, QueryScope scope, Origin at) {
    List<DataType> types = types(branches, at);
    Optional<Relation.Outer> outer =
        branches.stream().flatMap(branch -> branch.outer().stream()).findFirst();
    List<Relation> aligned = new ArrayList<>();
    for (Relation branch : branches) {
      Relation rows = cast(branch, types, at);
      if (outer.isPresent() && rows.outer().isEmpty()) {
        Relation values = scope.domain().orElseThrow();
        rows = Relations.join(JoinType.INNER, rows, values, List.of()).within(values.outer());
      }
      List<Column> hidden = rows.outer().map(own -> own.columns().all()).orElse(List.of());
      aligned.add(
          rows.within(Optional.empty())
              .showing(Stream.concat(rows.columns().all().stream(), hidden.stream()).toList()));
    }
    Relation all =
        kind == Plan.SetKind.UNION_ALL
            ? SetOperations.unionAll(aligned)
            : SetOperations.combine(kind, aligned, false);
    List<Column> columns = all.columns().all();
    return all.showing(columns.subList(0, types.size()))
        .within(
            outer.map(
                old ->
                    new Relation.Outer(
                        new Columns(columns.subList(types.size(), columns.size()), ""),
                        old.values())));
  }

  /** The types in which the columns of some relations meet, by position. */
  static List<DataType> types(List<Relation> branches, Origin at) {
    int width = width(branches.stream().map(branch -> branch.columns().all()).toList(), at);
    return IntStream.range(0, width)
        .mapToObj(
            i ->
                common(
                    branches.stream()
                        .map(branch -> branch.columns().all().get(i).symbol())
                        .toList(),
                    at))
        .toList();
  }

  static Relation cast(Relation rows, List<DataType> types, Origin at) {
    Projection projection = new Projection();
    List<Column> columns = rows.columns().all();
    return projection.show(
        rows,
        IntStream.range(0, types.size())
            .mapToObj(
                i ->
                    projection.changed(
                        columns.get(i), Casts.cast(columns.get(i).symbol(), types.get(i), at)))
            .toList());
  }

  static List<Scalar> unify(List<Scalar> values, Origin at) {
    DataType type = common(values, at);
    return values.stream().map(value -> Casts.cast(value, type, at)).toList();
  }

  private static DataType common(List<? extends Scalar> values, Origin at) {
    DataType type = SimpleType.NULL;
    for (Scalar value : values) {
      DataType so = type;
      type =
          Coercion.stacked(so, value.type())
              .orElseThrow(
                  () ->
                      Problems.invalid(
                          at,
                          ErrorCode.INCOMPATIBLE_SCHEMAS,
                          "puts " + so + " and " + value.type() + " into one column",
                          "cast one of them first"));
    }
    return type;
  }

  private static int width(List<? extends List<?>> rows, Origin at) {
    int width = rows.get(0).size();
    for (List<?> row : rows) {
      if (row.size() != width) {
        throw Problems.invalid(
            at,
            ErrorCode.INCOMPATIBLE_SCHEMAS,
            "pairs " + width + " columns with " + row.size(),
            "give every part the same columns");
      }
    }
    return width;
  }

  /** Numbered rows. Constants stand in them, and any other value is chosen by the row's number. */
  static Relation inline(QueryPlanner planner, QueryScope scope, QueryTree.InlineRows node) {
    Origin at = planner.at(node.span());
    int width = width(node.rows(), at);
    Evaluation query =
        new Evaluation(planner, scope, scope.domain().orElseGet(Relation::oneRow), Namespace.EMPTY);

    query.computeSubqueries(node.rows().stream().flatMap(List::stream).toList());
    Symbol number = Symbol.ordinal();
    Map<Symbol, List<Scalar>> constants = new LinkedHashMap<>();
    constants.put(number, IntStream.range(0, node.rows().size()).mapToObj(Scalars::whole).toList());
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>();
    while (columns.size() < width) {
      List<Scalar> values =
          unify(node.rows().stream().map(row -> query.bind(row.get(columns.size()))).toList(), at);
      Symbol symbol;
      if (values.stream().allMatch(Scalar.Constant.class::isInstance)) {
        symbol = new Symbol(values.get(0).type());
        constants.put(symbol, values);
      } else {
        List<Scalar.When> branches =
            IntStream.range(0, values.size())
                .mapToObj(i -> new Scalar.When(equal(number, whole(i)), values.get(i)))
                .toList();
        symbol = projection.symbol(new Scalar.Case(branches, nullOf(values.get(0).type())));
      }
      columns.add(Column.of("col" + (columns.size() + 1), symbol));
    }
    List<List<Scalar>> rows =
        IntStream.range(0, node.rows().size())
            .mapToObj(i -> constants.values().stream().map(column -> column.get(i)).toList())
            .toList();
    Relation table =
        Relation.of(new Plan.Values(List.copyOf(constants.keySet()), rows), List.of(), List.of());
    if (query.isReordered() || query.rows().outer().isPresent()) {
      table = Relations.join(JoinType.INNER, query.rows(), table, List.of());
    }
    return projection.show(table, columns).orderedBy(List.of(SortKey.ascending(number)));
  }
}
