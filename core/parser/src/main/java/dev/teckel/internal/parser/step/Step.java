package dev.teckel.internal.parser.step;

import dev.teckel.internal.parser.read.ExpressionValues;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import java.util.List;

/** The body of one operation, with the fields that many of them share. */
record Step(Origin origin, Fields fields) {
  AssetRef from() {
    return asset("from");
  }

  AssetRef asset(String key) {
    return fields.required(key).asset();
  }

  ColumnName column(String key) {
    return fields.required(key).column();
  }

  List<ColumnName> columns(String key) {
    return fields.columns(key);
  }

  List<ColumnName> optionalColumns(String key) {
    return fields.list(key, Value::column);
  }

  List<Expression> aggregates() {
    return fields.required("agg").nonEmptyList(ExpressionValues::aliased);
  }
}
