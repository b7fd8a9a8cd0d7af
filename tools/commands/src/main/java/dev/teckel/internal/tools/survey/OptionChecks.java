package dev.teckel.internal.tools.survey;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.SparkRefusals;
import dev.teckel.internal.connector.SparkRoutes;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.runtime.files.FileOptions;
import dev.teckel.internal.runtime.http.WebResource;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.List;

/** Has each input's and output's own connector check its options, which reaches no server. */
final class OptionChecks {
  private final RunConnectors connectors;
  private final List<Diagnostic> errors = new ArrayList<>();

  private OptionChecks(RunConnectors connectors) {
    this.connectors = connectors;
  }

  /** What a run on this backend would refuse. A cluster or a worker judges its own formats. */
  static List<Diagnostic> of(Pipeline pipeline, String backend, RunContext context) {
    boolean here = FileOptions.runsHere(backend);
    boolean spark = backend.equals("spark");
    try (RunConnectors connectors = RunConnectors.of(context)) {
      connectors.formats().declare(pipeline.config().components());
      OptionChecks checks = new OptionChecks(connectors);
      for (InputSource input : pipeline.inputs()) {
        if (isOurs(input.format(), Location.of(input), here)
            || (spark && !SparkRoutes.isPassedOn(input, connectors))
            || (here && OptionValues.isOnTheWeb(input.path()))) {
          checks.collect(() -> checks.check(input));
        }
      }
      for (OutputSource output : FileOptions.written(pipeline)) {
        if (isOurs(output.format(), Location.of(output), here)
            || (spark && SparkRoutes.isOurs(output, connectors))) {
          checks.collect(() -> checks.check(output));
        }
      }
      if (spark) {
        pipeline
            .inputs()
            .forEach(input -> checks.collect(() -> SparkRefusals.check(input, connectors)));
        FileOptions.written(pipeline)
            .forEach(output -> checks.collect(() -> SparkRefusals.check(output, connectors)));
      }
      return checks.errors;
    }
  }

  private static boolean isOurs(String format, Location location, boolean here) {
    return here
        ? !(location instanceof Location.Remote)
        : location.isLocal() && InputFormat.of(format).isPresent();
  }

  private void check(InputSource input) {
    if (connectors.formats().readsFiles(input.format())) {
      ReadOptions.of(input);
      if (OptionValues.isOnTheWeb(input.path())) {
        WebResource.check(input);
      } else if (!(Location.of(input) instanceof Location.Remote)) {
        checkStore(input.origin(), input.path(), new OptionValues(input));
      }
    } else {
      connectors.formats().source(input);
    }
  }

  private void check(OutputSource output) {
    if (connectors.formats().writesFiles(output.format())) {
      WriteOptions.of(output);
      checkStore(output.origin(), output.path(), new OptionValues(output));
    } else {
      connectors.formats().sink(output).ifPresent(sink -> sink.abort());
    }
  }

  private void checkStore(Origin origin, String path, OptionValues options) {
    connectors
        .objectPath(origin, path)
        .ifPresent(place -> Bucket.of(connectors, origin, place, options));
  }

  private void collect(Runnable check) {
    try {
      check.run();
    } catch (TeckelException refused) {
      if (isMistake(refused)) {
        errors.addAll(refused.diagnostics());
      }
    }
  }

  /** Whether the document is to blame. A run may have a jar that this machine lacks. */
  static boolean isMistake(TeckelException refused) {
    Diagnostic first = refused.diagnostics().get(0);
    ErrorCode code = first.code().orElse(ErrorCode.BACKEND);
    return (refused.kind() == TeckelException.Kind.INVALID || code == ErrorCode.UNSUPPORTED)
        && code != ErrorCode.UNKNOWN_COMPONENT
        && Fact.MISSING_JAR.of(first).isEmpty();
  }
}
