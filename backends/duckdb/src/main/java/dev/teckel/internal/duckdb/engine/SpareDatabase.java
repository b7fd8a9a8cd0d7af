package dev.teckel.internal.duckdb.engine;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The empty database that one run leaves for the next, in a process that takes job after job.
 * Opening one is a third of a small job's work.
 */
final class SpareDatabase {
  /** The system property by which a worker's runner asks for it. */
  static final String WANTED = "teckel.spare-database";

  private static final AtomicReference<@Nullable DuckDbInstance> KEPT = new AtomicReference<>();

  private SpareDatabase() {}

  /** The kept one if it has these limits, or else a new one. */
  static DuckDbInstance takeOrOpen(DuckDbInstance.Limits limits, Path spill) throws SQLException {
    DuckDbInstance kept = KEPT.getAndSet(null);
    if (kept != null) {
      if (kept.limits().equals(limits) && kept.spillTo(spill)) {
        return kept;
      }
      kept.close();
    }
    return new DuckDbInstance(limits, spill);
  }

  /** Keeps a database if one is wanted, and nothing of its run stays in it. */
  static boolean keep(DuckDbInstance database) {
    return Boolean.getBoolean(WANTED) && database.empty() && KEPT.compareAndSet(null, database);
  }
}
