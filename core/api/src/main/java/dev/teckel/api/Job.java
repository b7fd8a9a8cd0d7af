package dev.teckel.api;

import dev.teckel.internal.job.JobRun;
import dev.teckel.internal.job.JobSettings;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Documents and settings, ready to be run, validated or explained. Each of these reads the
 * documents anew. A job runs once; other threads may watch and cancel it.
 */
public final class Job {
  private final Cancellation cancellation = new Cancellation();
  private final JobRun run;
  private final JobViews views;

  Job(JobSettings settings) {
    run = new JobRun(settings, cancellation);
    views = new JobViews(settings, cancellation);
  }

  /**
   * Runs the pipeline, and returns when its hooks and notifications are done too. Interrupting the
   * calling thread cancels the run.
   *
   * @throws TeckelException if the run fails; {@link #result()} then tells how far it got
   */
  public RunResult run() {
    return run.run();
  }

  /** How the run ended, whether or not it succeeded; empty until then. */
  public Optional<RunResult> result() {
    return run.result();
  }

  /** Checks the documents, without opening an input or running a hook, and gives the warnings. */
  public List<Diagnostic> validate() {
    return views.validate();
  }

  /** Shows the pipeline's graph. Needs no backend, no data and no secret. */
  public String explain(ExplainFormat format) {
    return views.explain(format);
  }

  /**
   * Opens the inputs, and shows what the engine would be sent for each output. Runs no hook or
   * check, and makes no HTTP call.
   */
  public String explainSql() {
    return views.explainSql();
  }

  /**
   * As {@link #explainSql}, but shows the compiled program, checks included. The text is for
   * people, and may change in any release.
   */
  public String explainPlan() {
    return views.explainPlan();
  }

  /**
   * A part of this job that is not public, as JDBC's {@code unwrap} gives one. It is for Teckel's
   * own commands, and the parts may change in any release.
   *
   * @throws ClassCastException if it has no such part
   */
  public <T> T unwrap(Class<T> part) {
    return part.cast(part.isInstance(run) ? run : views);
  }

  /** How far the running queries are, from 0 to 1, if the backend can tell. Does not block. */
  public OptionalDouble progress() {
    return run.progress();
  }

  /**
   * Asks the run to stop, and returns at once. It then fails with {@code E-X-CANCELLED}, unless it
   * has begun to publish.
   */
  public void cancel() {
    cancellation.request();
  }
}
