package dev.teckel.internal.io.read;

import dev.teckel.internal.common.Names;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * An input's options by name, whatever its case. It remembers what was asked for, so that the rest
 * can be reported as unknown.
 */
final class OptionValues {
  private final InputSource input;
  private final List<String> known = new ArrayList<>();
  private final Set<String> used = new HashSet<>();

  OptionValues(InputSource input) {
    this.input = input;
  }

  /** The value of the option that has any of these names. */
  Optional<String> text(String... names) {
    known.addAll(List.of(names));
    Map.Entry<String, String> first = null;
    for (Map.Entry<String, String> option : input.options().entrySet()) {
      for (String name : names) {
        if (name.equalsIgnoreCase(option.getKey())) {
          if (first != null && !first.getValue().equals(option.getValue())) {
            throw invalid(
                "sets both `"
                    + first.getKey()
                    + "` and `"
                    + option.getKey()
                    + "`, which are one option",
                "keep one of them");
          }
          first = option;
          used.add(option.getKey());
        }
      }
    }
    return first == null ? Optional.empty() : Optional.of(first.getValue());
  }

  Optional<Boolean> flag(String name) {
    return choice(name, "true", "false").map(Boolean::valueOf);
  }

  /** The choice that an option names, spelled as it is here. */
  Optional<String> choice(String name, String... choices) {
    return text(name)
        .map(
            value -> {
              for (String choice : choices) {
                if (choice.equalsIgnoreCase(value)) {
                  return choice;
                }
              }
              throw badValue(name, value, "use one of `" + String.join("`, `", choices) + "`");
            });
  }

  /** An option's value as {@code parser} reads it; an IllegalArgumentException marks a bad one. */
  <T> Optional<T> parsed(Function<String, T> parser, String help, String... names) {
    return text(names)
        .map(
            value -> {
              try {
                return parser.apply(value);
              } catch (IllegalArgumentException bad) {
                throw badValue(names[0], value, help);
              }
            });
  }

  TeckelException badValue(String name, String value, String help) {
    return invalid("cannot use " + Problems.excerpt(value) + " as its option `" + name + "`", help);
  }

  TeckelException invalid(String predicate, String help) {
    return TeckelException.invalid(
        Problems.error(input.origin(), ErrorCode.FIELD, predicate).withHelp(help));
  }

  /** A warning for each option that nothing asked for. */
  List<Diagnostic> unknown(InputFormat format) {
    List<Diagnostic> warnings = new ArrayList<>();
    for (String name : input.options().keySet()) {
      if (!used.contains(name) && !name.startsWith("x-")) {
        warnings.add(
            Names.suggest(
                Problems.warning(
                    input.origin(),
                    "ignores `" + name + "`, which is not an option for reading " + format),
                name,
                known));
      }
    }
    return warnings;
  }
}
