package dev.teckel.internal.connector;

import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What Spark cannot read or write on any server, so that {@code validate} tells it as a run does.
 */
public final class SparkRefusals {
  private static final String HELP = "use the duckdb backend";

  private static final String OURS =
      "write it without `bySpark` to a bucket, a shared folder or a database whose driver this machine has";

  private SparkRefusals() {}

  public static void check(InputSource input, RunConnectors connectors) {
    if (Location.of(input) instanceof Location.Pipe || SparkRoutes.isPassedOn(input, connectors)) {
      checkPassedOn(input);
    }
  }

  /** For an input that Spark reads by its own rules. */
  public static void checkPassedOn(InputSource input) {
    checkPlace(input.origin(), input.format(), Location.of(input), input.options());
    requireAsked(input.format(), new OptionValues(input));
  }

  /** A format that Teckel knows goes by Spark's rules only where the asset asks for them. */
  private static void requireAsked(String format, OptionValues options) {
    String why;
    String otherwise;
    if (SparkRoutes.isTable(format)) {
      why = "only the server reaches its table";
      otherwise = "keep the table in a bucket or a shared folder";
    } else if (Location.isDatabase(format)) {
      why = "this machine has no driver for its database";
      otherwise = "pass the driver's jar with `--plugin`";
    } else if (InputFiles.isConverted(format) || InputFormat.named(format).isPresent()) {
      why = "this machine has no connector for it";
      otherwise = "add the module `teckel-" + format.toLowerCase(Locale.ROOT) + "`";
    } else {
      return;
    }
    if (!SparkRoutes.isBySpark(options)) {
      throw options.unsupported(
          "would go by Spark's own rules for " + format + ", since " + why,
          "set its option `bySpark: true` to accept those, or " + otherwise);
    }
  }

  public static void check(OutputSource output, RunConnectors connectors) {
    Origin origin = output.origin();
    if (OutputFormat.isWorkbook(output) && connectors.formats().writesFiles(output.format())) {
      throw refusal(origin, "is a workbook, which Spark does not write", HELP);
    }
    if (Location.of(output) instanceof Location.Pipe
        || SparkRoutes.isPassedOn(output, connectors)) {
      checkPassedOn(output);
    }
  }

  /** For an output that Spark writes by its own rules. */
  public static void checkPassedOn(OutputSource output) {
    Origin origin = output.origin();
    checkPlace(origin, output.format(), Location.of(output), output.options());
    if (IncrementOptions.refreshes(output)) {
      throw refusal(origin, "is incremental, and Spark's own writer keeps no state", OURS);
    }
    if (SparkRoutes.hasOwnOptions(output)) {
      checkOnServer(origin, WriteOptions.of(output));
      return;
    }
    OptionValues options = new OptionValues(output);
    requireAsked(output.format(), options);
    if (!options.given(List.of(TableChange.UPSERT_KEYS)).isEmpty()) {
      throw refusal(origin, "has `upsertKeys`, and Spark would only append", OURS);
    }
    List<String> partial =
        options.given(
            Location.isDatabase(output.format()) || InputFiles.isConverted(output.format())
                ? List.of(TableChange.DELETE_WHEN, TableChange.REPLACE_WHERE)
                : List.of(TableChange.DELETE_WHEN));
    if (!partial.isEmpty()) {
      throw refusal(origin, "has `" + partial.get(0) + "`, which Spark would pass over", OURS);
    }
  }

  private static void checkOnServer(Origin origin, WriteOptions own) {
    if (!own.isFolder()) {
      throw refusal(
          origin,
          "is one file, which Spark cannot write where it does not share this machine's files",
          "give the path of a folder, or " + HELP);
    }
    if (own.replaceWhere().isPresent()) {
      throw refusal(
          origin,
          "has `replaceWhere`, and Spark would replace the whole folder",
          "use `partitionOverwriteMode: dynamic`, or the duckdb backend");
    }
    if (own.spreadsheet().bom()) {
      throw refusal(origin, "has `bom`, which Spark's server does not write", HELP);
    }
  }

  /** Spark would pass some of these over, and then go to another server than was meant. */
  private static void checkPlace(
      Origin origin, String format, Location location, Map<String, String> options) {
    if (location instanceof Location.Pipe) {
      throw Pipes.refusal(origin, "Spark's server has no part in this process's streams");
    }
    if (location.isDatabase() && !Location.isDatabase(format)) {
      throw Problems.failed(
          origin,
          ErrorCode.UNSUPPORTED,
          "has a catalogue as its path, and Spark knows only those of its own configuration",
          "remove `bySpark`, or give the table's folder as the `path`");
    }
    for (String name : options.keySet()) {
      if (location instanceof Location.InBucket
          && OptionValues.isOfStore(name)
          && !OptionValues.isOfFileSystem(name)) {
        throw Problems.failed(
            origin,
            ErrorCode.UNSUPPORTED,
            "sets `" + name + "`, which Spark does not know",
            "write `fs.s3a.endpoint` and `fs.s3a.endpoint.region`, which every backend takes");
      }
    }
  }

  private static TeckelException refusal(Origin origin, String predicate, String help) {
    return OutputProblems.failed(origin, ErrorCode.UNSUPPORTED, predicate, help);
  }
}
