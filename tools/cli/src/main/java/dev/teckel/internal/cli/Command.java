package dev.teckel.internal.cli;

import dev.teckel.api.ExplainFormat;
import dev.teckel.api.Job;
import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.CommandCall;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.OptionParsers;
import dev.teckel.internal.cli.args.Usage;
import dev.teckel.internal.cli.log.CommandLog;
import dev.teckel.internal.cli.screen.ProgressBar;
import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.cli.screen.Summary;
import dev.teckel.internal.job.JobRun;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.tools.lineage.RunRecorder;
import dev.teckel.internal.tools.schema.DocumentSchema;
import dev.teckel.internal.worker.Worker;
import dev.teckel.internal.worker.WorkerSettings;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;

/** One call of {@code teckel}. It prints what went wrong, and never throws. */
public final class Command {
  static final int SUCCEEDED = 0;
  static final int FAILED = 1;
  static final int INVALID = 2;

  private final CommandCall invocation;
  private final Screen screen;

  private final Cancellation cancellation = new Cancellation();
  private volatile boolean working;
  private volatile Duration grace = Duration.ZERO;

  public Command(CommandCall invocation) {
    this.invocation = invocation;
    this.screen = new Screen(invocation.out(), invocation.err());
  }

  /** Carries the call out, and gives the exit status. */
  public int run() {
    try {
      return dispatch(Arguments.parse(invocation));
    } catch (CommandLine.ParameterException e) {
      screen.problem(Usage.complaint(e));
      return INVALID;
    } catch (RuntimeException | Error e) {
      return fail(e);
    }
  }

  /**
   * Asks the work to stop, from any thread. Tells whether there is any, which is then worth waiting
   * for.
   */
  public boolean cancel() {
    cancellation.request();
    return working;
  }

  /** For work that stops when it is asked to, and so is waited for from now on. */
  private Cancellation stoppable() {
    working = true;
    return cancellation;
  }

  /** How long work may go on after {@link #cancel}, before it is itself cancelled. */
  Duration grace() {
    return grace;
  }

  private int dispatch(Arguments arguments) {
    Optional<String> help = arguments.help();
    if (help.isPresent()) {
      return print(help.get());
    }
    return switch (arguments.verb()) {
      case RUN ->
          Jobs.isProject(arguments)
              ? runProject(arguments)
              : arguments.has(Option.EACH)
                  ? runEach(arguments)
                  : runOne(job(arguments), arguments.files().get(0), arguments);
      case VALIDATE -> tools(arguments).validate();
      case PREVIEW -> tools(arguments).preview();
      case DIFF -> tools(arguments).diff();
      case INSPECT -> tools(arguments).inspect();
      case INIT -> tools(arguments).init();
      case EXPLAIN ->
          Jobs.isProject(arguments)
              ? tools(arguments).explainProject()
              : explain(job(arguments), arguments);
      case STATE -> tools(arguments).state();
      case TEST -> tools(arguments).test();
      case LINEAGE -> tools(arguments).lineage();
      case DOCS -> tools(arguments).docs();
      case VACUUM -> tools(arguments).vacuum();
      case LSP -> LspCommand.run(arguments);
      case SCHEMA -> print(DocumentSchema.json());
      case COMPLETION -> print(Completion.script(arguments));
      case BACKENDS -> backends(arguments);
      case SERVE -> serve(arguments);
    };
  }

  private int print(String text) {
    screen.result(text);
    return SUCCEEDED;
  }

  private Job job(Arguments arguments) {
    setVerbosity(arguments);
    return Jobs.withStandardInput(arguments).listener(screen).build();
  }

  private Tools tools(Arguments arguments) {
    setVerbosity(arguments);
    return new Tools(arguments, screen, stoppable());
  }

  private void setVerbosity(Arguments arguments) {
    screen.setQuiet(arguments.has(Option.QUIET));
    if (arguments.has(Option.VERBOSE)) {
      CommandLog.sendTo(screen::problem);
    }
  }

  private int backends(Arguments arguments) {
    new Backends(arguments).run(screen, this::stoppable);
    return SUCCEEDED;
  }

  private int serve(Arguments arguments) {
    WorkerSettings settings = ServeSettings.of(arguments);
    CommandLog.sendWorkerLogTo(screen::problem, arguments.has(Option.SERVE_VERBOSE));
    CompletableFuture<Boolean> stopping = new CompletableFuture<>();
    grace = settings.bounds().grace();
    stoppable().onStop(() -> stopping.complete(true));
    Worker worker = Worker.starter().start(settings);
    screen.result("listening on " + worker.address());
    stopping.join();
    worker.stop();
    return SUCCEEDED;
  }

  private int runEach(Arguments arguments) {
    setVerbosity(arguments);
    return new Backfill(arguments, screen, stoppable())
        .run(job -> runOne(job, arguments.files().get(0), arguments));
  }

  private int runProject(Arguments arguments) {
    setVerbosity(arguments);
    return new ProjectRun(arguments, screen, stoppable())
        .run((job, document) -> runOne(job, document, arguments));
  }

  private int runOne(Job job, String document, Arguments arguments) {
    return arguments.has(Option.OPENLINEAGE) && !arguments.has(Option.DRY_RUN)
        ? runWithLineage(job, document, arguments)
        : run(job, arguments);
  }

  private int runWithLineage(Job job, String document, Arguments arguments) {
    RunRecorder recorder = OpenLineageTarget.open(document, arguments, screen);
    job.unwrap(JobRun.class).watch(recorder);
    int status = run(job, arguments);
    job.result().ifPresent(recorder::ended);
    return status;
  }

  private int run(Job job, Arguments arguments) {

    screen.setProfiles(arguments.has(Option.PROFILE));
    boolean dryRun = arguments.has(Option.DRY_RUN);
    Optional<ProgressBar> bar =
        invocation.terminal() && !arguments.has(Option.QUIET)
            ? Optional.of(new ProgressBar(job, screen))
            : Optional.empty();
    RunResult result;
    try {
      try (Cancellation.Registration stopping = stoppable().onStop(job::cancel)) {
        result = job.run();
      } finally {
        bar.ifPresent(ProgressBar::stop);
      }
    } catch (RuntimeException | Error e) {
      int status = fail(e);
      job.result().ifPresent(failed -> Summary.outputs(failed, false).forEach(screen::progress));
      screen.problem(
          Summary.failure(
              job.result().map(RunResult::publication).orElse(RunResult.Publication.NOTHING)));
      return status;
    }
    Summary.outputs(result, dryRun).forEach(screen::progress);
    screen.progress(Summary.success(result, dryRun));
    return SUCCEEDED;
  }

  private int explain(Job job, Arguments arguments) {
    if (arguments.has(Option.SQL) || arguments.has(Option.PLAN)) {
      return print(arguments.has(Option.SQL) ? job.explainSql() : job.explainPlan());
    }
    ExplainFormat format =
        arguments.value(Option.FORMAT, OptionParsers::format).orElse(ExplainFormat.TEXT);
    return print(
        job.explain(format)
            + (format == ExplainFormat.TEXT ? job.unwrap(JobViews.class).explainIncrements() : ""));
  }

  static int status(TeckelException.Kind kind) {
    return kind == TeckelException.Kind.INVALID ? INVALID : FAILED;
  }

  private int fail(Throwable failure) {
    if (failure instanceof TeckelException known) {
      known.diagnostics().forEach(screen::diagnostic);
      return status(known.kind());
    }
    screen.diagnostic(
        failure instanceof OutOfMemoryError
            ? Diagnostic.error(ErrorCode.LIMIT, "Java ran out of memory")
                .withHelp("give it more, as with TECKEL_JAVA_OPTS=-Xmx4g")
            : unexpected(failure));
    return FAILED;
  }

  /** The message is left out: it has not been through the mask, and may hold a secret. */
  private static Diagnostic unexpected(Throwable failure) {
    String place =
        Arrays.stream(failure.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.teckel."))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ", line " + frame.getLineNumber())
            .orElse("");
    return Diagnostic.error(
            ErrorCode.BACKEND,
            "Teckel met an unexpected " + failure.getClass().getSimpleName() + place)
        .withHelp("this is a fault in Teckel or a plugin, and not in the pipeline");
  }
}
