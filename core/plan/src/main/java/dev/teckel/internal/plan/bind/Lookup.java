package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Composites.field;

import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the columns that a name or a star in an expression stands for. */
final class Lookup {

  private final Binder binder;
  private final Computation computation;

  Lookup(Binder binder) {
    this.binder = binder;
    this.computation = binder.computation();
  }

  ColumnPath find(Expr.Name name) {
    Relation input = computation.input();
    List<String> parts = name.parts();
    Origin at = binder.at(name);
    // Outside an aggregate, a key that is computed hides a column of its name.
    Optional<ColumnPath> key =
        binder.position() == Binder.Position.AGGREGATE
            ? Optional.empty()
            : computation
                .keys()
                .replacedBy(parts.get(0))
                .filter(column -> parts.size() == 1)
                .map(ColumnPath::of);
    return key.or(() -> qualified(input.columns(), name))
        .or(() -> bare(input.columns(), name))
        .or(() -> input.outer().flatMap(outer -> qualified(outer.columns(), name)))
        .or(() -> input.columns().find(String.join(".", parts), at).map(ColumnPath::of))
        .or(() -> bare(computation.keys(), name))
        .orElseThrow(() -> input.columns().unknown(String.join(".", parts), at));
  }

  private Optional<ColumnPath> qualified(Columns columns, Expr.Name name) {
    List<String> parts = name.parts();
    return parts.size() < 2
        ? Optional.empty()
        : columns
            .find(parts.get(0), parts.get(1), binder.at(name))
            .map(column -> ColumnPath.after(2, parts, column));
  }

  private Optional<ColumnPath> bare(Columns columns, Expr.Name name) {
    return columns
        .find(name.parts().get(0), binder.at(name))
        .map(column -> ColumnPath.after(1, name.parts(), column));
  }

  /** Whether a name is one of the functions that SQL calls without parentheses, and no column's. */
  boolean isClock(Expr.Name name) {
    return Exprs.isClock(name)
        && computation.input().columns().find(name.parts().get(0), binder.at(name)).isEmpty();
  }

  /** The columns that a star stands for in a select list. */
  List<Column> expand(Expr.Star star, Projection projection) {
    return columns(star)
        .map(columns -> columns.stream().map(column -> computation.use(column, star.span())))
        .orElseGet(
            () ->
                fields(star).stream()
                    .map(field -> projection.column(field.getKey(), field.getValue())))
        .toList();
  }

  /** The names and values that a star stands for among arguments. */
  List<Map.Entry<String, Scalar>> values(Expr.Star star) {
    if (computation.query().isPresent()) {
      return computation.query().get().valuesOf(star);
    }
    Optional<List<Column>> columns = columns(star);
    if (columns.isEmpty()) {
      return fields(star);
    }
    if (binder.position() != Binder.Position.AGGREGATE) {
      columns.get().forEach(column -> computation.use(column, star.span()));
    }
    return Columns.settled(columns.get()).stream()
        .map(column -> Map.<String, Scalar>entry(column.name(), column.symbol()))
        .toList();
  }

  private List<Map.Entry<String, Scalar>> fields(Expr.Star star) {
    Scalar struct = binder.visitName(new Expr.Name(star.qualifier(), star.span()));
    if (!(struct.type() instanceof StructType type)) {
      throw Coercion.expected("an asset or a struct", struct, binder.at(star));
    }
    List<Integer> dropped =
        star.except().stream()
            .map(
                name ->
                    Structs.position(type.names(), String.join(".", name.parts()), binder.at(name)))
            .toList();
    return IntStream.range(0, type.fields().size())
        .filter(i -> !dropped.contains(i))
        .mapToObj(i -> Map.entry(type.fields().get(i).name(), field(struct, i)))
        .toList();
  }

  /** Empty if the star is that of a struct. */
  private Optional<List<Column>> columns(Expr.Star star) {
    Columns visible = computation.input().columns();
    List<Column> columns =
        star.qualifier().isEmpty()
            ? visible.all()
            : star.qualifier().size() == 1 ? visible.of(star.qualifier().get(0)) : List.of();
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    Columns starred = new Columns(columns, visible.asset());
    Set<Column> dropped = new HashSet<>();
    star.except()
        .forEach(
            name ->
                dropped.add(
                    starred.resolve(
                        new ColumnName(String.join(".", name.parts()), name.span()),
                        binder.at(name))));
    return Optional.of(columns.stream().filter(column -> !dropped.contains(column)).toList());
  }
}
