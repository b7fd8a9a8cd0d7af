package dev.teckel.internal.duckdb.sql;

import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.plan.value.JsonSchemas;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.plan.value.Zones;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBScalarFunctionBuilder;

/**
 * The few operations that DuckDB lacks, as functions of strings in Java. The templates reach them
 * only for rare values, so rows do not pass through here on the main path.
 */
public final class JavaFunctions {
  static final String SHA = "teckel_sha";
  static final String RECASE = "teckel_recase";
  static final String DECIMAL = "teckel_decimal";
  static final String ZONE_OFFSET = "teckel_zone_offset";
  static final String JSON_SCHEMA = "teckel_json_schema";

  private final Set<String> registered = new HashSet<>();

  /** Registers the functions that a statement may call. */
  public synchronized void registerFor(String sql, Database database) throws SQLException {
    for (String name : List.of(SHA, RECASE, DECIMAL, ZONE_OFFSET, JSON_SCHEMA)) {
      if (sql.contains(name) && registered.add(name)) {
        database.withConnection(connection -> register(name, connection));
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
    return switch (name) {
      case SHA -> Optional.of(digest(values.get(0), values.get(1)));
      case RECASE ->
          Optional.of(
              values.get(1).equals("upper")
                  ? values.get(0).toUpperCase(Locale.ROOT)
                  : values.get(0).toLowerCase(Locale.ROOT));
      case DECIMAL ->
          Optional.of(
              exactly(new BigDecimal(values.get(0)), values.get(1), new BigDecimal(values.get(2)))
                  .setScale(Integer.parseInt(values.get(3)), RoundingMode.HALF_UP)
                  .toPlainString());
      case ZONE_OFFSET ->
          Zones.parse(values.get(1))
              .map(
                  zone ->
                      Long.toString(
                          zone.getRules()
                                  .getOffset(
                                      Instant.EPOCH.plus(
                                          Long.parseLong(values.get(0)), ChronoUnit.MICROS))
                                  .getTotalSeconds()
                              * Times.SECOND));
      default -> JsonSchemas.describe(values.get(0), values.get(1));
    };
  }

  private static BigDecimal exactly(BigDecimal a, String symbol, BigDecimal b) {
    return symbol.equals("*") ? a.multiply(b) : symbol.equals("+") ? a.add(b) : a.subtract(b);
  }

  private static String digest(String hex, String bits) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-" + bits).digest(HexFormat.of().parseHex(hex)));
    } catch (NoSuchAlgorithmException absent) {
      throw new IllegalStateException("this Java has no SHA-" + bits, absent);
    }
  }
}
