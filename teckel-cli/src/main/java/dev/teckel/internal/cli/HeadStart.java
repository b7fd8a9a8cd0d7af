package dev.teckel.internal.cli;

import dev.teckel.api.Teckel;
import java.lang.reflect.Field;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * Uses a second core to load what a run will need, while the first reads the command line. Whether
 * any of it succeeds changes only how long the run takes.
 */
final class HeadStart implements Runnable {
  private static final String DOCUMENT =
      """
      version: "3.0"
      input: [{name: a, format: csv, path: a}]
      transformation: [{name: b, group: {from: a, by: [c], agg: ["sum(d + 1) as e"]}}]
      output: [{name: b, format: csv, path: b}]
      """;

  private HeadStart() {}

  static void begin() {
    Thread thread = new Thread(new HeadStart(), "teckel-head-start");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    try {
      skipFlightRecorder();
      Teckel.validate(DOCUMENT, Map.of());
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(HeadStart.class).debug("the head start failed", e);
    }
  }

  /**
   * DuckDB's driver 2.0 starts Flight Recorder for an event that Teckel never enables, which takes
   * a fifth of a short run. It has no setting for that, but does it only once.
   */
  private static void skipFlightRecorder() throws ReflectiveOperationException {
    Field done = Class.forName("org.duckdb.DuckDBMemoryMonitor").getDeclaredField("initialized");
    done.setAccessible(true);
    done.setBoolean(null, true);
  }
}
