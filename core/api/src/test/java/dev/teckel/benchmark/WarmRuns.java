package dev.teckel.benchmark;

import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import java.nio.file.Path;
import java.util.Map;

/**
 * For testing/benchmarks/startup: runs a pipeline many times in one JVM, and prints each run's
 * seconds.
 */
public final class WarmRuns {
  private WarmRuns() {}

  /** Takes the pipeline, its data folder, a folder for outputs, and the number of runs. */
  public static void main(String[] arguments) {
    for (int run = 0; run < Integer.parseInt(arguments[3]); run++) {
      long start = System.nanoTime();
      Teckel.job()
          .file(Path.of(arguments[0]))
          .variables(Map.of("DATA", arguments[1], "OUT", arguments[2] + "/" + run))
          .listener(new RunListener() {})
          .build()
          .run();
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}
