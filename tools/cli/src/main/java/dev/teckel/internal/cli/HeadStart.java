package dev.teckel.internal.cli;

import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.parser.substitution.Variables;
import dev.teckel.internal.parser.yaml.SourceFile;
import dev.teckel.internal.parser.yaml.YamlLoader;
import java.util.List;

/**
 * Uses a second core for one-time work of the JVM that a run will need, while the first reads the
 * command line. Whether any of it succeeds changes only how long the run takes.
 */
final class HeadStart implements Runnable {
  private HeadStart() {}

  static void begin() {
    // DuckDB's driver 2.0 starts Flight Recorder for an event that Teckel never enables, unless the
    // JVM seems to lack it. A recording that `-XX:StartFlightRecording` has begun goes on.
    System.setProperty("jfr.unsupported.vm", "true");
    Daemons.start("head-start", new HeadStart());
  }

  @Override
  public void run() {
    // Opens every jar, as the search for a backend must.
    ClassLoader.getSystemResource("absent");
    // Loads the classes that read YAML.
    YamlLoader.load(new SourceFile("", "a: [{b: \"${C}\"}]"), error -> {})
        .ifPresent(tree -> Variables.namedIn(List.of(tree)));
  }
}
