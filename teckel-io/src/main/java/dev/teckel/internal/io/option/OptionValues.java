package dev.teckel.internal.io.option;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The options of an input or an output by name, whatever its case. It remembers what was asked for,
 * so that the rest can be reported as unknown.
 */
public final class OptionValues {
  private final Origin origin;
  private final String subject;
  private final Map<String, String> options;

  /** The options that go to the engine as they are, with a URI. */
  private final Predicate<String> passedOn;

  private final List<String> known = new ArrayList<>();

  public OptionValues(InputSource input) {
    this("input", input.origin(), input.options(), name -> InputFiles.isRemote(input.path()));
  }

  public OptionValues(OutputSource output) {
    this(
        "output",
        output.origin(),
        output.options(),
        name -> InputFiles.isRemote(output.path()) && isOfStore(name));
  }

  private OptionValues(
      String kind, Origin origin, Map<String, String> options, Predicate<String> passedOn) {
    this.passedOn = passedOn;
    this.origin = origin;
    this.subject = kind + " `" + origin.asset() + "` ";
    this.options = options;
  }

  /** Whether an option is Hadoop's, such as a store's endpoint or key. */
  public static boolean isOfFileSystem(String name) {
    return name.startsWith("fs.") || name.startsWith("dfs.");
  }

  /** Whether an option says how to reach a URI, and so is none of the format's. */
  public static boolean isOfStore(String name) {
    return isOfFileSystem(name)
        || name.equalsIgnoreCase("endpoint")
        || name.equalsIgnoreCase("region");
  }

  /** The options that are the format's. */
  public static Map<String, String> withoutStore(Map<String, String> options) {
    Map<String, String> rest = new LinkedHashMap<>(options);
    rest.keySet().removeIf(OptionValues::isOfStore);
    return rest;
  }

  /** The options of a file system that were given, and not asked for. */
  public List<String> unreadOfFileSystem() {
    List<String> used = given(known);
    return options.keySet().stream()
        .filter(name -> isOfFileSystem(name) && !used.contains(name))
        .toList();
  }

  /** The value of the option that has any of these names. */
  public Optional<String> text(String... names) {
    known.addAll(List.of(names));
    List<String> given = given(List.of(names));
    if (given.stream().map(options::get).distinct().count() > 1) {
      throw invalid(
          "sets both `" + String.join("` and `", given) + "`, which are one option",
          "keep one of them");
    }
    return given.stream().findFirst().map(options::get);
  }

  /** Those of the names that are set, as the document spells them. */
  public List<String> given(List<String> names) {
    return options.keySet().stream()
        .filter(name -> names.stream().anyMatch(name::equalsIgnoreCase))
        .toList();
  }

  public Optional<Boolean> flag(String name) {
    return choice(name, "true", "false").map(Boolean::valueOf);
  }

  /** The choice that an option names, spelled as it is here. */
  public Optional<String> choice(String name, String... choices) {
    return text(name)
        .map(
            value ->
                Stream.of(choices)
                    .filter(value::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            badValue(
                                name, value, "use one of `" + String.join("`, `", choices) + "`")));
  }

  /** An option's value as {@code parser} reads it; an IllegalArgumentException marks a bad one. */
  public <T> Optional<T> parsed(Function<String, T> parser, String help, String... names) {
    try {
      return text(names).map(parser);
    } catch (IllegalArgumentException bad) {
      throw badValue(names[0], text(names).orElseThrow(), help);
    }
  }

  public TeckelException badValue(String name, String value, String help) {
    return invalid("cannot use `" + value + "` as its option `" + name + "`", help);
  }

  /** Options that are wrong; {@code predicate} goes on from the name of the input or output. */
  public TeckelException invalid(String predicate, String help) {
    return TeckelException.invalid(
        Diagnostic.error(ErrorCode.FIELD, subject + predicate).at(origin).withHelp(help));
  }

  /** Options that are right, but ask for what cannot be done. */
  public TeckelException unsupported(String predicate, String help) {
    return TeckelException.failed(
        Diagnostic.error(ErrorCode.UNSUPPORTED, subject + predicate).at(origin).withHelp(help));
  }

  /**
   * A warning for each option that nothing asked for, and that so has no use for an activity such
   * as "reading CSV".
   */
  public List<Diagnostic> unknown(String activity) {
    List<String> used = given(known);
    return options.keySet().stream()
        .filter(name -> !used.contains(name) && !name.startsWith("x-") && !passedOn.test(name))
        .map(
            name ->
                Names.suggest(
                    Diagnostic.warning(
                            subject
                                + "ignores `"
                                + name
                                + "`, which is not an option for "
                                + activity)
                        .at(origin),
                    name,
                    known))
        .toList();
  }
}
