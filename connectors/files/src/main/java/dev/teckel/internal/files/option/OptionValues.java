package dev.teckel.internal.files.option;

import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.common.Names;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.spi.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The options of an input or an output by name, whatever its case. It remembers what was asked for,
 * so that the rest can be refused.
 */
public final class OptionValues {
  /** The option by which an input or an output asks Spark to use its own reader or writer. */
  public static final String BY_SPARK = "bySpark";

  private final Origin origin;
  private final String subject;
  private final Map<String, String> options;

  private final String activity;
  private final SparkOptions sparks;
  private final boolean remote;
  private final boolean onTheWeb;
  private final List<String> known = new ArrayList<>();

  /** The names that every format takes, since the run itself reads them. */
  private final List<String> ofTheRun = new ArrayList<>();

  public OptionValues(InputSource input) {
    this("input", input.origin(), input.options(), "reading", input.format(), input.path());
    ofTheRun.addAll(IncrementOptions.OF_INPUTS);
    ofTheRun.add(BY_SPARK);
  }

  public OptionValues(OutputSource output) {
    this("output", output.origin(), output.options(), "writing", output.format(), output.path());
    ofTheRun.add(IncrementOptions.REFRESH);
    ofTheRun.add(BY_SPARK);
  }

  public OptionValues(StreamingInput input) {
    this(
        "input",
        input.origin(),
        input.options(),
        "a stream of",
        input.format(),
        input.path().orElse(""));
  }

  public OptionValues(Parse step) {
    this(
        "asset",
        step.origin(),
        step.options(),
        "parsing",
        step.format().name().toLowerCase(Locale.ROOT),
        "");
  }

  private OptionValues(
      String kind,
      Origin origin,
      Map<String, String> options,
      String use,
      String format,
      String path) {
    this.origin = origin;
    this.options = options;
    subject = kind + " `" + origin.asset() + "` ";
    activity = use + " " + format;
    sparks = kind.equals("output") ? SparkOptions.writing(format) : SparkOptions.reading(format);
    remote = !Location.of(path).isLocal();
    onTheWeb = format.equals("rest") || (isOnTheWeb(path) && !format.equals("iceberg"));
  }

  public static boolean isOnTheWeb(String path) {
    return path.regionMatches(true, 0, "http://", 0, 7)
        || path.regionMatches(true, 0, "https://", 0, 8);
  }

  /** Whether an option says how to ask a web server, and so is none of the format's. */
  private static boolean isOfWeb(String name) {
    return name.matches("(?s)(headers|params)\\..*|(?i:timeout|maxRetries)");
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

  /** The name of a table in a database or a catalogue. */
  public Optional<String> table() {
    return text("dbtable").or(() -> text("table"));
  }

  /** Those of the names that are set, as the document spells them. */
  public List<String> given(List<String> names) {
    return options.keySet().stream()
        .filter(name -> names.stream().anyMatch(name::equalsIgnoreCase))
        .toList();
  }

  public Optional<Boolean> flag(String name) {
    return text(name)
        .map(
            value ->
                switch (SparkOptions.asWord(value).toLowerCase(Locale.ROOT)) {
                  case "true" -> true;
                  case "false" -> false;
                  default -> throw badValue(name, value, "use one of `true`, `false`");
                });
  }

  public Optional<Integer> whole(String name, int least) {
    return text(name)
        .map(
            value -> {
              if (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least) {
                throw badValue(name, value, "give a whole number of " + least + " or more");
              }
              return Integer.valueOf(value);
            });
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

  /** The names that have been asked for. */
  public List<String> asked() {
    return known.stream().distinct().toList();
  }

  /** Makes names known whose values another reader checks. */
  public OptionValues allowing(List<String> names) {
    known.addAll(names);
    return this;
  }

  /** Refuses each option that nothing asked for, but for those of Spark's that change nothing. */
  public void refuseUnread() {
    refuseUnknown();
    for (String name : unread()) {
      if (!sparks.changesNothing(name, options.getOrDefault(name, ""))) {
        throw unsupported(
            "sets the option `" + name + "`, which is not supported",
            name.equalsIgnoreCase("timeZone")
                ? "times are in UTC; convert them with `to_utc_timestamp` or `from_utc_timestamp`"
                : "remove it"
                    + (ofTheRun.contains(BY_SPARK) ? ", or on Spark set `bySpark: true`" : ""));
      }
    }
  }

  /** Refuses each option that neither we nor Spark have. */
  public void refuseUnknown() {
    refuse(name -> true);
  }

  /** For options that go to a driver or a cluster, which would pass over a misspelt one. */
  public void refuseMisspelt() {
    refuse(name -> Names.misspelled(name, names()).isPresent());
  }

  private void refuse(Predicate<String> wrong) {
    List<Diagnostic> errors =
        unread().stream()
            .filter(name -> !sparks.names().contains(name) && wrong.test(name))
            .map(
                name ->
                    Names.suggest(
                        Diagnostic.error(
                                ErrorCode.FIELD,
                                subject
                                    + "has `"
                                    + name
                                    + "`, which is not an option for "
                                    + activity)
                            .at(origin)
                            .withHelp("remove it, or keep it as `x-" + name + "`"),
                        name,
                        names()))
            .toList();
    Diagnostics.refuse(errors);
  }

  /** A warning for each option that nothing asked for, where it is not ours to judge them. */
  public List<Diagnostic> unknown(String use) {
    return unread().stream()
        .map(
            name ->
                Names.suggest(
                    Diagnostic.warning(
                            subject + "ignores `" + name + "`, which is not an option for " + use)
                        .at(origin),
                    name,
                    known))
        .toList();
  }

  private List<String> names() {
    return Stream.of(known, ofTheRun, sparks.names()).flatMap(Collection::stream).toList();
  }

  private List<String> unread() {
    List<String> used = given(Stream.concat(known.stream(), ofTheRun.stream()).toList());
    return options.keySet().stream()
        .filter(
            name -> !used.contains(name) && !name.startsWith("x-") && !(remote && isOfStore(name)))
        .filter(name -> !(onTheWeb && isOfWeb(name)))
        .toList();
  }
}
