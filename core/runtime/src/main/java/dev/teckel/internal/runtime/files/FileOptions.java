package dev.teckel.internal.runtime.files;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.SparkOptions;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.parser.read.FormatFields;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.model.Config;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks the options of files with the rest of a document, so that a wrong one is found before a
 * hook runs.
 */
public final class FileOptions {
  private static final Set<String> WITH_CONNECTORS = Set.of("duckdb", "datafusion", "polars");

  private FileOptions() {}

  /**
   * The values that are wrong, and the options that are unknown.
   *
   * @param backend its name, which tells whether tables and URIs are read here or by a cluster
   */
  public static List<Diagnostic> inspect(Pipeline pipeline, String backend) {
    boolean here = runsHere(backend);
    List<Diagnostic> found = new ArrayList<>();
    pipeline.inputs().stream()
        .filter(input -> !isReplaced(pipeline, Config.Role.READER, input.format()))
        .forEach(input -> collect(() -> check(input, here), found));
    written(pipeline).stream()
        .filter(output -> !isReplaced(pipeline, Config.Role.WRITER, output.format()))
        .forEach(output -> collect(() -> check(output, here), found));
    for (Source step : pipeline.transformations()) {
      if (step instanceof Parse parse) {
        collect(() -> check(parse), found);
      }
    }
    pipeline.streamingInputs().forEach(input -> collect(() -> check(input), found));
    pipeline.streamingOutputs().forEach(output -> collect(() -> check(output), found));
    return found;
  }

  /** Whether the document has a component of its own for Excel or XML, which judges the options. */
  private static boolean isReplaced(Pipeline pipeline, Config.Role role, String format) {
    return InputFormat.named(format).filter(InputFormat::hasConnector).isPresent()
        && pipeline.config().components().stream()
            .anyMatch(own -> own.role() == role && own.name().equalsIgnoreCase(format));
  }

  /** Whether a backend's tables and URIs are read and written by this process. */
  public static boolean runsHere(String backend) {
    return WITH_CONNECTORS.contains(backend);
  }

  private static void check(InputSource input, boolean here) {
    Optional<InputFormat> format = InputFormat.named(input.format());
    if (format.isPresent() && (here || Location.of(input.path()).isLocal())) {
      ReadOptions.of(input, format.get());
    } else if (here && InputFiles.isConverted(input.format())) {
      ReadOptions.of(input, InputFormat.PARQUET);
    } else {
      checkNames(
          new OptionValues(input).allowing(List.of("schema", "ifMissing", "missingColumns")),
          input.format(),
          here);
    }
  }

  private static void check(OutputSource output, boolean here) {
    if (InputFormat.of(output.format()).isPresent()
        || OutputFormat.isWorkbook(output)
        || (here && InputFiles.isConverted(output.format()))) {
      WriteOptions.of(output);
    } else {
      OptionValues values = new OptionValues(output);
      checkNames(
          values.allowing(TableChange.OPTIONS.stream().map(FormatOption::name).toList()),
          output.format(),
          here);
    }
  }

  private static void check(StreamingInput input) {
    OptionValues values =
        new OptionValues(input).allowing(SparkOptions.OF_STREAMS).allowing(List.of("schema"));
    if (InputFormat.of(input.format()).isPresent()) {
      values.refuseUnknown();
    } else {
      values.refuseMisspelt();
    }
  }

  private static void check(StreamingOutput output) {
    check(asBatch(output, output.path().orElse("")), false);
  }

  /** What each batch of a stream writes. */
  public static OutputSource asBatch(StreamingOutput output, String path) {
    return new OutputSource(
        output.origin(),
        output.format(),
        path,
        WriteMode.APPEND,
        output.options(),
        AssetMetadata.NONE);
  }

  private static void check(Parse step) {
    OptionValues values =
        new OptionValues(step).allowing(List.of("dateFormat", "timestampFormat", "multiLine"));
    if (step.format() == Parse.Format.CSV) {
      values.allowing(List.of("sep", "delimiter", "quote", "escape", "nullValue", "header"));
    }
    if (!values.text("mode").orElse("PERMISSIVE").equalsIgnoreCase("PERMISSIVE")) {
      throw values.invalid(
          "sets `mode`, but `parse` always gives NULL for what does not fit",
          "remove it, and check the new columns with an `assertion`");
    }
    try {
      values.refuseUnread();
    } catch (TeckelException refused) {
      // No backend is given these options, so the document is wrong for all.
      throw new TeckelException(TeckelException.Kind.INVALID, refused.diagnostics(), null);
    }
  }

  /** The values are for a connector to check, or for whatever gets them unread. */
  private static void checkNames(OptionValues values, String format, boolean here) {
    if (here && format.equals("delta")) {
      values.refuseUnknown();
    } else if (FormatFields.STANDARD.contains(format)) {
      values.refuseMisspelt();
    }
  }

  /** The outputs, and the files of rejected rows. */
  public static List<OutputSource> written(Pipeline pipeline) {
    Stream<CheckSet> assertions =
        pipeline.transformations().stream()
            .filter(Assertion.class::isInstance)
            .map(step -> CheckSet.of((Assertion) step));
    Stream<CheckSet> checks =
        Stream.concat(assertions, pipeline.quality().stream().map(CheckSet::of));
    return Stream.concat(
            pipeline.outputs().stream(), checks.flatMap(set -> set.rejectsOutput().stream()))
        .toList();
  }

  private static void collect(Runnable reading, List<Diagnostic> found) {
    try {
      reading.run();
    } catch (TeckelException refused) {
      // What is only unsupported is valid in a document, and is refused when it is run.
      if (refused.kind() == TeckelException.Kind.INVALID) {
        found.addAll(refused.diagnostics());
      }
    }
  }
}
