package dev.teckel.internal.cli;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.SecretsProvider;
import dev.teckel.api.Teckel;
import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.OptionParsers;
import dev.teckel.internal.cli.args.VariableFile;
import dev.teckel.internal.parser.input.Document;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.project.PipelineProject;
import dev.teckel.internal.tools.project.ProjectLoader;
import dev.teckel.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Turns a command line into the settings of a job. Paths in it start in the working directory. */
final class Jobs {
  private static final String STANDARD_INPUT = "<stdin>";

  private final Arguments arguments;
  private final JobBuilder job = Teckel.job();

  private Jobs(Arguments arguments) {
    this.arguments = arguments;
  }

  static JobBuilder of(Arguments arguments) {
    Jobs jobs = new Jobs(arguments);
    jobs.addSurroundings();
    jobs.addEngine();
    jobs.addRunSettings();
    if (!isProject(arguments)) {
      jobs.addOwnSettings();
      jobs.addDocuments();
    }
    return jobs.job;
  }

  /**
   * Whether the command line names a folder of pipelines. Its jobs then get their documents one by
   * one.
   */
  static boolean isProject(Arguments arguments) {
    if (!arguments.verb().takesProject()
        || arguments.files().stream()
            .noneMatch(
                name ->
                    !name.equals("-")
                        && !name.isEmpty()
                        && Files.isDirectory(arguments.path(name)))) {
      return false;
    }
    if (arguments.files().size() > 1) {
      throw arguments.wrong("a folder of pipelines is given alone; to vary them, use `--env`");
    }
    return true;
  }

  static PipelineProject project(
      Arguments arguments, ToolContext tools, Consumer<Diagnostic> warnings) {
    String name = arguments.files().get(0);
    return new ProjectLoader(
            tools,
            arguments.path(name),
            name,
            arguments.pairs(Option.VAR),
            arguments.text(Option.ENV))
        .load(warnings);
  }

  /** The values of {@code --vars} and {@code --var}. */
  static Map<String, String> variables(Arguments arguments) {
    Map<String, String> variables = new HashMap<>();
    new Jobs(arguments).variableFiles().forEach(variables::putAll);
    variables.putAll(arguments.pairs(Option.VAR));
    return variables;
  }

  private List<Map<String, String>> variableFiles() {
    return arguments.values(Option.VARS, name -> VariableFile.parse(read(name)));
  }

  /** For a command that has one job. Of several, the second would find standard input empty. */
  static JobBuilder withStandardInput(Arguments arguments) {
    JobBuilder job = of(arguments);
    return arguments.files().contains("-") ? job : job.standardInput(arguments.call().in());
  }

  private void addSurroundings() {
    job.environment(arguments.call().environment()).standardOutput(arguments.call().out());

    job.baseDirectory(
        arguments
            .value(Option.BASE, arguments::folder)
            .orElse(arguments.call().workingDirectory()));
    arguments.values(Option.ROOT, arguments::folder).forEach(job::root);
    arguments
        .value(Option.SECRETS_DIR, arguments::folder)
        .map(SecretsProvider::folder)
        .ifPresent(job::secrets);
    variableFiles().forEach(job::variables);
  }

  private void addEngine() {
    arguments.call().backend().ifPresent(job::backend);
    arguments.text(Option.BACKEND).ifPresent(job::backend);
    job.backendOptions(arguments.pairs(Option.BACKEND_OPTION));
    arguments.value(Option.MEMORY, OptionParsers::bytes).ifPresent(job::memory);
    arguments.value(Option.THREADS, OptionParsers::count).ifPresent(job::threads);
    arguments.values(Option.PLUGIN, arguments::file).forEach(job::plugin);
  }

  private void addRunSettings() {
    arguments.value(Option.NOW, OptionParsers::instant).ifPresent(job::now);

    job.dryRun(arguments.has(Option.DRY_RUN))
        .fullRefresh(arguments.has(Option.FULL_REFRESH))
        .warningsAsErrors(arguments.has(Option.WARNINGS_AS_ERRORS))
        .portable(arguments.has(Option.PORTABLE));
  }

  /** What a project settles for each of its pipelines. */
  private void addOwnSettings() {
    arguments.pairs(Option.VAR).forEach(job::variable);
    arguments.text(Option.ENV).ifPresent(job::env);
    arguments.values(Option.ONLY, Function.identity()).forEach(job::only);
    arguments.value(Option.REPORT, arguments::target).ifPresent(job::report);
  }

  private void addDocuments() {
    if (Collections.frequency(arguments.files(), "-") > 1) {
      throw arguments.wrong("standard input can be read only once");
    }
    for (String name : arguments.files()) {
      if (name.equals("-")) {
        job.document(STANDARD_INPUT, standardInput());
      } else {
        job.file(name, arguments.path(name));
      }
    }
  }

  private String standardInput() {
    try {
      return Document.read(STANDARD_INPUT, arguments.call().in()).text();
    } catch (IOException e) {
      throw arguments.wrong("standard input cannot be read");
    }
  }

  private Document read(String name) {
    try {
      return Document.read(name, arguments.path(name));
    } catch (IOException e) {
      throw OptionParsers.refusal("a file that can be read", name);
    }
  }
}
