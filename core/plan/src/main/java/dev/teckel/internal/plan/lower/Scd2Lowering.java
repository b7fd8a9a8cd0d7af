package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.isTrue;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Joiner;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Assignments;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Structs;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the incoming rows that differ from the open ones, closes what they replace, and appends
 * them.
 */
final class Scd2Lowering {
  private final Scd2 step;
  private final Scope scope;
  private final Scalar now;
  private final Relation current;
  private final Relation incoming;

  private Scd2Lowering(Scd2 step, Scope scope) {
    this.step = step;
    this.scope = scope;
    this.now =
        new Scalar.Constant(scope.planning().now().truncatedTo(ChronoUnit.MICROS), TIMESTAMP);
    this.current = typed(scope.relation(step.current()).unordered().shared());
    this.incoming = versions(scope.relation(step.incoming()).unordered().shared());
  }

  static Relation lower(Scd2 step, Scope scope) {
    return new Scd2Lowering(step, scope).lower();
  }

  private Relation lower() {
    requireDistinctKeys();
    Relation known = current.fresh();
    List<Scalar> unchanged = new ArrayList<>(sameKey(incoming, known));
    // Incoming rows are open, so this keeps the open rows. DuckDB would take a filter to leave few,
    // and hold the dimension in memory in place of the delivery.
    unchanged.add(
        same(symbol(incoming, step.currentFlagColumn()), symbol(known, step.currentFlagColumn())));
    step.trackColumns()
        .forEach(name -> unchanged.add(same(symbol(incoming, name), symbol(known, name))));
    Relation changes =
        Joiner.join(JoinType.LEFT_ANTI, incoming, known, unchanged)
            .showing(incoming.columns())
            .shared();

    Relation replacing = changes.fresh();
    Relation rows = Joiner.join(JoinType.LEFT, current, replacing, sameKey(current, replacing));
    Scalar end = symbol(replacing, step.startDateColumn());
    if (step.closeMissing()) {
      Relation present = incoming.fresh();
      rows = Joiner.join(JoinType.LEFT, rows, present, sameKey(current, present));
      end = coalesce(end, when(isNull(symbol(present, step.startDateColumn())), now));
    }
    return SetOperations.unionAll(List.of(closed(rows.showing(current.columns()), end), changes));
  }

  /**
   * The dimension with its three bookkeeping columns cast, and room in the others for what comes
   * in.
   */
  private Relation typed(Relation dimension) {
    Projection projection = new Projection();
    Map<Column, Column> cast = new HashMap<>();
    Columns arriving = scope.relation(step.incoming()).columns();
    for (Column column : dimension.columns().all()) {
      DataType type =
          arriving
              .find(column.name(), scope.origin())
              .map(given -> roomFor(column.type(), given.type()))
              .orElse(column.type());
      cast.put(
          column,
          projection.changed(column, Structs.castByName(column.symbol(), type, scope.origin())));
    }
    for (ColumnName name :
        List.of(step.startDateColumn(), step.endDateColumn(), step.currentFlagColumn())) {
      Column column = scope.column(dimension, name);
      cast.put(
          column,
          projection.changed(
              column,
              Casts.cast(
                  column.symbol(),
                  name.equals(step.currentFlagColumn()) ? BOOLEAN : TIMESTAMP,
                  scope.at(name.span()))));
    }
    return ColumnLowerings.replacing(projection.applyTo(dimension), cast);
  }

  /** A column keeps its type, but one without a type takes what comes, and a struct new fields. */
  private static DataType roomFor(DataType held, DataType given) {
    if (held instanceof ArrayType kept && given instanceof ArrayType arriving) {
      return new ArrayType(roomFor(kept.element(), arriving.element()));
    }
    if (!(held instanceof StructType kept && given instanceof StructType arriving)) {
      return held == SimpleType.NULL ? given : held;
    }
    List<StructType.Field> fields = new ArrayList<>(kept.fields());
    for (StructType.Field field : arriving.fields()) {
      Optional<Integer> place = Structs.partner(field.name(), arriving, kept);
      if (place.isEmpty()) {
        fields.add(field);
      } else {
        StructType.Field old = fields.get(place.get());
        fields.set(
            place.get(), new StructType.Field(old.name(), roomFor(old.type(), field.type())));
      }
    }
    return new StructType(fields);
  }

  /** The incoming rows as open rows of the dimension. */
  private Relation versions(Relation given) {
    scope.columns(given, step.keyColumns());
    scope.columns(given, step.trackColumns());
    Map<Column, Scalar> bookkeeping = new HashMap<>();
    bookkeeping.put(
        scope.column(current, step.startDateColumn()),
        step.effectiveColumn().map(name -> effective(given, name)).orElse(now));
    bookkeeping.put(scope.column(current, step.endDateColumn()), nullOf(TIMESTAMP));
    bookkeeping.put(scope.column(current, step.currentFlagColumn()), TRUE);
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>();
    for (Column column : current.columns().all()) {
      Scalar value =
          bookkeeping.containsKey(column)
              ? bookkeeping.get(column)
              : given
                  .columns()
                  .find(column.name(), scope.origin())
                  .map(
                      found ->
                          Assignments.store(
                              found.symbol(), column.name(), column.type(), true, scope.origin()))
                  .orElse(nullOf(column.type()));
      columns.add(column.with(projection.symbol(value)));
    }
    return projection.show(given, columns);
  }

  private Scalar effective(Relation given, ColumnName name) {
    Origin at = scope.at(name.span());
    Failure undated =
        new Failure(
            at,
            ErrorCode.DATA,
            "has no `" + name.text() + "` for the key",
            "",
            "fill that column, or drop such rows first");
    return coalesce(
        Casts.cast(scope.value(given, name), TIMESTAMP, at), undated.raise(key(given), TIMESTAMP));
  }

  private Relation closed(Relation rows, Scalar closing) {
    Column flag = scope.column(rows, step.currentFlagColumn());
    Column end = scope.column(rows, step.endDateColumn());
    Scalar closes = isTrue(and(flag.symbol(), isNotNull(closing)));
    Scalar time = closing;
    if (step.effectiveColumn().isPresent()) {
      Failure late =
          new Failure(
              scope.at(step.effectiveColumn().get().span()),
              ErrorCode.DATA,
              "gets a change for the key",
              "from before its open row began",
              "apply changes in the order of their time, or drop the late ones first");
      time =
          ifElse(
              less(closing, symbol(rows, step.startDateColumn())),
              late.raise(key(rows), TIMESTAMP),
              closing);
    }
    Projection projection = new Projection();
    Map<Column, Column> changed =
        Map.of(
            end,
            projection.changed(end, ifElse(closes, time, end.symbol())),
            flag,
            projection.changed(flag, ifElse(closes, FALSE, flag.symbol())));
    return ColumnLowerings.replacing(projection.applyTo(rows), changed);
  }

  private void requireDistinctKeys() {
    List<Symbol> keys = step.keyColumns().stream().map(name -> symbol(incoming, name)).toList();
    Duplicates.refuse(
        incoming, keys, scope, "rows in `" + step.incoming().name() + "` for the key");
  }

  private Scalar key(Relation rows) {
    return Duplicates.shown(step.keyColumns().stream().map(name -> symbol(rows, name)).toList());
  }

  private List<Scalar> sameKey(Relation a, Relation b) {
    return step.keyColumns().stream().map(name -> same(symbol(a, name), symbol(b, name))).toList();
  }

  private Symbol symbol(Relation rows, ColumnName name) {
    return scope.column(rows, name).symbol();
  }
}
