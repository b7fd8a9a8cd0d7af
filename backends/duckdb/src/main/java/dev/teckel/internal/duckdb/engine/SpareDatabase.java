package dev.teckel.internal.duckdb.engine;

import dev.teckel.internal.duckdb.sql.SqlQuoting;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * The empty database that one run leaves for the next, in a process that takes job after job.
 * Opening one is a third of a small job's work.
 */
final class SpareDatabase {
  /** The system property by which a worker's runner asks for it. */
  static final String WANTED = "teckel.spare-database";

  private static final String SPILL = "temp_directory";

  /** Turning the cache of files off clears it. The folder cannot be left once it has been used. */
  private static final String EMPTY =
      "SET GLOBAL enable_external_file_cache = false; SET GLOBAL enable_external_file_cache = true;"
          + " SET GLOBAL "
          + SPILL
          + " = ''; ";

  private record Kept(Map<Object, Object> settings, DuckDBConnection connection) {}

  private static final AtomicReference<@Nullable Kept> KEPT = new AtomicReference<>();

  private SpareDatabase() {}

  /** The kept one, with a new folder to spill to, if its other settings are these. */
  static Optional<DuckDBConnection> take(Properties settings) throws SQLException {
    Kept kept = KEPT.getAndSet(null);
    if (kept == null) {
      return Optional.empty();
    }
    boolean taken = false;
    try (Statement statement = kept.connection().createStatement()) {
      if (kept.settings().equals(lasting(settings))) {
        statement.execute(
            "SET GLOBAL " + SPILL + " = " + SqlQuoting.string(settings.getProperty(SPILL)));
        taken = true;
      }
    } finally {
      if (!taken) {
        kept.connection().close();
      }
    }
    return taken ? Optional.of(kept.connection()) : Optional.empty();
  }

  /** Keeps a database whose catalogue and settings no run has changed, unless it holds any data. */
  static boolean keep(DuckDBConnection connection, Properties settings) {
    if (!Boolean.getBoolean(WANTED)) {
      return false;
    }
    try (Statement statement = connection.createStatement();
        ResultSet held =
            statement.executeQuery(EMPTY + "FROM duckdb_memory() WHERE memory_usage_bytes > 0")) {
      return !held.next() && KEPT.compareAndSet(null, new Kept(lasting(settings), connection));
    } catch (SQLException hasSpilled) {
      return false;
    }
  }

  private static Map<Object, Object> lasting(Properties settings) {
    Map<Object, Object> lasting = new HashMap<>(settings);
    lasting.remove(SPILL);
    return lasting;
  }
}
