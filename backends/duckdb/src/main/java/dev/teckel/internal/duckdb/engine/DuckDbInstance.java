package dev.teckel.internal.duckdb.engine;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An open DuckDB, which may serve one run after another. It trusts no statement: its settings are
 * locked, and its whole catalogue is replaced between runs.
 */
final class DuckDbInstance implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DuckDbInstance.class);

  /**
   * In DuckDB 2.0, {@code in_clause} turns a long IN list into a join, which reorders the rows;
   * {@code type_pushdown} moves a cast into the CSV reader, where the double 2.50 cast to a string
   * stays "2.50"; {@code projection_placement} takes time in the square of the number of columns;
   * {@code distinct_aggregate_rewrite} is slower than the one pass that it replaces; and {@code
   * join_elimination} drops a join whose repeated rows a limit or a window would count.
   */
  private static final String DISABLED_OPTIMIZERS =
      "in_clause,type_pushdown,projection_placement,distinct_aggregate_rewrite,join_elimination";

  /** Settings that a run may change, because DuckDB holds them only for a connection. */
  private static final String OF_A_CONNECTION =
      "'enable_progress_bar', 'enable_progress_bar_print', 'operator_memory_limit',"
          + " 'enable_profiling', 'profiling_output'";

  /** The others that it may change, because {@link #empty} puts them back. */
  private static final String PUT_BACK =
      "'memory_limit', 'threads', 'read_ahead_depth', 'temp_directory',"
          + " 'enable_external_file_cache', 'partitioned_write_max_open_files',"
          + " 'partitioned_write_flush_threshold'";

  /**
   * DuckDB 2.0 detaches no catalogue that is in use, and its {@code ATTACH OR REPLACE} keeps one of
   * the same path. Turning the cache of files off clears it. Leaving the folder fails once it has
   * been spilled to.
   */
  private static final String EMPTY =
      """
      SET GLOBAL temp_directory = '';
      ATTACH ':memory:' AS meanwhile; USE meanwhile; DETACH memory;
      ATTACH ':memory:' AS memory; USE memory; DETACH meanwhile;
      SET GLOBAL enable_external_file_cache = false; SET GLOBAL enable_external_file_cache = true;
      """;

  private static final String REMAINS =
      """
      SELECT tag FROM duckdb_memory() WHERE memory_usage_bytes > 0
      UNION ALL SELECT name FROM duckdb_secrets()
      UNION ALL SELECT database_name FROM duckdb_databases() WHERE NOT internal AND database_name <> 'memory'
      """;

  /** Where one is absent, DuckDB chooses by the machine. */
  record Limits(OptionalLong memory, OptionalInt threads) {}

  private final Limits limits;
  private final Properties settings = new Properties();
  private final DuckDBConnection root;
  private final Set<String> functions = ConcurrentHashMap.newKeySet();

  DuckDbInstance(Limits limits, Path spill) throws SQLException {
    this.limits = limits;
    settings.setProperty("temp_directory", spill.toString());
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("allow_persistent_secrets", "false");
    limits.memory().ifPresent(bytes -> settings.setProperty("memory_limit", bytes + "B"));
    limits.threads().ifPresent(count -> settings.setProperty("threads", Integer.toString(count)));
    root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
    execute(
        "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';"
            + " SET GLOBAL max_expression_depth = 100000;"
            + " SET GLOBAL enable_geoparquet_conversion = false;"
            + (" SET GLOBAL disabled_optimizers = '" + DISABLED_OPTIMIZERS + "';")
            + (" SET GLOBAL allowed_configs = [" + OF_A_CONNECTION + ", " + PUT_BACK + "];")
            + " SET GLOBAL lock_configuration = true");
  }

  Limits limits() {
    return limits;
  }

  /** Its variables, temporary tables and random seed end with it. */
  Connection connect() throws SQLException {
    return root.duplicate();
  }

  boolean has(String function) {
    return functions.contains(function);
  }

  /** Tells whether the function is new. */
  synchronized boolean define(String function, Database.Use registration, Connection connection)
      throws SQLException {
    if (has(function)) {
      return false;
    }
    registration.accept(connection);
    return functions.add(function);
  }

  /** Removes what a run has left, and tells whether that was all. */
  boolean empty() {
    // Setting the limit on memory also makes DuckDB 2.0 give what it has freed back to the system.
    String limited =
        putBack("threads")
            + putBack("read_ahead_depth")
            + putBack("partitioned_write_max_open_files")
            + putBack("partitioned_write_flush_threshold")
            + putBack("memory_limit");
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet remains = statement.executeQuery(EMPTY + limited + REMAINS)) {
      return !remains.next();
    } catch (SQLException failure) {
      LOG.debug("the database cannot be emptied", failure);
      return false;
    }
  }

  private String putBack(String setting) {
    return settings.containsKey(setting)
        ? "SET GLOBAL " + setting + " = " + SqlQuoting.string(settings.getProperty(setting)) + ";"
        : "RESET GLOBAL " + setting + ";";
  }

  /** Gives an empty one the folder of its next run, and tells whether it took it. */
  boolean spillTo(Path folder) {
    try {
      execute("SET GLOBAL temp_directory = " + SqlQuoting.string(folder.toString()));
      return true;
    } catch (SQLException failure) {
      LOG.debug("the database cannot be used again", failure);
      return false;
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = root.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    root.close();
  }
}
