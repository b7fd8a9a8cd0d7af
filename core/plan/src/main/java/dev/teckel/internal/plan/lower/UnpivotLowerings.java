package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.join;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.reshape.Transpose;
import dev.teckel.model.source.reshape.Unpivot;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps that turn columns into rows. */
final class UnpivotLowerings {
  private UnpivotLowerings() {}

  static Relation unpivot(Unpivot step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Column> values = scope.columns(input, step.values());
    Symbol value =
        Symbol.holding(commonType(values, scope), values.stream().map(Column::symbol).toList());
    Symbol position = new Symbol(LONG);
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>(scope.columns(input, step.ids()));
    columns.add(projection.column(step.variableColumn().text(), nameAt(values, position)));
    columns.add(Column.of(step.valueColumn().text(), value));
    return projection.show(spread(input.unordered(), values, value, position, scope), columns);
  }

  /**
   * Numbers the rows, gathers each old column into an array in that order, and takes the new
   * columns from the arrays.
   */
  static Relation transpose(Transpose step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Column> index = scope.columns(input, step.indexColumns());
    List<Column> values =
        input.columns().all().stream().filter(column -> !index.contains(column)).toList();
    if (values.isEmpty()) {
      throw scope.invalid(
          Span.NONE,
          ErrorCode.NO_COLUMNS,
          "has only index columns",
          "leave at least one column out of `indexColumns`");
    }
    Symbol value =
        Symbol.holding(commonType(values, scope), values.stream().map(Column::symbol).toList());
    index.forEach(column -> Types.sortable(column.symbol(), scope.origin()));
    Symbol ordinal = Symbol.ordinal();
    Relation rows =
        input
            .numbered(
                index.isEmpty()
                    ? input.order()
                    : index.stream().map(column -> SortKey.ascending(column.symbol())).toList(),
                ordinal)
            .shared();
    List<String> names = headings(rows, index, scope);

    Symbol position = new Symbol(LONG);
    Symbol gathered = new Symbol(new ArrayType(value.type()));
    Relation arrays =
        spread(rows, values, value, position, scope)
            .aggregate(
                List.of(position),
                Map.of(
                    gathered,
                    new Measure(
                        Reducer.COLLECT, List.of(value), false, TRUE, rows.order(), false)));
    if (names.isEmpty()) {
      arrays =
          Relation.of(
              new Plan.Values(
                  List.of(position),
                  IntStream.rangeClosed(1, values.size())
                      .mapToObj(i -> List.of(whole(i)))
                      .toList()),
              List.of(),
              List.of());
    }
    Projection projection = new Projection();
    List<Column> columns =
        new ArrayList<>(List.of(projection.column("key", nameAt(values, position))));
    for (int i = 0; i < names.size(); i++) {
      columns.add(projection.column(names.get(i), element(gathered, whole(i + 1L))));
    }
    return projection.show(arrays, columns).orderedBy(List.of(SortKey.ascending(position)));
  }

  private static List<String> headings(Relation rows, List<Column> index, Scope scope) {
    Projection projection = new Projection();
    Column heading =
        projection.column(
            "heading",
            join(
                array(STRING, index.stream().map(column -> Texts.orNull(column.symbol())).toList()),
                text("_")));
    List<List<@Nullable Object>> found =
        scope.planning().fetch(projection.show(rows, List.of(heading)), Limits.COLUMNS).values();
    PivotLowerings.requireFewColumns(found.size() + 1L, scope.origin());
    return IntStream.range(0, found.size())
        .mapToObj(i -> index.isEmpty() ? "_c" + i : String.valueOf(found.get(i).get(0)))
        .toList();
  }

  private static Relation spread(
      Relation input, List<Column> columns, Symbol value, Symbol position, Scope scope) {
    return input.unnest(
        array(
            value.type(),
            columns.stream()
                .map(column -> Casts.cast(column.symbol(), value.type(), scope.origin()))
                .toList()),
        value,
        position);
  }

  private static Scalar nameAt(List<Column> columns, Symbol position) {
    return element(
        array(STRING, columns.stream().map(column -> text(column.name())).toList()), position);
  }

  private static DataType commonType(List<Column> columns, Scope scope) {
    DataType type = SimpleType.NULL;
    for (Column column : columns) {
      DataType so = type;
      type =
          Coercion.stacked(so, column.type())
              .orElseThrow(
                  () ->
                      scope.invalid(
                          Span.NONE,
                          ErrorCode.TYPE,
                          "puts `"
                              + column.name()
                              + "`, which is "
                              + column.type()
                              + ", into one column with values that are "
                              + so,
                          "cast the columns to one type first"));
    }
    return type;
  }
}
