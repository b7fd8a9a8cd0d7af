package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.filter;
import static dev.teckel.internal.plan.scalar.Composites.size;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Constants;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.columns.FillNa;
import dev.teckel.model.source.columns.Replace;
import dev.teckel.model.source.rows.DropNa;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The steps that fill, drop and replace values. Types never change. */
final class MissingValueLowerings {
  private MissingValueLowerings() {}

  static Relation drop(DropNa step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Scalar> present =
        scope.columnsOrAll(input, step.columns()).stream()
            .map(column -> isNotNull(column.symbol()))
            .toList();
    if (step.minNonNulls().isEmpty()) {
      return input.filter(step.how() == DropNa.How.ANY ? and(present) : or(present));
    }
    return input.filter(
        atMost(
            whole(step.minNonNulls().getAsInt()),
            size(filter(array(BOOLEAN, present), (flag, position) -> flag))));
  }

  static Relation fill(FillNa step, Scope scope) {
    Relation input = scope.relation(step.from());
    Projection projection = new Projection();
    Map<Column, Column> filled = new HashMap<>();
    BiConsumer<Column, Scalar> fill =
        (column, value) ->
            filled.put(column, projection.changed(column, coalesce(column.symbol(), value)));
    for (FillNa.Fill entry : step.values()) {
      Column column = scope.column(input, entry.column());
      fill.accept(
          column,
          fit(entry.value(), column, true).orElseThrow(() -> unfit(entry.value(), column, scope)));
    }
    boolean named = !step.columns().isEmpty();
    step.value()
        .ifPresent(
            value -> {
              for (Column column : scope.columnsOrAll(input, step.columns())) {
                Optional<Scalar> fitted = fit(value, column, named);
                if (named && fitted.isEmpty()) {
                  throw unfit(value, column, scope);
                }
                fitted.ifPresent(constant -> fill.accept(column, constant));
              }
            });
    return ColumnLowerings.replacing(projection.applyTo(input), filled);
  }

  static Relation replace(Replace step, Scope scope) {
    Relation input = scope.relation(step.from());
    boolean named = !step.columns().isEmpty();
    Projection projection = new Projection();
    Map<Column, Column> replaced = new HashMap<>();
    for (Column column : scope.columnsOrAll(input, step.columns())) {
      List<Scalar.When> branches = new ArrayList<>();
      for (Replace.Mapping mapping : step.mappings()) {
        Optional<Scalar> old = fit(mapping.oldValue(), column, named);
        Optional<Scalar> value = fit(mapping.newValue(), column, named);
        if (named && old.isPresent() && value.isEmpty()) {
          throw unfit(mapping.newValue(), column, scope);
        }
        if (old.isPresent() && value.isPresent()) {
          branches.add(new Scalar.When(same(column.symbol(), old.get()), value.get()));
        }
      }
      if (named && branches.isEmpty()) {
        throw unfit(step.mappings().get(0).oldValue(), column, scope);
      }
      if (!branches.isEmpty()) {
        replaced.put(
            column, projection.changed(column, new Scalar.Case(branches, column.symbol())));
      }
    }
    return ColumnLowerings.replacing(projection.applyTo(input), replaced);
  }

  /**
   * The value under the column's type, if it is of the same kind and loses nothing. A string fits a
   * date or timestamp that is named.
   */
  private static Optional<Scalar> fit(Expr.Literal literal, Column column, boolean named) {
    DataType from = literal.type();
    DataType to = column.type();
    if (literal.value() == null) {
      return Optional.of(nullOf(to));
    }
    boolean sameKind =
        from.equals(to)
            || (from.isNumeric() && to.isNumeric())
            || (named && from == STRING && to.isDateOrTimestamp());
    return sameKind ? Constants.convert(Constants.of(literal), to) : Optional.empty();
  }

  private static TeckelException unfit(Expr.Literal value, Column column, Scope scope) {
    return scope.invalid(
        value.span(),
        ErrorCode.TYPE,
        "has the "
            + value.type()
            + " `"
            + value.value()
            + "` for the column `"
            + column.name()
            + "`, which is "
            + column.type(),
        "give a value of that type, or cast the column first");
  }
}
