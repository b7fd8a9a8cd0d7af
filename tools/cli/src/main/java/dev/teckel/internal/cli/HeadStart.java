package dev.teckel.internal.cli;

import dev.teckel.model.Config;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.DecimalType;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.slf4j.LoggerFactory;

/**
 * Uses a second core for one-time work of the JVM that a run will need, while the first reads the
 * command line. Whether any of it succeeds changes only how long the run takes.
 */
final class HeadStart implements Runnable {
  private HeadStart() {}

  static void begin() {
    Thread thread = new Thread(new HeadStart(), "teckel-head-start");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    skipFlightRecorder();
    linkRecordMethods();
  }

  /**
   * DuckDB's driver 2.0 starts Flight Recorder for an event that Teckel never enables, which takes
   * a fifth of a short run. It has no setting for that, but does it only once.
   */
  private static void skipFlightRecorder() {
    try {
      Field done = Class.forName("org.duckdb.DuckDBMemoryMonitor").getDeclaredField("initialized");
      done.setAccessible(true);
      done.setBoolean(null, true);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(HeadStart.class).debug("Flight Recorder could not be skipped", e);
    }
  }

  /**
   * The first {@code equals} and {@code hashCode} of records make the JVM generate dozens of
   * classes, which no archive holds and later records share.
   */
  @SuppressWarnings("ModifiedButNotUsed")
  private static void linkRecordMethods() {
    Set<Object> records = new HashSet<>();
    for (int twice = 0; twice < 2; twice++) {
      records.add(new Config.Cache(OptionalInt.empty(), Optional.empty()));
      records.add(
          new OutputSource(
              new Origin("", Span.NONE), "", "", WriteMode.ERROR, Map.of(), AssetMetadata.NONE));
      records.add(new DecimalType(1, 0));
    }
  }
}
