package dev.teckel.internal.tools;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Opens the jobs of one command, which write nothing, and cancels them. */
public final class ToolContext {
  private final Supplier<JobBuilder> settings;
  private final Cancellation cancellation;

  /**
   * @param settings gives what the command line says, anew for each job
   * @param cancellation stops the open job, and refuses later ones
   */
  public ToolContext(Supplier<JobBuilder> settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
  }

  /** A context whose jobs have further settings, and that is cancelled with this one. */
  public ToolContext with(UnaryOperator<JobBuilder> adjust) {
    return new ToolContext(() -> adjust.apply(settings.get()), cancellation);
  }

  /** Does work on the command line's pipeline. */
  public <T> T open(Consumer<Diagnostic> diagnostics, Function<JobSession, T> work) {
    return open(UnaryOperator.identity(), diagnostics, work);
  }

  /** Does work on a job that has further settings. Warnings and notes go to {@code diagnostics}. */
  public <T> T open(
      UnaryOperator<JobBuilder> adjust,
      Consumer<Diagnostic> diagnostics,
      Function<JobSession, T> work) {
    cancellation.check();
    Job job =
        adjust
            .apply(settings.get())
            .dryRun(true)
            .listener(
                new RunListener() {
                  @Override
                  public void diagnostic(Diagnostic diagnostic) {
                    diagnostics.accept(diagnostic);
                  }
                })
            .build();
    try (Cancellation.Registration stopping = cancellation.onStop(job::cancel)) {
      T result = job.unwrap(JobViews.class).within(work);
      cancellation.check();
      return result;
    } catch (TeckelException failure) {
      throw cancellation.reasonOr(failure);
    }
  }

  public Cancellation cancellation() {
    return cancellation;
  }
}
