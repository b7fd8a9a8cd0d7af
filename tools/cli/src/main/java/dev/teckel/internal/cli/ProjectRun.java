package dev.teckel.internal.cli;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.runtime.files.SideFiles;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.report.ReportFile;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.project.Feed;
import dev.teckel.internal.tools.project.PipelineProject;
import dev.teckel.internal.tools.project.ProjectMember;
import dev.teckel.internal.tools.project.ProjectSelection;
import dev.teckel.internal.tools.survey.Validation;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code run DIR}: one ordinary run for each pipeline, but for those that depend on a failure. */
final class ProjectRun {
  private static final int REPORT_VERSION = 1;

  /** Runs a job, says how it ended, and gives the exit status. */
  interface Runner {
    int run(Job job, String document);
  }

  private enum Status {
    SUCCEEDED,
    FAILED,
    SKIPPED
  }

  private final Arguments arguments;
  private final Screen screen;

  private final Map<String, Status> ended = new LinkedHashMap<>();
  private final List<JsonWriter> reports = new ArrayList<>();
  private final Cancellation cancellation;

  ProjectRun(Arguments arguments, Screen screen, Cancellation cancellation) {
    this.arguments = arguments;
    this.screen = screen;
    this.cancellation = cancellation;

    if (arguments.has(Option.EACH)) {
      throw arguments.wrong("`--each` takes one pipeline, and not a folder");
    }
  }

  int run(Runner runner) {
    Instant start = Instant.now();
    Optional<ReportFile> report =
        arguments.value(Option.REPORT, arguments::target).map(ReportFile::new);
    report.ifPresent(file -> file.checkWritable(List.of()));
    PipelineProject project;
    Map<String, List<String>> only;
    try {
      ToolContext tools = new ToolContext(() -> Jobs.of(arguments), cancellation);
      project = Jobs.project(arguments, tools, screen::diagnostic).orFail();
      only = ProjectSelection.of(project, arguments.values(Option.ONLY, Function.identity()));
      project.members().stream()
          .filter(member -> only.containsKey(member.id()))
          .forEach(ProjectRun::requireAnEnd);
    } catch (TeckelException invalid) {
      // An earlier report must not pass for this run's, and any other file may be data.
      report
          .filter(file -> !Files.isRegularFile(file.path()) || isReport(file.path()))
          .ifPresent(file -> write(file, start, false, invalid.diagnostics()));
      throw invalid;
    }
    report.ifPresent(file -> project.members().forEach(member -> requireApart(file, member)));
    int status = Command.SUCCEEDED;
    for (ProjectMember member :
        project.members().stream().filter(member -> only.containsKey(member.id())).toList()) {
      Optional<String> obstacle = obstacle(project, member);
      if (obstacle.isPresent()) {
        screen.problem("skipped " + member.file() + ", since " + obstacle.get());
        end(member, Status.SKIPPED).with("reason", obstacle.get());
        status = Math.max(status, cancellation.isStopped() ? Command.FAILED : Command.SUCCEEDED);
      } else {
        screen.startRun(member.file() + " (" + (ended.size() + 1) + " of " + only.size() + ")");
        status =
            Math.max(
                status,
                run(member, only.getOrDefault(member.id(), List.of()), report.isPresent(), runner));
      }
    }
    boolean succeeded = status == Command.SUCCEEDED;
    report.ifPresent(file -> write(file, start, succeeded, List.of()));
    summarize(start, succeeded);
    return status;
  }

  private int run(ProjectMember member, List<String> only, boolean reported, Runner runner) {
    JobBuilder settings = member.settings().apply(Jobs.of(arguments)).listener(screen);
    only.forEach(settings::only);
    try (Scratch scratch = Scratch.in(arguments.call().environment())) {
      Optional<Path> report =
          reported ? Optional.of(scratch.path().resolve("report.json")) : Optional.empty();
      report.ifPresent(settings::report);
      int status = runner.run(settings.build(), member.file());
      end(member, status == Command.SUCCEEDED ? Status.SUCCEEDED : Status.FAILED)
          .with("report", report.flatMap(ProjectRun::read));
      return status;
    }
  }

  private JsonWriter end(ProjectMember member, Status status) {
    ended.put(member.file(), status);
    JsonWriter entry =
        JsonWriter.object()
            .with("pipeline", member.id())
            .with("file", member.file())
            .with("status", status);
    reports.add(entry);
    return entry;
  }

  /** Why a pipeline is not started. */
  private Optional<String> obstacle(PipelineProject project, ProjectMember member) {
    if (cancellation.isStopped()) {
      return Optional.of("the run was cancelled");
    }
    for (Feed feed : project.feeds(member)) {
      String writer = feed.writer().file();
      Status status = ended.get(writer);
      if (status == Status.FAILED || status == Status.SKIPPED) {
        return Optional.of(
            "it reads from "
                + writer
                + ", which "
                + (status == Status.FAILED ? "failed" : "was skipped"));
      }
      if (status != null && arguments.has(Option.DRY_RUN) && feed.isUnwritten()) {
        return Optional.of("it reads from " + writer + ", which a dry run does not publish");
      }
    }
    return Optional.empty();
  }

  private static void requireAnEnd(ProjectMember member) {
    Pipeline pipeline = member.pipeline();
    boolean ends =
        Stream.concat(
                pipeline.streamingInputs().stream().map(StreamingInput::trigger),
                pipeline.streamingOutputs().stream().map(StreamingOutput::trigger))
            .flatMap(Optional::stream)
            .anyMatch(trigger -> trigger.kind() == Trigger.Kind.ONCE);
    if (!pipeline.streamingOutputs().isEmpty() && !ends) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "`"
                      + member.file()
                      + "` is a stream that never ends, so nothing could run after it")
              .withHelp(
                  "give it `trigger: once`, or run it by itself and leave it out with `--only`"));
    }
  }

  private void requireApart(ReportFile report, ProjectMember member) {
    report.checkWritable(List.of(arguments.call().workingDirectory().resolve(member.file())));
    new SideFiles(member.pipeline(), member.workspace())
        .inspectReport(report.path())
        .ifPresent(
            clash -> {
              throw TeckelException.invalid(member.mask().diagnostic(clash));
            });
  }

  private static Optional<Object> read(Path report) {
    try {
      return Optional.ofNullable(JsonTree.read(Files.readString(report)));
    } catch (IOException | IllegalArgumentException notWritten) {
      return Optional.empty();
    }
  }

  private static boolean isReport(Path file) {
    return read(file)
        .filter(json -> json instanceof Map<?, ?> fields && fields.containsKey("startedAt"))
        .isPresent();
  }

  private void write(ReportFile file, Instant start, boolean succeeded, List<Diagnostic> errors) {
    file.write(
        JsonWriter.document(
            JsonWriter.object()
                .with("version", REPORT_VERSION)
                .with("status", succeeded ? Status.SUCCEEDED : Status.FAILED)
                .with("startedAt", start.truncatedTo(ChronoUnit.MICROS).toString())
                .with("elapsedMillis", Duration.between(start, Instant.now()).toMillis())
                .with("dryRun", arguments.has(Option.DRY_RUN))
                .with("diagnostics", errors.stream().map(Validation::json).toList())
                .with("pipelines", reports),
            UnaryOperator.identity()),
        screen::diagnostic);
  }

  private void summarize(Instant start, boolean succeeded) {
    Function<Status, List<String>> files =
        status -> ended.keySet().stream().filter(file -> ended.get(file) == status).toList();
    StringBuilder line =
        new StringBuilder(
            String.format(
                Locale.US,
                "%d of %s done in %.2f s",
                files.apply(Status.SUCCEEDED).size(),
                Words.count(ended.size(), "pipeline"),
                Duration.between(start, Instant.now()).toMillis() / 1000.0));
    for (Status status : List.of(Status.FAILED, Status.SKIPPED)) {
      if (!files.apply(status).isEmpty()) {
        line.append("; ")
            .append(Words.lower(status))
            .append(": ")
            .append(String.join(", ", files.apply(status)));
      }
    }
    if (succeeded) {
      screen.progress(line.toString());
    } else {
      screen.problem(line.toString());
    }
  }
}
