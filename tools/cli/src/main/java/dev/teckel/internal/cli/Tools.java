package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.OptionParsers;
import dev.teckel.internal.cli.args.Verb;
import dev.teckel.internal.cli.screen.Screen;
import dev.teckel.internal.cli.screen.StateText;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.connector.Distribution;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.job.JobViews;
import dev.teckel.internal.runtime.json.JsonTree;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.internal.tools.TableVacuum;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.diff.DiffResult;
import dev.teckel.internal.tools.lineage.Lineage;
import dev.teckel.internal.tools.lineage.PageWriter;
import dev.teckel.internal.tools.lineage.Walk;
import dev.teckel.internal.tools.look.FormatGuess;
import dev.teckel.internal.tools.look.Inspection;
import dev.teckel.internal.tools.look.Preview;
import dev.teckel.internal.tools.look.Starter;
import dev.teckel.internal.tools.project.PipelineProject;
import dev.teckel.internal.tools.project.ProjectLineage;
import dev.teckel.internal.tools.project.ProjectValidation;
import dev.teckel.internal.tools.survey.Reach;
import dev.teckel.internal.tools.survey.Validation;
import dev.teckel.internal.tools.test.JunitReport;
import dev.teckel.internal.tools.test.Outcome;
import dev.teckel.internal.tools.test.TestFiles;
import dev.teckel.internal.tools.test.TestRunner;
import dev.teckel.internal.tools.text.OwnFile;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The commands around a run. Each reads its options, calls {@code teckel-commands}, and prints. */
final class Tools {
  static final List<String> FORMATS = List.of("text", "json");
  static final List<String> REACHES = List.of("none", "local", "all");
  private static final int PREVIEWED_ROWS = 20;

  private final Arguments arguments;
  private final Screen screen;
  private final ToolContext tools;

  Tools(Arguments arguments, Screen screen, Cancellation cancellation) {
    this.arguments = arguments;
    this.screen = screen;
    tools =
        new ToolContext(
            () ->
                arguments.verb() == Verb.PREVIEW
                    ? Jobs.withStandardInput(arguments)
                    : Jobs.of(arguments),
            cancellation);
  }

  int validate() {
    boolean json = wantsJson();
    Validation found = isProject() ? validateProject(json) : Validation.of(tools, reach());
    if (json) {
      screen.result(found.json());
    } else {
      found.diagnostics().forEach(screen::diagnostic);
      sayIfValid(String.join(" + ", arguments.files()), found);
    }
    return found.failure().map(Command::status).orElse(Command.SUCCEEDED);
  }

  private Validation validateProject(boolean json) {
    List<Diagnostic> warnings = new ArrayList<>();
    Validation found =
        ProjectValidation.of(
            Jobs.project(arguments, tools, warnings::add),
            tools,
            reach(),
            (member, own) -> {
              if (!json) {
                own.diagnostics().forEach(screen::diagnostic);
                sayIfValid(member.file(), own);
              }
            });
    boolean refused = !warnings.isEmpty() && arguments.has(Option.WARNINGS_AS_ERRORS);
    return new Validation(
        Stream.concat(warnings.stream(), found.diagnostics().stream()).toList(),
        found.checked(),
        found.skipped(),
        refused ? Optional.of(TeckelException.Kind.INVALID) : found.failure());
  }

  private void sayIfValid(String name, Validation found) {
    if (found.failure().isEmpty() && !arguments.has(Option.QUIET)) {
      screen.result(name + ": valid" + (arguments.has(Option.PORTABLE) ? " and portable" : ""));
    }
  }

  int explainProject() {
    if (Stream.of(Option.FORMAT, Option.PLAN, Option.SQL).anyMatch(arguments::has)) {
      throw arguments.wrong("`--format`, `--plan` and `--sql` take one pipeline, and not a folder");
    }
    screen.result(project().orFail().text());
    return Command.SUCCEEDED;
  }

  private boolean isProject() {
    return Jobs.isProject(arguments);
  }

  private PipelineProject project() {
    return Jobs.project(arguments, tools, screen::diagnostic);
  }

  private Lineage trace() {
    return isProject()
        ? ProjectLineage.of(project(), tools, reach(), screen::diagnostic)
        : Lineage.of(tools, reach(), screen::diagnostic);
  }

  int preview() {
    List<String> words = arguments.words();
    if (words.size() < 2) {
      throw arguments.wrong("`preview` takes a pipeline, and then the name of one of its assets");
    }
    int rows = arguments.value(Option.ROWS, OptionParsers::count).orElse(PREVIEWED_ROWS);
    screen.result(
        Preview.of(
            tools,
            words.get(words.size() - 1),
            rows,
            arguments.has(Option.SHOW_PII),
            screen::diagnostic));
    return Command.SUCCEEDED;
  }

  int state() {
    boolean json = wantsJson();
    String state = Jobs.of(arguments).listener(screen).build().unwrap(JobViews.class).state();
    screen.result(
        json
                || !(JsonTree.read(state) instanceof Map<?, ?> fields
                    && fields.get("outputs") instanceof List<?> outputs)
            ? state
            : StateText.of(outputs));
    return Command.SUCCEEDED;
  }

  /** As for diff(1), the status 1 means a difference and nothing else. */
  int diff() {
    boolean json = wantsJson();
    try {
      DiffResult found = new DiffCommand(arguments).run(tools, screen::diagnostic);
      screen.result(json ? found.json() : found.text());
      return found.differs() ? Command.FAILED : Command.SUCCEEDED;
    } catch (TeckelException failure) {
      failure.diagnostics().forEach(screen::diagnostic);
      return Command.INVALID;
    }
  }

  int inspect() {
    screen.result(inspection().text());
    return Command.SUCCEEDED;
  }

  int init() {
    Inspection data = inspection();
    String file = arguments.text(Option.PIPELINE_FILE).orElse(Starter.fileName(data));
    Starter.write(data, arguments.target(file), file);
    screen.progress(
        "wrote " + file + ", which reads " + data.entry().shownPath() + " (" + data.size() + ")");
    screen.progress("next: teckel preview " + file + " " + Starter.result(data));
    screen.progress("      teckel run " + file);
    return Command.SUCCEEDED;
  }

  int test() {
    List<Path> paths =
        arguments.words().isEmpty()
            ? List.of(arguments.call().workingDirectory())
            : arguments.words().stream().map(arguments::path).toList();
    String filter = arguments.text(Option.FILTER).orElse("");
    Optional<OwnFile> junit =
        arguments
            .value(
                Option.JUNIT, name -> new OwnFile(arguments.target(name), name, JunitReport.MARK))
            .map(OwnFile::checked);
    boolean quiet = arguments.has(Option.QUIET);
    List<Outcome> outcomes =
        new TestRunner(tools)
            .run(
                TestFiles.under(paths, arguments.call().workingDirectory()),
                filter,
                outcome -> {
                  if (!quiet || outcome.status() != Outcome.Status.PASSED) {
                    screen.result(outcome.text());
                  }
                });
    if (outcomes.isEmpty()) {
      throw arguments.wrong(
          filter.isEmpty()
              ? "no file named *.test.yaml was found"
              : "no test has `" + filter + "` in its name");
    }
    junit.ifPresent(file -> file.write(JunitReport.text(outcomes)));
    if (!quiet) {
      screen.result(Outcome.summary(outcomes));
    }
    return Outcome.count(outcomes, Outcome.Status.INVALID) > 0
        ? Command.INVALID
        : Outcome.count(outcomes, Outcome.Status.FAILED) > 0 ? Command.FAILED : Command.SUCCEEDED;
  }

  int lineage() {
    boolean json = wantsJson();
    Lineage lineage = trace();
    UnaryOperator<String> subject =
        name -> isProject() ? ProjectLineage.subject(name, lineage) : name;
    Walk walk = new Walk(lineage);
    Mask mask = lineage.analysis().mask();
    screen.result(
        arguments
            .value(Option.UPSTREAM, subject.andThen(walk::upstream))
            .or(() -> arguments.value(Option.DOWNSTREAM, subject.andThen(walk::downstream)))
            .map(reached -> json ? reached.json(mask) : reached.text(mask))
            .orElseGet(json ? lineage::json : lineage::text));
    return Command.SUCCEEDED;
  }

  int docs() {
    String given = arguments.files().get(0);
    String document =
        isProject() ? String.valueOf(arguments.path(given).normalize().getFileName()) : given;
    String name = arguments.text(Option.PAGE_FILE).orElse(Words.stem(document) + ".html");
    OwnFile page = new OwnFile(arguments.target(name), name, PageWriter.MARK).checked();
    Optional<Path> report = arguments.value(Option.LAST_RUN, arguments::file);
    Lineage lineage = trace();
    page.write(
        Distribution.service(PageWriter.class, "tools/docs")
            .write(lineage, document, report, screen::diagnostic));
    screen.progress("wrote " + name);
    return Command.SUCCEEDED;
  }

  int vacuum() {
    boolean dryRun = arguments.has(Option.LIST_ONLY);
    String outcome =
        TableVacuum.run(
            tools,
            arguments.words().get(0),
            arguments.pairs(Option.STORE_OPTION),
            arguments.value(Option.RETAIN, OptionParsers::hoursOrDays),
            dryRun,
            screen::diagnostic);
    if (dryRun || !arguments.has(Option.QUIET)) {
      screen.result(outcome);
    }
    return Command.SUCCEEDED;
  }

  private Inspection inspection() {
    String path = arguments.words().get(0);
    return path.equals("-") ? ofStandardInput() : inspection(tools, path, arguments.path(path));
  }

  /** It is read several times, so each job gets a copy from its start. */
  private Inspection ofStandardInput() {
    try (Scratch scratch = Scratch.in(arguments.call().environment())) {
      Path copy = scratch.path().resolve("stdin");
      Files.copy(arguments.call().in(), copy);
      try (RandomAccessFile bytes = new RandomAccessFile(copy.toFile(), "r")) {
        return inspection(tools.with(job -> job.standardInput(rewound(bytes))), "-", copy);
      }
    } catch (IOException failure) {
      throw arguments.wrong("standard input cannot be read");
    }
  }

  private static InputStream rewound(RandomAccessFile bytes) {
    try {
      return Channels.newInputStream(bytes.getChannel().position(0));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Inspection inspection(ToolContext tools, String path, Path file) {
    return Inspection.of(
        tools,
        path,
        arguments.text(Option.FILE_FORMAT).orElseGet(() -> guessFormat(path, file)),
        arguments.pairs(Option.READ_OPTION),
        screen::diagnostic);
  }

  /** Within roots nothing is fetched, and the read says so. */
  private String guessFormat(String path, Path file) {
    if (!OptionValues.isOnTheWeb(path) || arguments.has(Option.ROOT)) {
      return FormatGuess.of(path, file);
    }
    try (Scratch scratch = Scratch.in(arguments.call().environment())) {
      return FormatGuess.ofAddress(
          tools, path, arguments.pairs(Option.READ_OPTION), scratch.path().resolve("file"));
    }
  }

  private boolean wantsJson() {
    return arguments
        .value(Option.AS_JSON, text -> OptionParsers.choice(text, FORMATS))
        .filter("json"::equals)
        .isPresent();
  }

  private Reach reach() {
    return arguments
        .value(Option.INPUTS, text -> OptionParsers.choice(text, REACHES))
        .map(word -> Reach.valueOf(word.toUpperCase(Locale.ROOT)))
        .orElse(Reach.LOCAL);
  }
}
