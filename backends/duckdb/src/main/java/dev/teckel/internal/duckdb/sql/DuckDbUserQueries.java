package dev.teckel.internal.duckdb.sql;

import static dev.teckel.model.type.SimpleType.MIXED_INTERVAL;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.read.NativeTypes;
import dev.teckel.internal.plan.lower.Planning;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the query of an {@code sql} step on DuckDB's own parse tree, and sets it over its views.
 */
public final class DuckDbUserQueries {
  private static final Set<String> TABLE_FUNCTIONS =
      Set.of("range", "generate_series", "unnest", "repeat", "json_each", "json_tree");
  private static final Set<String> TABLE_KINDS =
      Set.of(
          "BASE_TABLE", "SUBQUERY", "JOIN", "TABLE_FUNCTION", "EXPRESSION_LIST", "EMPTY", "PIVOT");

  /** Functions that read settings or the catalogue, have effects, or parse further SQL. */
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "current_(setting|query|schemas?)|getenv|getvariable|nextval|currval|setseed|write_log|sleep_ms|in_search_path|json_(de)?serialize_.*|(pg|duckdb|teckel)_.*|get_block_size|format_type|.*_description");

  private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

  private final Sql step;
  private final Origin at;

  private DuckDbUserQueries(Sql step) {
    this.step = step;
    this.at = step.origin().at(step.querySpan());
  }

  public static Planning.SqlResult describe(
      Sql step, Map<String, StructType> views, Database database) throws SQLException {
    DuckDbUserQueries query = new DuckDbUserQueries(step);
    query.check(
        database.query(
            "SELECT json_serialize_sql(" + SqlQuoting.string(step.query()) + ")",
            rows -> rows.next() ? rows.getString(1) : "{}"),
        views.keySet());
    List<String> definitions = new ArrayList<>();
    views.forEach((name, schema) -> definitions.add(query.emptyView(name, schema)));
    try {
      Planning.SqlResult result =
          database.query("DESCRIBE " + over(definitions, step.query()), query::columns);
      query.requireOwnNames(result.schema().names(), views);
      return result;
    } catch (SQLException refused) {
      if (database.isCancelled()) {
        throw refused;
      }
      String reason = EngineErrors.gist(refused);
      ErrorCode code =
          reason.contains("Referenced column") || reason.contains("does not have a column")
              ? ErrorCode.UNKNOWN_COLUMN
              : reason.contains("Function with name")
                  ? ErrorCode.FUNCTION
                  : ErrorCode.EXPRESSION_TYPE;
      throw TeckelException.invalid(
          Problems.about(query.at, code, "has a query that DuckDB refuses")
              .withNote(reason)
              .withHelp("the query is in DuckDB's SQL, and sees only its `views`"));
    }
  }

  /**
   * A view as a common table expression, with the user's names and DuckDB's own intervals and JSON.
   */
  static String view(String name, List<String> columns, List<DataType> types, String query) {
    String items =
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> shown("c" + i, types.get(i)) + " AS " + SqlQuoting.identifier(columns.get(i)))
            .collect(Collectors.joining(", "));
    return SqlQuoting.identifier(name) + " AS (SELECT " + items + " FROM (" + query + "))";
  }

  /** Of a bare column of floats, DuckDB 2.0 would take {@code max} from Parquet's statistics. */
  private static String shown(String column, DataType type) {
    if (TypeTrees.holds(type, DataType::isFloating)) {
      return "invoke(lambda v: v, " + column + ")";
    }
    if (type == MIXED_INTERVAL) {
      return "to_months(" + column + ".months) + to_microseconds(" + column + ".micros)";
    }
    if (type.isInterval()) {
      return (type == MONTH_INTERVAL ? "to_months(" : "to_microseconds(") + column + ")";
    }
    return type == VARIANT ? "CAST(" + column + " AS JSON)" : column;
  }

  /** The text stays one string literal, so nothing in it can end the statement around it. */
  static String over(List<String> views, String query) {
    return "WITH "
        + String.join(", ", views)
        + " SELECT * FROM query("
        + SqlQuoting.string(query)
        + ")";
  }

  private String emptyView(String name, StructType schema) {
    requireDistinct(schema.names(), "columns of `" + name + "`");
    List<DataType> types = TypeTrees.parts(schema);
    return view(
        name,
        schema.names(),
        types,
        IntStream.range(0, types.size())
            .mapToObj(i -> DuckDbDialect.cast("NULL", types.get(i)) + " AS c" + i)
            .collect(Collectors.joining(", ", "SELECT ", " WHERE false")));
  }

  private void requireDistinct(Collection<String> names, String what) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name.toLowerCase(Locale.ROOT))) {
        throw Problems.invalid(
            at,
            ErrorCode.DUPLICATE_COLUMN,
            "has two "
                + what
                + " that differ only in case, as `"
                + name
                + "` does, and SQL cannot tell them apart",
            "rename one of them first");
      }
    }
  }

  /**
   * DuckDB renames the second {@code id} of a result to {@code id_1}, which is told from a name of
   * the user's by standing neither in the query nor in a view.
   */
  private void requireOwnNames(List<String> names, Map<String, StructType> views) {
    String written = key(step.query() + views.values());
    Set<String> earlier = new HashSet<>();
    for (String name : names) {
      String stem = name.replaceFirst("_[0-9]+$", "");
      if (earlier.contains(key(stem)) && !written.contains(key(name))) {
        throw Problems.invalid(
            at,
            ErrorCode.DUPLICATE_COLUMN,
            "would have two columns named `" + stem + "`",
            "rename one of them with AS, or leave it out");
      }
      earlier.add(key(name));
    }
  }

  private Planning.SqlResult columns(ResultSet rows) throws SQLException {
    List<StructType.Field> fields = new ArrayList<>();
    List<String> engineTypes = new ArrayList<>();
    while (rows.next()) {
      String name = rows.getString(1);
      String type = rows.getString(2);
      fields.add(
          new StructType.Field(
              name,
              NativeTypes.typeOf(type)
                  .orElseThrow(
                      () ->
                          Problems.invalid(
                              at,
                              ErrorCode.TYPE,
                              "gets the column `"
                                  + name
                                  + "` as "
                                  + type
                                  + ", which Teckel has no type for",
                              "cast it in the query"))));
      engineTypes.add(type);
    }
    return new Planning.SqlResult(new StructType(fields), engineTypes);
  }

  private void check(String json, Set<String> views) {
    requireDistinct(views, "views");
    Map<?, ?> tree = (Map<?, ?>) Objects.requireNonNull(JsonTree.readFromEngine(json));
    if ("parser".equals(tree.get("error_type"))) {
      throw TeckelException.invalid(
          Problems.about(at, ErrorCode.SYNTAX, "has a query that does not parse")
              .withNote(String.valueOf(tree.get("error_message")))
              .withHelp("the query is in DuckDB's SQL"));
    }
    if (!(tree.get("statements") instanceof List<?> statements) || statements.size() != 1) {
      throw Problems.invalid(
          at,
          ErrorCode.SYNTAX,
          "has SQL that is not one read-only query",
          "write a single SELECT; a PIVOT must list its values with IN (…)");
    }
    walk(statements, views.stream().map(DuckDbUserQueries::key).collect(Collectors.toSet()));
  }

  /** DuckDB folds the case of ASCII alone, and takes a name that it does not find for a file's. */
  private static String key(@Nullable Object name) {
    return CAPITALS
        .matcher(String.valueOf(name))
        .replaceAll(run -> run.group().toLowerCase(Locale.ROOT));
  }

  /** Visits every node with the tables that are in scope there. */
  private void walk(@Nullable Object node, Set<String> outer) {
    if (node instanceof List<?> list) {
      list.forEach(item -> walk(item, outer));
    }
    if (!(node instanceof Map<?, ?> fields)) {
      return;
    }
    Set<String> tables = new HashSet<>(outer);
    if (fields.get("cte_map") instanceof Map<?, ?> with
        && with.get("map") instanceof List<?> definitions) {
      for (Object definition : definitions) {
        walk(((Map<?, ?>) definition).get("value"), Set.copyOf(tables));
        tables.add(key(((Map<?, ?>) definition).get("key")));
      }
    }
    String kind = String.valueOf(fields.get("type"));
    if (kind.endsWith("_NODE")
        && !Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE").contains(kind)) {
      throw Problems.invalid(
          at, ErrorCode.SYNTAX, "has SQL that is not one read-only query", "write a single SELECT");
    }
    if (fields.containsKey("sample")
        && fields.containsKey("alias")
        && !fields.containsKey("class")) {
      checkTable(kind, fields, tables);
    }
    if (fields.get("function_name") instanceof String function
        && FORBIDDEN.matcher(key(function)).matches()) {
      throw outOfReach("calls `" + function + "`");
    }
    fields.forEach(
        (name, value) -> {
          // Only the second half of a recursive definition sees its own name; in the first, the
          // name would be a file.
          boolean recursive = kind.equals("RECURSIVE_CTE_NODE") && name.equals("right");
          if (!name.equals("cte_map")) {
            walk(
                value,
                recursive
                    ? Stream.concat(tables.stream(), Stream.of(key(fields.get("cte_name"))))
                        .collect(Collectors.toSet())
                    : tables);
          }
        });
  }

  private void checkTable(String kind, Map<?, ?> table, Set<String> tables) {
    if (!TABLE_KINDS.contains(kind)) {
      throw outOfReach("asks about the database");
    }
    if (kind.equals("TABLE_FUNCTION")
        && table.get("function") instanceof Map<?, ?> function
        && !TABLE_FUNCTIONS.contains(key(function.get("function_name")))) {
      throw outOfReach("calls `" + function.get("function_name") + "`");
    }
    if (kind.equals("BASE_TABLE")) {
      String name =
          Stream.of("catalog_name", "schema_name", "table_name")
              .map(part -> String.valueOf(table.get(part)))
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining("."));
      if (!name.equals(table.get("table_name")) || !tables.contains(key(name))) {
        throw TeckelException.invalid(
            Names.suggest(
                Problems.about(
                        at,
                        ErrorCode.UNKNOWN_ASSET,
                        "reads `" + name + "`, which is not among its views")
                    .withHelp("list the asset under `views`"),
                name,
                step.views().stream().map(AssetRef::name).toList()));
      }
    }
  }

  private TeckelException outOfReach(String what) {
    return Problems.invalid(
        at,
        ErrorCode.UNKNOWN_ASSET,
        what + ", and a query sees nothing but its views",
        "declare an input for the data, and list it under `views`");
  }
}
