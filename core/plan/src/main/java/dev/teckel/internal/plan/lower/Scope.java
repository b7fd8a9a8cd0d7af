package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.TRUE;

import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Computation;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.query.QueryInputs;
import dev.teckel.internal.plan.query.QueryPlanner;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import java.util.List;
import java.util.Map;

/** The surroundings of one step: its place, and the assets that it may read. */
record Scope(Origin origin, Map<String, Relation> assets, Planning planning) {
  Relation relation(AssetRef asset) {
    Relation relation = assets.get(asset.name());
    if (relation == null) {
      throw Problems.invalid(
          origin.at(asset.span()),
          ErrorCode.UNKNOWN_ASSET,
          "reads `" + asset.name() + "`, which has not been computed",
          "apply the steps in the order of their dependencies");
    }
    return relation.columns().asset().equals(asset.name())
        ? relation
        : relation.showing(new Columns(relation.columns().all(), asset.name()));
  }

  Computation compute(Relation input, Computation.Feature... features) {
    return new Computation(input, origin, planning.now(), features);
  }

  /** A planner for the queries of a step. */
  QueryPlanner queries(List<QueryParts> parts) {
    return new QueryPlanner(
        new QueryInputs(origin, planning.now(), this::relation, this::hasRows), parts);
  }

  private boolean hasRows(Relation rows) {
    Projection projection = new Projection();
    return !planning
        .fetch(projection.show(rows, List.of(projection.column("found", TRUE))), 1)
        .values()
        .isEmpty();
  }

  Column column(Relation input, ColumnName name) {
    return input.columns().resolve(name, origin);
  }

  List<Column> columns(Relation input, List<ColumnName> names) {
    return input.columns().resolve(names, origin);
  }

  List<Column> columnsOrAll(Relation input, List<ColumnName> names) {
    return input.columns().resolveOrAll(names, origin);
  }

  /** The value of a column, or of a field within one, as in {@code address.city}. */
  Scalar value(Relation input, ColumnName name) {
    return input
        .columns()
        .find(name, origin)
        .<Scalar>map(Column::symbol)
        .orElseGet(() -> compute(input).bind(reference(input, name)));
  }

  /** An expression that names the column or field. */
  Expr reference(Relation input, ColumnName name) {
    return new Expr.Name(
        input
            .columns()
            .find(name, origin)
            .map(column -> List.of(column.name()))
            .orElseGet(() -> List.of(name.text().split("\\.", -1))),
        name.span());
  }

  Origin at(Span span) {
    return origin.at(span);
  }

  TeckelException invalid(Span span, ErrorCode code, String problem, String help) {
    return Problems.invalid(at(span), code, problem, help);
  }
}
