package dev.teckel.internal.cli;

import dev.teckel.api.ExplainFormat;
import dev.teckel.internal.cli.args.Arguments;
import dev.teckel.internal.cli.args.Option;
import dev.teckel.internal.cli.args.Usage;
import dev.teckel.internal.cli.args.Verb;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.job.Providers;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command {@code completion}: picocli's script, for the options as help lists them. */
final class Completion {
  private Completion() {}

  static String script(Arguments arguments) {
    for (String shell : arguments.words()) {
      if (!shell.equals("bash") && !shell.equals("zsh")) {
        throw arguments.wrong("`completion` takes bash or zsh, not `" + shell + "`");
      }
    }
    CommandLine overview = Usage.overview();
    for (Verb verb : Verb.values()) {
      CommandSpec command =
          Objects.requireNonNull(overview.getSubcommands().get(verb.word())).getCommandSpec();
      for (Option option : verb.options()) {
        List<String> choices = choices(option);
        if (!choices.isEmpty()) {
          OptionSpec plain = command.findOption(option.flag());
          command.remove(plain).addOption(plain.toBuilder().completionCandidates(choices).build());
        }
      }
    }
    return AutoComplete.bash("teckel", overview);
  }

  private static List<String> choices(Option option) {
    return switch (option) {
      case BACKEND, SERVE_BACKEND -> new Providers(List.of()).names();
      case FORMAT -> Arrays.stream(ExplainFormat.values()).map(Words::lower).toList();
      case INPUTS -> Tools.REACHES;
      case AS_JSON -> Tools.FORMATS;
      default -> List.of();
    };
  }
}
