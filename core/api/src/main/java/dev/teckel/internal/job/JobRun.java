package dev.teckel.internal.job;

import dev.teckel.backend.Backend;
import dev.teckel.backend.RunEnd;
import dev.teckel.internal.runtime.files.SideFiles;
import dev.teckel.internal.runtime.hook.HookRunner;
import dev.teckel.internal.runtime.output.RunIdentity;
import dev.teckel.internal.runtime.report.Notifier;
import dev.teckel.internal.runtime.report.ReportFile;
import dev.teckel.internal.runtime.report.RunJson;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.RunLog;
import dev.teckel.internal.runtime.run.Workers;
import dev.teckel.model.Hooks;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one run of a job: its documents, hooks, pipeline, notifications and report, in that order.
 */
public final class JobRun {
  private final JobSettings settings;
  private final Cancellation cancellation;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile Optional<Backend<?>> working = Optional.empty();
  private volatile Optional<RunResult> result = Optional.empty();
  private Optional<Supplier<String>> reportText = Optional.empty();
  private Optional<ReportFile> report = Optional.empty();
  private Optional<HookRunner> hooks = Optional.empty();
  private @Nullable RunWatcher watcher;

  private Optional<RunIdentity> identity = Optional.empty();

  public JobRun(JobSettings settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
  }

  /** To be called before {@link #run}. */
  public void watch(RunWatcher newWatcher) {
    watcher = newWatcher;
  }

  public RunResult run() {
    if (started.getAndSet(true)) {
      throw new IllegalStateException("a job runs once; build another");
    }
    return Workers.onDeepStack(cancellation, this::runToTheEnd);
  }

  public Optional<RunResult> result() {
    return result;
  }

  /** The JSON report, once the run has ended. */
  public Optional<String> report() {
    return result.flatMap(ended -> reportText).map(Supplier::get);
  }

  public OptionalDouble progress() {
    return working.map(Backend::progress).orElse(OptionalDouble.empty());
  }

  private RunResult runToTheEnd() {
    JobSession session = new JobSession(settings, cancellation);
    Optional<ProfileListener> profiled =
        settings
            .listener()
            .filter(ProfileListener.class::isInstance)
            .map(ProfileListener.class::cast)
            .filter(ProfileListener::wantsProfile);
    profiled.ifPresent(listener -> session.log().profile().want());
    Optional<TeckelException> failure = Optional.empty();
    // The backend is closed before the post-execution hooks, which may want its memory or its
    // files.
    try (session) {
      RunEnd end;
      boolean succeeded = false;
      try {
        try {
          end = execute(session);
        } finally {
          session.release();
        }
        if (watcher != null) {
          watcher.published();
        }
        end.leaveDestinations(hooks.isPresent());
        succeeded = true;
      } finally {
        runHooksAfter(session, succeeded);
      }
      end.forget();
    } catch (Throwable thrown) {
      failure = Optional.of(session.masked(thrown));
    }
    identity.ifPresent(RunIdentity::end);
    RunResult ended = finish(session, failure);
    reportText = Optional.of(() -> RunJson.text(ended, session.pipeline(), session.context()));
    result = Optional.of(ended);
    profiled.ifPresent(
        listener ->
            listener.profile(
                session.log().mask().text(session.log().profile().text(ended.phases()))));
    if (failure.isPresent()) {
      throw failure.get();
    }
    return ended;
  }

  private RunEnd execute(JobSession session) {
    RunLog log = session.log();
    Optional<ReportFile> file = settings.report().map(ReportFile::new);
    file.ifPresent(target -> target.checkWritable(settings.files()));
    report = file;
    JobSession.Prepared prepared = log.measured("loading", session::prepare);
    keepReportFromData(prepared.pipeline());
    if (watcher != null) {
      watcher.starting(prepared.pipeline(), prepared.selection(), session.context());
    }
    runHooksBefore(prepared.pipeline().hooks(), session.context());
    working = Optional.of(prepared.backend());
    identity = Optional.of(RunIdentity.begin(prepared.digest()));
    try {
      return prepared
          .executor()
          .execute(
              prepared.selection(),
              identity.get(),
              settings.rerun().afresh(),
              () -> {
                session.refuseWarnings(TeckelException.Kind.FAILED);
                if (watcher != null) {
                  watcher.publishing();
                }
              });
    } finally {
      working = Optional.empty();
      if (watcher != null) {
        watcher.executed(prepared.assets().surroundings());
      }
    }
  }

  private void keepReportFromData(Pipeline pipeline) {
    Optional<Diagnostic> clash =
        settings.report().flatMap(new SideFiles(pipeline, settings.workspace())::inspectReport);
    if (clash.isPresent()) {
      report = Optional.empty();
      throw TeckelException.invalid(clash.get());
    }
  }

  /** A hook may move inputs or announce outputs, so a dry run leaves all of them out. */
  private void runHooksBefore(Hooks declared, RunContext context) {
    if (declared.preExecution().isEmpty() && declared.postExecution().isEmpty()) {
      return;
    }
    if (context.isDryRun()) {
      String inputs =
          declared.preExecution().isEmpty()
              ? ""
              : ", so an input that one makes must be there already";
      context.report(Diagnostic.note("a dry run runs no hooks" + inputs));
      return;
    }
    cancellation.check();
    HookRunner runner = new HookRunner(context, settings.files().stream().findFirst());
    hooks = Optional.of(runner);
    context.log().timed("hooks", () -> runner.runBefore(declared.preExecution()));
  }

  private void runHooksAfter(JobSession session, boolean succeeded) {
    hooks.ifPresent(
        runner ->
            session
                .log()
                .timed(
                    "hooks",
                    () ->
                        runner.runAfter(
                            session.pipeline().orElseThrow().hooks().postExecution(), succeeded)));
  }

  private RunResult finish(JobSession session, Optional<TeckelException> failure) {
    RunLog log = session.log();
    RunContext context = session.context();
    session
        .pipeline()
        .filter(pipeline -> !context.isDryRun())
        .ifPresent(pipeline -> new Notifier(pipeline, context).send(log.result(failure)));
    report.ifPresent(
        file ->
            file.write(
                RunJson.text(log.result(failure), session.pipeline(), context), context::report));
    return log.result(failure);
  }
}
