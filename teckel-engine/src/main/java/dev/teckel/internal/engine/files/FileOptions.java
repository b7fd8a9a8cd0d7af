package dev.teckel.internal.engine.files;

import dev.teckel.internal.engine.dag.CheckSet;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.internal.io.read.InputFormat;
import dev.teckel.internal.io.read.ReadOptions;
import dev.teckel.internal.io.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.rows.Assertion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Checks the options of files with the rest of a document, so that a wrong one is found before a
 * hook runs.
 */
public final class FileOptions {
  private FileOptions() {}

  /** The values that are wrong, and the options that are unknown. */
  public static List<Diagnostic> inspect(Pipeline pipeline) {
    List<Diagnostic> found = new ArrayList<>();
    for (InputSource input : pipeline.inputs()) {
      InputFormat.of(input.format())
          .ifPresent(format -> collect(() -> ReadOptions.of(input, format, found::add), found));
    }
    for (OutputSource output : written(pipeline)) {
      // Spark takes more options for the other formats, and the backend is not known yet.
      if (!InputFiles.isConverted(output.format())) {
        collect(() -> WriteOptions.of(output, found::add), found);
      }
    }
    return found;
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
