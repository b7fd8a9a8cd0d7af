package dev.teckel.internal.cli;

import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.OptionParsers;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.diff.DatasetDiff;
import dev.teckel.internal.tools.diff.DiffResult;
import dev.teckel.internal.tools.diff.DiffSettings;
import dev.teckel.internal.tools.diff.PipelineDiff;
import dev.teckel.internal.tools.look.FormatGuess;
import dev.teckel.internal.tools.look.InputEntry;
import dev.teckel.model.diagnostic.Diagnostic;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the command line of {@code diff}, which names two datasets or a pipeline. */
final class DiffCommand {
  private static final int EXAMPLES = 5;

  private final Arguments arguments;

  DiffCommand(Arguments arguments) {
    this.arguments = arguments;
  }

  DiffResult run(ToolContext tools, Consumer<Diagnostic> diagnostics) {
    DiffSettings settings =
        new DiffSettings(
            columns(Option.KEY),
            columns(Option.IGNORE),
            arguments.value(Option.TOLERANCE, DiffCommand::share).orElse(0.0),
            arguments
                .value(Option.EXAMPLES, text -> text.equals("0") ? 0 : OptionParsers.count(text))
                .orElse(EXAMPLES),
            arguments.has(Option.SHOW_PII));
    List<String> words = arguments.words();
    if (Arguments.namesPipeline(words)) {
      if (Stream.of(Option.BOTH_OPTION, Option.OLD_OPTION, Option.NEW_OPTION)
          .anyMatch(arguments::has)) {
        throw arguments.wrong("the options of a pipeline's outputs are in its file");
      }
      return PipelineDiff.of(tools, settings, diagnostics);
    }
    if (words.size() == 1 && Files.isDirectory(arguments.path(words.get(0)))) {
      throw arguments.wrong(
          "`diff` takes two datasets or one pipeline, and not a whole project; name the pipeline's .yaml file");
    }
    if (words.size() != 2
        || words.stream().anyMatch(word -> Arguments.namesPipeline(List.of(word)))) {
      throw arguments.wrong("`diff` takes two datasets, or the .yaml files of one pipeline");
    }
    if (settings.tolerance() > 0 && settings.key().isEmpty()) {
      throw arguments.wrong("`--tolerance` needs `--key`, which pairs the rows");
    }
    return DatasetDiff.of(
        tools,
        entry("old", words.get(0), Option.OLD_OPTION),
        entry("new", words.get(1), Option.NEW_OPTION),
        settings,
        diagnostics);
  }

  private InputEntry entry(String name, String path, Option own) {
    Map<String, String> options = arguments.pairs(Option.BOTH_OPTION);
    options.putAll(arguments.pairs(own));
    String format =
        Optional.ofNullable(options.remove("format"))
            .orElseGet(() -> FormatGuess.of(path, arguments.path(path)));
    return new InputEntry(name, format, path, options);
  }

  private List<String> columns(Option option) {
    return arguments.values(option, names -> names.split(",", -1)).stream()
        .flatMap(Stream::of)
        .map(String::strip)
        .toList();
  }

  private static double share(String text) {
    if (!text.matches("0|0?\\.\\d+|\\d(\\.\\d+)?[eE]-\\d\\d?")) {
      throw OptionParsers.refusal("a share below 1, such as 1e-9", text);
    }
    return Double.parseDouble(text);
  }
}
