package dev.teckel.internal.runtime.run;

import dev.teckel.backend.Backend;
import dev.teckel.internal.runtime.output.OutputGroup;
import dev.teckel.internal.runtime.output.OutputHost;
import dev.teckel.internal.runtime.output.RunEnd;
import dev.teckel.internal.runtime.output.RunIdentity;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Stages a group of outputs side by side, publishes them together, and logs what became of them.
 */
public final class Publisher<F> implements AutoCloseable {
  private final Backend<F> backend;
  private final RunContext context;
  private final OutputGroup<F> outputs;
  private final List<OutputSource> wanted;

  /** Checks the outputs' options, paths and modes, and writes nothing. */
  public Publisher(
      Backend<F> backend,
      RunContext context,
      List<OutputSource> destinations,
      List<InputSource> inputs,
      Optional<RunIdentity> run) {
    this.backend = backend;
    this.context = context;
    outputs = OutputHost.of(backend, context).open(destinations, inputs, run);
    wanted = destinations.stream().filter(output -> !outputs.isSkipped(output)).toList();
  }

  /** The outputs for which {@code mode: ignore} has not found a destination already. */
  public List<OutputSource> wanted() {
    return wanted;
  }

  public void stage(Function<OutputSource, F> frames) {
    context
        .workers()
        .forEach(
            wanted,
            output ->
                Failures.blaming(
                    backend,
                    output.origin(),
                    () ->
                        context
                            .log()
                            .profile()
                            .waitingFor(
                                output.name(),
                                "write",
                                () -> {
                                  outputs.stage(output, frames.apply(output));
                                  return output;
                                })));
  }

  /** As {@link OutputGroup#finish}. */
  public RunEnd finish() {
    return outputs.finish();
  }

  /** Publishes the pipeline's own outputs. */
  public void publish() {
    try {
      log(outputs.publish(), false);
    } catch (RuntimeException failure) {
      if (outputs.isCommitted()) {
        context.log().publication(RunResult.Publication.INTERRUPTED);
      }
      throw failure;
    }
    if (!context.isDryRun() && !wanted.isEmpty()) {
      context.log().publication(RunResult.Publication.COMPLETE);
    }
  }

  /** Publishes files of rejected rows. */
  public void publishRejects() {
    log(outputs.publish(), true);
  }

  private void log(List<OutputGroup.Written> published, boolean rejects) {
    OutputResult.Status done =
        context.isDryRun() ? OutputResult.Status.DISCARDED : OutputResult.Status.PUBLISHED;
    for (OutputGroup.Written written : published) {
      OutputSource output = written.output();
      context
          .log()
          .output(
              new OutputResult(
                  output.name(),
                  output.format(),
                  written.path(),
                  written.skipped() ? OutputResult.Status.SKIPPED : done,
                  written.rows(),
                  rejects));
    }
  }

  @Override
  public void close() {
    outputs.close();
  }
}
