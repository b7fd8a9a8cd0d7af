package dev.teckel.internal.cli.args;

import dev.teckel.internal.common.Words;
import picocli.CommandLine.Model.OptionSpec;

/** An option of some command. */
public interface Flag {
  /** As it is typed. */
  String flag();

  OptionSpec spec();

  static String named(Enum<?> option) {
    return "--" + Words.lower(option).replace('_', '-');
  }

  /** The label names its value, and is empty if it takes none. */
  static OptionSpec spec(String flag, String label, String description, boolean repeatable) {
    OptionSpec.Builder spec =
        switch (flag) {
          case "--quiet", "--verbose", "--output" -> OptionSpec.builder(flag.substring(1, 3), flag);
          case "--rows" -> OptionSpec.builder("-n", flag);
          case "--filter" -> OptionSpec.builder("-k", flag);
          default -> OptionSpec.builder(flag);
        };
    spec.description(description);
    return label.isEmpty()
        ? spec.type(boolean.class).arity("0").build()
        : spec.type(repeatable ? String[].class : String.class)
            .arity("1")
            .paramLabel(label)
            .build();
  }
}
