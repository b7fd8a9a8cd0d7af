package dev.teckel.internal.tools.test;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in memory. A row that lacks a column has NULL there. */
record Table(List<String> columns, List<Datum.Fields> rows) {
  /** The rows, with every column that one of them has. */
  static Table of(List<Datum.Fields> rows) {
    return new Table(
        rows.stream().flatMap(row -> row.fields().keySet().stream()).distinct().toList(), rows);
  }

  /** The first rows of some columns of a frame. */
  static <F> Table fetch(NamedFrame<F> frame, List<StructType.Field> columns, int limit) {
    List<Datum.Fields> rows = new ArrayList<>();
    for (List<@Nullable Object> values : readable(frame, columns).fetch(limit).values()) {
      Map<String, Datum> row = new LinkedHashMap<>();
      for (StructType.Field column : columns) {
        Object value = values.get(row.size());
        row.put(
            column.name(),
            value == null
                ? Datum.NULL
                : travelsAsJson(column.type())
                    ? Datum.ofJson(JsonTree.read(value.toString()))
                    : new Datum.Cell(value.toString(), true));
      }
      rows.add(new Datum.Fields(row));
    }
    return new Table(columns.stream().map(StructType.Field::name).toList(), rows);
  }

  /**
   * The columns in a form that loses nothing, as the text of a nested value would. The frame's
   * others follow them, or else the engine would skip them, and with them their errors.
   */
  static <F> NamedFrame<F> readable(NamedFrame<F> frame, List<StructType.Field> columns) {
    ExprBuilder make = new ExprBuilder(Span.NONE);
    Map<String, Expr> values = new LinkedHashMap<>();
    for (StructType.Field column : columns) {
      Expr value = make.column(column.name());
      values.put(
          "c" + values.size(),
          travelsAsJson(column.type())
              ? make.call("to_json", value)
              : column.type() == SimpleType.BINARY ? make.call("base64", value) : value);
    }
    frame.schema().fields().stream()
        .filter(other -> !columns.contains(other))
        .forEach(other -> values.put("c" + values.size(), make.column(other.name())));
    return frame.select(values);
  }

  static boolean travelsAsJson(DataType type) {
    return type == SimpleType.VARIANT || TypeTrees.isNested(type);
  }
}
