package dev.teckel.internal.connector;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.Location;

/** Tells the inputs and outputs that Teckel's own rules hold for on Spark, without a server. */
public final class SparkRoutes {
  private SparkRoutes() {}

  /** Whether the asset asks for Spark's own reader or writer. */
  public static boolean isBySpark(OptionValues options) {
    return options.flag(OptionValues.BY_SPARK).orElse(false);
  }

  /** Whether Spark's own reader takes it, whatever files the server shares. */
  public static boolean isPassedOn(InputSource input, RunConnectors run) {
    return isBySpark(new OptionValues(input))
        || (isTable(input.format())
            ? Location.of(input) instanceof Location.Remote
            : !run.formats().hasReader(input));
  }

  /** Whether Spark's own writer takes it, whatever files the server shares. */
  public static boolean isPassedOn(OutputSource output, RunConnectors run) {
    return isBySpark(new OptionValues(output))
        || (isOfFiles(output, run) && Location.of(output) instanceof Location.Remote)
        || !(isTable(output.format()) || run.formats().hasWriter(output));
  }

  /** Whether it is written as on any backend, whatever files the server shares. */
  public static boolean isOurs(OutputSource output, RunConnectors run) {
    return !isPassedOn(output, run) && !(isOfFiles(output, run) && Location.of(output).isLocal());
  }

  private static boolean isOfFiles(OutputSource output, RunConnectors run) {
    return isTable(output.format()) || run.formats().writesFiles(output.format());
  }

  /** Says so if an asset goes by Spark's rules only because this machine lacks a jar. */
  public static void noteLack(
      Origin origin, String format, OptionValues options, RunConnectors run) {
    boolean database = Location.isDatabase(format);
    if (!isBySpark(options) && (database || InputFiles.isConverted(format))) {
      run.report(
          Diagnostic.note(
                  "asset `"
                      + origin.asset()
                      + "` goes by Spark's own rules, as this machine has no "
                      + (database ? "driver for its database" : "connector for " + format))
              .at(origin)
              .withHelp("add the jar to have Teckel's rules, or set `bySpark: true`"));
    }
  }

  /** Whether the format is that of a table whose data files Spark can read and write for us. */
  public static boolean isTable(String format) {
    return format.equalsIgnoreCase("delta") || format.equalsIgnoreCase("iceberg");
  }
}
