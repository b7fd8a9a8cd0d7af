package dev.teckel.internal.connector;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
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

  /** Whether an output that Spark commits has the options that it would have on any backend. */
  public static boolean hasOwnOptions(OutputSource output) {
    return InputFormat.of(output.format()).isPresent()
        || (InputFiles.isConverted(output.format()) && !isBySpark(new OptionValues(output)));
  }

  /** Whether the format is that of a table whose data files Spark can read and write for us. */
  public static boolean isTable(String format) {
    return format.equalsIgnoreCase("delta") || format.equalsIgnoreCase("iceberg");
  }
}
