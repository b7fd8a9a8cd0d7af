package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.plan.host.HostFunction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBScalarFunctionBuilder;

/**
 * The few operations that DuckDB lacks, as functions of strings in Java. But for those of the
 * library, the templates reach them only for rare values.
 */
public final class JavaFunctions {
  static final String SHA = "teckel_sha";
  static final String LIBRARY = "teckel_library";
  static final String RECASE = "teckel_recase";
  static final String DECIMAL = "teckel_decimal";
  static final String ZONE_OFFSET = "teckel_zone_offset";
  static final String JSON_SCHEMA = "teckel_json_schema";

  private static final Map<String, HostFunction> FUNCTIONS =
      Map.of(
          SHA,
          HostFunction.DIGEST,
          LIBRARY,
          HostFunction.LIBRARY,
          RECASE,
          HostFunction.RECASE,
          DECIMAL,
          HostFunction.DECIMAL,
          ZONE_OFFSET,
          HostFunction.ZONE_OFFSET,
          JSON_SCHEMA,
          HostFunction.JSON_SCHEMA);

  private JavaFunctions() {}

  /** Registers the functions that a statement may call. */
  public static void registerFor(String sql, Database database) throws SQLException {
    for (String name : FUNCTIONS.keySet()) {
      if (sql.contains(name)) {
        database.define(name, connection -> register(name, connection));
      }
    }
  }

  private static void register(String name, Connection connection) throws SQLException {
    try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
        DuckDBLogicalType string = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR)) {
      builder
          .withName(name)
          .withVarArgs(string)
          .withReturnType(String.class)
          .withVarArgsFunction(
              values ->
                  Arrays.asList(values).contains(null)
                      ? null
                      : apply(name, Stream.of(values).map(Object::toString).toList()).orElse(null))
          .register(connection);
    }
  }

  private static Optional<String> apply(String name, List<String> values) {
    return Objects.requireNonNull(FUNCTIONS.get(name)).apply(values).map(String.class::cast);
  }
}
