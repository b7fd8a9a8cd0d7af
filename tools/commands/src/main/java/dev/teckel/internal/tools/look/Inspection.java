package dev.teckel.internal.tools.look;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.TextTable;
import dev.teckel.internal.common.Words;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.internal.tools.survey.DeclaredInput;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What a data file holds, and how to read it.
 *
 * @param entry reads it, with an option for all that was detected
 */
public record Inspection(InputEntry entry, StructType schema, long rows) {

  private static final Pattern VALUE =
      Pattern.compile(
          "(-?\\d+([.,]\\d+)?|\\d{1,4}[-/.]\\d\\d?[-/.]\\d{1,4}([T ][\\d:.]+Z?)?)(_\\d+)?");

  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  /**
   * Reads all of a file, a folder or a glob.
   *
   * @param path as the entry is to give it
   * @param options win over those that would be chosen
   */
  public static Inspection of(
      ToolContext tools,
      String path,
      String format,
      Map<String, String> options,
      Consumer<Diagnostic> diagnostics) {
    String name = InputEntry.nameFor(path);
    InputEntry given = withRowTag(tools, new InputEntry(name, format, path, options), diagnostics);
    boolean csv = given.format().equals("csv");
    Set<Diagnostic> said = new LinkedHashSet<>();
    try {
      Inspection found = read(tools, csv ? asCsv(given, true) : given, said);
      if ((csv || format.equals("excel"))
          && DeclaredInput.option(options, "header").isEmpty()
          && looksLikeData(found.schema().names())) {
        said.clear();
        said.add(
            Diagnostic.note(
                "the first row looks like data, and not like names; if it is a header, give `--option header=true`"));
        found = read(tools, asCsv(given, false), said);
      }
      return found.pinned(tools, said);
    } finally {
      said.stream().map(Inspection::withoutPins).forEach(diagnostics);
    }
  }

  /** A run does not guess which elements of XML are rows, but its refusal offers the likeliest. */
  private static InputEntry withRowTag(
      ToolContext tools, InputEntry entry, Consumer<Diagnostic> diagnostics) {
    try {
      if (entry.format().equals("xml")
          && DeclaredInput.option(entry.options(), "rowTag").isEmpty()) {
        read(tools, entry, new HashSet<>());
      }
      return entry;
    } catch (TeckelException refused) {
      String offer = Fact.ROW_TAG.of(refused.diagnostics().get(0)).orElseThrow(() -> refused);
      diagnostics.accept(
          Diagnostic.note(
              "the rows seem to be the elements `"
                  + offer
                  + "`; for others, give `--option rowTag=NAME`"));
      return entry.withDefaults(Map.of("rowTag", offer));
    }
  }

  private static InputEntry asCsv(InputEntry entry, boolean header) {
    InputEntry headed = entry.withDefaults(Map.of("header", String.valueOf(header)));
    return DeclaredInput.option(entry.options(), "schema").isPresent()
        ? headed
        : headed.withDefaults(Map.of("inferSchema", "true"));
  }

  /** Years are common as the names of columns, and other numbers and dates are not. */
  private static boolean looksLikeData(List<String> names) {
    return names.stream()
        .anyMatch(name -> VALUE.matcher(name).matches() && !YEAR.matcher(name).matches());
  }

  private static Inspection read(ToolContext tools, InputEntry entry, Set<Diagnostic> said) {
    return open(tools, List.of(entry), said::add, planner -> count(planner, entry, said));
  }

  /** The entry with the options that most files of its format need. */
  public static InputEntry withUsualOptions(InputEntry entry) {
    return entry.format().equals("csv") ? asCsv(entry, true) : entry;
  }

  /** Does work on a pipeline of these inputs alone. */
  public static <T> T open(
      ToolContext tools,
      List<InputEntry> entries,
      Consumer<Diagnostic> diagnostics,
      Function<AssetPlanner<?>, T> work) {
    String document =
        "version: \"3.0\"\n"
            + InputEntry.yaml(entries)
            + "output: [{name: "
            + Yaml.text(entries.get(0).name())
            + ", format: parquet, path: .teckel-unwritten}]\n";
    try {
      return tools.open(
          job -> job.document("input", document),
          diagnostic -> diagnostics.accept(placeless(diagnostic)),
          session -> {
            Backend<?> backend = session.backend(Optional.empty());
            return work.apply(new AssetPlanner<>(session, backend, session.loader().load()));
          });
    } catch (TeckelException failure) {
      throw Diagnostics.map(failure, Inspection::placeless);
    }
  }

  private static <F> Inspection count(
      AssetPlanner<F> planner, InputEntry entry, Set<Diagnostic> said) {
    planner.plan(entry.name());
    NamedFrame<F> frame = planner.frame(entry.name());
    ExprBuilder make = new ExprBuilder(Span.NONE);
    for (StructType.Field field : frame.schema().fields()) {
      if (field.type() == SimpleType.STRING) {
        whyNotOrdered(frame, make.call("max", make.column(field.name())))
            .filter(
                note -> said.stream().noneMatch(other -> other.message().equals(note.message())))
            .ifPresent(said::add);
      }
    }
    if (!Set.of("csv", "json", "excel", "xml", "jdbc").contains(entry.format())) {
      whyNotUsed(frame, make).ifPresent(said::add);
    }
    Object rows =
        frame
            .select(Map.of("rows", make.call("count", make.bool(true))))
            .fetch(1)
            .values()
            .get(0)
            .get(0);
    return new Inspection(
        entry, frame.schema(), ((Number) Objects.requireNonNull(rows)).longValue());
  }

  /** Stored columns are checked only once a query uses them, so one is made that uses all. */
  private static Optional<Diagnostic> whyNotUsed(NamedFrame<?> frame, ExprBuilder make) {
    Map<String, Expr> counts = new LinkedHashMap<>();
    frame.schema().names().forEach(name -> counts.put(name, make.call("count", make.column(name))));
    try {
      frame.select(counts).fetch(1);
      return Optional.empty();
    } catch (TeckelException refused) {
      Diagnostic error = refused.diagnostics().get(0);
      if (error.code().filter(Set.of(ErrorCode.DATA, ErrorCode.UNSUPPORTED)::contains).isEmpty()) {
        throw refused;
      }
      Diagnostic warning = Diagnostic.warning(error.message());
      return Optional.of(placeless(error.help().map(warning::withHelp).orElse(warning)));
    }
  }

  /** Planning to order a column asks of all its values whether it is nearly typed. */
  private static Optional<Diagnostic> whyNotOrdered(NamedFrame<?> frame, Expr greatest) {
    try {
      frame.select(Map.of("greatest", greatest));
      return Optional.empty();
    } catch (TeckelException refused) {
      Diagnostic error = refused.diagnostics().get(0);
      if (error.notes().isEmpty()) {
        throw refused;
      }
      return Optional.of(
          placeless(Diagnostic.note(error.notes().get(0)).withHelp(error.help().orElse(""))));
    }
  }

  /** An option holds for every column, so one is kept only if it changes nothing. */
  private Inspection pinned(ToolContext tools, Set<Diagnostic> said) {
    Map<String, String> pins = new LinkedHashMap<>();
    said.forEach(note -> Fact.OPTIONS.of(note).map(OptionHints::parse).ifPresent(pins::putAll));
    if (pins.isEmpty()) {
      return this;
    }
    try {
      Inspection again = read(tools, entry.withDefaults(pins), new HashSet<>());
      return again.schema.equals(schema) && again.rows == rows ? again : this;
    } catch (TeckelException refused) {
      tools.cancellation().check();
      return this;
    }
  }

  /**
   * The document is ours, so the user can neither look at a place in it nor set an option there.
   */
  private static Diagnostic placeless(Diagnostic diagnostic) {
    return diagnostic
        .help()
        .map(help -> diagnostic.withHelp(OptionHints.asFlags(help)))
        .orElse(diagnostic)
        .at(Span.NONE);
  }

  private static Diagnostic withoutPins(Diagnostic diagnostic) {
    return Fact.OPTIONS
        .of(diagnostic)
        .flatMap(pins -> Fact.FINDING.of(diagnostic))
        .map(Diagnostic::note)
        .orElse(diagnostic);
  }

  /** A summary in comments and then the entry, so that all of it can be pasted. */
  public String text() {
    TextTable columns = new TextTable();
    schema.fields().forEach(field -> columns.row(field.name(), field.type().toString()));
    return "# "
        + Words.printable(entry.shownPath())
        + ": "
        + size()
        + "\n"
        + columns.text("#   ")
        + entry.yaml();
  }

  /** As {@code csv, 10 rows, 6 columns}. */
  public String size() {
    return entry.format()
        + ", "
        + Words.count(rows, "row")
        + ", "
        + Words.count(schema.fields().size(), "column");
  }
}
