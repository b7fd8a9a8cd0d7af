package dev.teckel.internal.spark.session;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.Location;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds out whether the server can write a format, before anything is committed. */
public final class Connectors {
  private Connectors() {}

  /**
   * Asks for a reader that lacks what it needs to reach any data. Spark looks the format and a
   * database's driver up first, so any other complaint means that it has them.
   *
   * @param options a map that ignores case
   */
  public static void require(
      RunSession session, Origin origin, String format, Map<String, String> options) {
    Map<String, String> incomplete = new HashMap<>();
    if (Location.isDatabase(format)) {
      incomplete.putAll(Map.of("dbtable", "none", "partitionColumn", "without_bounds"));
      for (String option : new String[] {"url", "driver"}) {
        Optional.ofNullable(options.get(option)).ifPresent(value -> incomplete.put(option, value));
      }
    }
    try {
      session.call(spark -> spark.read().format(format).options(incomplete).load().schema());
    } catch (Exception failure) {
      if (SparkErrors.lacksConnector(failure) || SparkErrors.isUnanswered(failure)) {
        throw session.explain(failure, Optional.of(origin));
      }
    }
  }
}
