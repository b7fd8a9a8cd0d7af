package dev.teckel.internal.cli.args;

import dev.teckel.internal.common.Names;
import java.util.Collection;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Describes the command line to picocli, through its builders: its annotations slow every start.
 */
public final class Usage {
  private static final int WIDTH = 100;
  private static final String STATUSES =
      "%nExit status: 0 for success, 2 for a wrong call or an invalid document, 1 for any other failure.";

  private Usage() {}

  /** The command without a verb, which can only give help. */
  public static CommandLine overview() {
    CommandSpec spec = named("teckel");
    spec.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    StringBuilder examples = new StringBuilder();
    for (Verb verb : Verb.values()) {
      spec.addSubcommand(verb.word(), of(verb));
      examples.append(verb.examples().lines().findFirst().orElseThrow()).append('\n');
    }
    spec.usageMessage()
        .customSynopsis("teckel COMMAND [FILE]... [OPTION]...")
        .description("Runs data pipelines that are written in YAML.%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n")
        .footer(examples + "  teckel run --help", STATUSES);
    return new CommandLine(spec).setExpandAtFiles(false);
  }

  static CommandLine of(Verb verb) {
    CommandSpec spec = named(verb.word());
    verb.operands().ifPresent(operands -> spec.addPositional(operands.spec()));
    verb.options().forEach(option -> spec.addOption(option.spec()));
    spec.usageMessage()
        .customSynopsis(
            "teckel "
                + verb.word()
                + verb.operands().map(operands -> " " + operands.synopsis()).orElse("")
                + " [OPTION]...")
        .description(verb.description())
        .parameterListHeading("%n")
        .footerHeading("%nExamples:%n")
        .footer(verb.examples().stripTrailing(), STATUSES);
    return new CommandLine(spec).setExpandAtFiles(false);
  }

  private static CommandSpec named(String name) {
    CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    spec.usageMessage().width(WIDTH).longOptionsMaxWidth(WIDTH / 4).sortOptions(false);
    return spec;
  }

  public static String release() {
    return Objects.requireNonNullElse(
        Usage.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  static String version() {
    return "teckel " + release() + " (Teckel Specification 3.0)";
  }

  /** What to say of a wrong call. */
  public static String complaint(CommandLine.ParameterException error) {
    CommandLine command = error.getCommandLine();
    boolean hasVerb = command.getSubcommands().isEmpty();
    String message = String.valueOf(error.getMessage());
    String help = "see `teckel " + (hasVerb ? command.getCommandName() + " " : "") + "--help`";
    if (error instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      message =
          "`"
              + word
              + "` is not "
              + (hasVerb
                  ? (word.startsWith("-") ? "an option of `" : "expected by `")
                      + command.getCommandName()
                      + "`"
                  : "a command");
      Collection<String> known =
          hasVerb
              ? command.getCommandSpec().optionsMap().keySet()
              : command.getSubcommands().keySet();
      help = Names.nearest(word, known).map(name -> "did you mean `" + name + "`?").orElse(help);
    }
    return "error: "
        + Character.toLowerCase(message.charAt(0))
        + message.substring(1)
        + "\n  = help: "
        + help;
  }
}
