package dev.teckel.internal.cli.args;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * A parsed command line, whose paths start in the working directory. Whatever is wrong with it is a
 * {@link ParameterException}.
 */
public final class Arguments {
  private final CommandCall call;
  private final Optional<Verb> verb;
  private final CommandLine command;
  private final ParseResult parsed;

  private Arguments(CommandCall call, Optional<Verb> verb, List<String> words) {
    this.call = call;
    this.verb = verb;
    this.command = verb.map(Usage::of).orElseGet(Usage::overview);
    this.parsed = command.parseArgs(words.toArray(String[]::new));
  }

  /** Describes only the verb that is used, which saves a run the cost of the others. */
  public static Arguments parse(CommandCall call) {
    List<String> words = call.arguments();
    for (Verb verb : Verb.values()) {
      if (!words.isEmpty() && words.get(0).equals(verb.word())) {
        Arguments arguments =
            new Arguments(call, Optional.of(verb), words.subList(1, words.size()));
        arguments.refuseTogether(Option.QUIET, Option.VERBOSE);
        arguments.refuseTogether(Option.EACH, Option.FULL_REFRESH);
        arguments.refuseTogether(Option.SQL, Option.FORMAT);
        arguments.refuseTogether(Option.PLAN, Option.FORMAT);
        arguments.refuseTogether(Option.PLAN, Option.SQL);
        arguments.refuseTogether(Option.UPSTREAM, Option.DOWNSTREAM);
        return arguments;
      }
    }
    return new Arguments(call, Optional.empty(), words);
  }

  public CommandCall call() {
    return call;
  }

  /** The help or version that was asked for, if it was. */
  public Optional<String> help() {
    if (parsed.isVersionHelpRequested()) {
      return Optional.of(Usage.version());
    }
    return parsed.isUsageHelpRequested()
        ? Optional.of(command.getUsageMessage(CommandLine.Help.Ansi.OFF))
        : Optional.empty();
  }

  public Verb verb() {
    return verb.orElseThrow(() -> wrong("a command is needed, such as run, validate or explain"));
  }

  /** The pipeline's documents, if the verb takes any. */
  public List<String> files() {
    List<String> words = verb().takesPipeline() ? words() : List.of();
    if (verb() == Verb.DIFF && !namesPipeline(words)) {
      return List.of();
    }
    return verb() == Verb.PREVIEW ? words.subList(0, words.size() - 1) : words;
  }

  public static boolean namesPipeline(List<String> words) {
    return words.stream().allMatch(word -> word.matches("(?is)-|.*\\.ya?ml"));
  }

  /** What follows the verb and is no option. */
  public List<String> words() {
    return parsed.hasMatchedPositional(0)
        ? parsed.matchedPositional(0).originalStringValues()
        : List.of();
  }

  public boolean has(Option option) {
    return parsed.hasMatchedOption(option.flag());
  }

  public Optional<String> text(Option option) {
    return value(option, Function.identity());
  }

  public <T> Optional<T> value(Option option, Function<String, T> converter) {
    return values(option, converter).stream().findFirst();
  }

  /**
   * The converter refuses a value with an {@link IllegalArgumentException} that says what it takes.
   */
  public <T> List<T> values(Option option, Function<String, T> converter) {
    try {
      return has(option)
          ? parsed.matchedOption(option.flag()).originalStringValues().stream()
              .map(converter)
              .toList()
          : List.of();
    } catch (IllegalArgumentException e) {
      throw wrong("`" + option.flag() + "` takes " + e.getMessage());
    }
  }

  /** The values of an option that takes K=V, in order. */
  public Map<String, String> pairs(Option option) {
    Map<String, String> pairs = new LinkedHashMap<>();
    values(option, OptionParsers::pair).forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
    return pairs;
  }

  public Path folder(String name) {
    if (!Files.isDirectory(path(name))) {
      throw OptionParsers.refusal("a folder that exists", name);
    }
    return path(name);
  }

  public Path file(String name) {
    if (!Files.exists(path(name))) {
      throw OptionParsers.refusal("a file that exists", name);
    }
    return path(name);
  }

  /** A file that the command writes. */
  public Path target(String name) {
    if (name.equals("-")) {
      throw wrong(
          "this command writes a file, and not standard output; one that is named `-` is written `./-`");
    }
    return path(name);
  }

  public Path path(String name) {
    try {
      return call.workingDirectory().resolve(name);
    } catch (InvalidPathException e) {
      throw wrong("`" + name + "` is not a path on this system");
    }
  }

  public ParameterException wrong(String message) {
    return new ParameterException(command, message);
  }

  private void refuseTogether(Option one, Option other) {
    if (has(one) && has(other)) {
      throw wrong("`" + one.flag() + "` and `" + other.flag() + "` cannot be given together");
    }
  }
}
