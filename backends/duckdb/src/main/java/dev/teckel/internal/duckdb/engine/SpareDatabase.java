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

  private record Kept(Map<Object, Object> settings, DuckDBConnection connection) {}

  private static final AtomicReference<@Nullable Kept> KEPT = new AtomicReference<>();

  private SpareDatabase() {}

  /** The kept one, with a new folder to spill to, if its other settings are these. */
  static Optional<DuckDBConnection> take(Properties settings) throws SQLException {
    Kept kept = KEPT.getAndSet(null);
    if (kept == null) {
      return Optional.empty();
    }
    if (!kept.settings().equals(lasting(settings))) {
      kept.connection().close();
      return Optional.empty();
    }
    try (Statement statement = kept.connection().createStatement()) {
      statement.execute(
          "SET GLOBAL " + SPILL + " = " + SqlQuoting.string(settings.getProperty(SPILL)));
    }
    return Optional.of(kept.connection());
  }

  /** Keeps a database whose catalogue and settings no run has changed, unless it holds any data. */
  static boolean keep(DuckDBConnection connection, Properties settings) {
    if (!Boolean.getBoolean(WANTED)) {
      return false;
    }
    try (Statement statement = connection.createStatement();
        ResultSet held =
            statement.executeQuery(
                "SET GLOBAL "
                    + SPILL
                    + " = ''; FROM duckdb_memory() WHERE memory_usage_bytes > 0")) {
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
