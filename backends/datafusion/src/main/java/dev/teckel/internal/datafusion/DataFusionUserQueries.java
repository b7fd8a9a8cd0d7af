package dev.teckel.internal.datafusion;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.bridge.process.Wire;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The queries of {@code sql} steps, which DataFusion runs in a context that holds only their views.
 */
final class DataFusionUserQueries {
  private DataFusionUserQueries() {}

  static Planning.SqlResult describe(
      Sql step, Map<String, StructType> views, PythonSession session) {
    Origin at = step.origin().at(step.querySpan());
    List<?> columns;
    try {
      List<?> schemas =
          views.entrySet().stream()
              .map(view -> List.of(view.getKey(), WireTypes.of(view.getValue())))
              .toList();
      columns =
          Wire.list(
              session.ask(
                  "describe_query",
                  Map.of(
                      "query",
                      Map.of(
                          "text",
                          step.query(),
                          "views",
                          schemas,
                          "settings",
                          Settings.ofUserQuery()))));
    } catch (EngineFailure refusal) {
      throw TeckelException.invalid(
          Problems.about(at, code(refusal.gist()), "has a query that DataFusion refuses")
              .withNote(refusal.gist())
              .withHelp(
                  "write one SELECT in DataFusion's SQL, which sees only its `views` and tells names apart by case"));
    }
    List<StructType.Field> fields = new ArrayList<>();
    for (Object column : columns) {
      List<?> pair = Wire.list(column);
      DataType type =
          WireTypes.read(pair.get(1))
              .orElseThrow(
                  () ->
                      Problems.invalid(
                          at,
                          ErrorCode.UNSUPPORTED,
                          "has a query whose column `"
                              + pair.get(0)
                              + "` is of the type "
                              + Wire.write(pair.get(1)),
                          "cast it to a number or a string"));
      fields.add(new StructType.Field(Wire.string(pair.get(0)), type));
    }
    return new Planning.SqlResult(new StructType(fields), List.of());
  }

  private static ErrorCode code(String reason) {
    if (reason.matches("(?s).*table (function )?'.*' not found.*")) {
      return ErrorCode.UNKNOWN_ASSET;
    }
    if (reason.contains("No field named")) {
      return ErrorCode.UNKNOWN_COLUMN;
    }
    if (reason.contains("Invalid function")) {
      return ErrorCode.FUNCTION;
    }
    if (reason.contains("unique expression names")) {
      return ErrorCode.DUPLICATE_COLUMN;
    }
    return reason.matches(
            "(?s).*(ParserError|TokenizerError|(DDL|DML|Statement) not supported|single SQL statement|No SQL statements).*")
        ? ErrorCode.SYNTAX
        : ErrorCode.EXPRESSION_TYPE;
  }

  /** What the child needs to keep a query's result as a table, given the SQL of each view. */
  static Map<String, Object> step(String table, Plan.RawSql node, List<String> views) {
    List<Object> named = new ArrayList<>();
    for (Plan.View view : node.views()) {
      String items =
          IntStream.range(0, view.columnNames().size())
              .mapToObj(
                  i -> "c" + i + " AS " + DataFusionSpelling.identifier(view.columnNames().get(i)))
              .collect(Collectors.joining(", "));
      named.add(
          List.of(view.name(), "SELECT " + items + " FROM (" + views.get(named.size()) + ") v"));
    }
    return Map.of(
        "table", table,
        "text", node.text(),
        "views", named,
        "types", node.outputs().stream().map(column -> WireTypes.of(column.type())).toList(),
        "settings", Settings.ofUserQuery());
  }
}
