package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Widening;
import dev.teckel.internal.io.publish.Destination;
import dev.teckel.internal.io.publish.ExistingFiles;
import dev.teckel.internal.io.publish.Fingerprint;
import dev.teckel.internal.io.write.ExistingText;
import dev.teckel.internal.io.write.OutputFormat;
import dev.teckel.internal.io.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Matches a frame's columns with those of the data that it is added to, using only ordinary
 * transformations.
 */
final class Fitting<F> {
  private static final int COLUMNS_SHOWN = 20;
  private static final Pattern UNTYPED_PART = Pattern.compile("part-[^.]*");

  private final Backend<F> backend;
  private final Destination destination;
  private final WriteOptions options;
  private final Origin origin;
  private final Consumer<Path> fetch;

  /**
   * @param fetch is given each file of the destination before it is read
   */
  Fitting(Backend<F> backend, Destination destination, Consumer<Path> fetch) {
    this.fetch = fetch;
    this.backend = backend;
    this.destination = destination;
    this.options = destination.options();
    this.origin = destination.origin();
  }

  Fit fit(F frame, ExistingFiles contents) throws IOException {
    boolean appends = destination.output().mode() == WriteMode.APPEND;
    List<Path> files = appends || options.dynamic() ? dataFiles(contents) : List.of();
    if (files.isEmpty()) {
      return Fit.FRESH;
    }
    StructType schema = backend.schema(frame);
    Fit asItIs = new Fit(true, List.of(), Optional.empty());
    if (schema.fields().isEmpty()) {
      // A backend that learns columns from rows knows none of an empty frame.
      return options.isFolder() || !options.format().isText()
          ? asItIs
          : new Fit(true, List.of(), Optional.of(readText(files.get(0))));
    }
    List<String> keys =
        options.partitionColumns(schema, origin).stream().map(schema.names()::get).toList();
    files.stream()
        .map(contents::partitionKeys)
        .distinct()
        .forEach(found -> requireKeys(found, keys));
    if (!appends) {
      return asItIs;
    }
    StructType held =
        new StructType(
            options.fileColumns(schema, origin).stream().map(schema.fields()::get).toList());
    Fit fit = options.format().isText() ? fitText(held, files) : fitTyped(held, files.get(0));
    if (fit.columns().isEmpty()
        || fit.columns().equals(held.names().stream().map(Fit.Column::unchanged).toList())) {
      return new Fit(fit.joinsData(), List.of(), fit.text());
    }
    return new Fit(
        true,
        Stream.concat(fit.columns().stream(), keys.stream().map(Fit.Column::unchanged)).toList(),
        fit.text());
  }

  /** The files that hold data, newest first. */
  private List<Path> dataFiles(ExistingFiles contents) {
    List<Path> files = new ArrayList<>();
    for (Path file : contents.visible()) {
      boolean nameTells =
          options.isFolder() && !UNTYPED_PART.matcher(file.getFileName().toString()).matches();
      Optional<OutputFormat> format =
          nameTells ? OutputFormat.ofFile(file) : Optional.of(options.format());
      if (format.isPresent() && format.get() != options.format()) {
        throw TeckelException.failed(
            mismatch(
                "is "
                    + options.format()
                    + ", but `"
                    + destination.display()
                    + "` holds "
                    + format.get()
                    + " files"));
      }
      if (format.isPresent() && fingerprint(contents, file).size() > 0) {
        files.add(file);
      }
    }
    files.sort(
        Comparator.<Path>comparingLong(file -> fingerprint(contents, file).modified()).reversed());
    return files;
  }

  private static Fingerprint fingerprint(ExistingFiles contents, Path file) {
    return Objects.requireNonNull(contents.files().get(file));
  }

  private void requireKeys(List<String> found, List<String> keys) {
    if (!found.equals(keys)) {
      throw TeckelException.failed(
          mismatch(
                  "is "
                      + partitioning(keys)
                      + ", but `"
                      + destination.display()
                      + "` is "
                      + partitioning(found))
              .withHelp("make `partitionBy` match, or write to another folder"));
    }
  }

  private static String partitioning(List<String> keys) {
    return keys.isEmpty() ? "not partitioned" : "partitioned by " + list(keys);
  }

  /**
   * The newest file tells the columns. JSON may leave out its NULLs, so older files are read while
   * keys are missing.
   */
  private Fit fitText(StructType schema, List<Path> files) throws IOException {
    Set<String> keys = new LinkedHashSet<>();
    Optional<ExistingText> continued = Optional.empty();
    for (Path file : files) {
      ExistingText text = readText(file);
      continued = options.isFolder() ? Optional.empty() : Optional.of(text);
      if (options.format() == OutputFormat.CSV && !text.columns().isEmpty()) {
        return new Fit(true, fitCsv(schema, text.columns()), continued);
      }
      keys.addAll(text.columns());
      if (keys.size() >= schema.fields().size()) {
        break;
      }
    }
    if (keys.isEmpty()) {
      // Blank lines are rows where a CSV file has one column and no header.
      boolean mayHoldNulls =
          options.format() == OutputFormat.CSV
              && !options.csv().header()
              && schema.fields().size() == 1;
      return mayHoldNulls ? new Fit(true, List.of(), continued) : Fit.FRESH;
    }
    if (options.omitNullFields()) {
      keys.addAll(schema.names());
    }
    return new Fit(true, byName(schema, List.copyOf(keys)), continued);
  }

  private List<Fit.Column> fitCsv(StructType schema, List<String> first) {
    if (options.csv().header()) {
      return byName(schema, first);
    }
    if (first.size() != schema.fields().size()) {
      throw TeckelException.failed(
          mismatch(
                  "has "
                      + schema.fields().size()
                      + " columns, but `"
                      + destination.display()
                      + "` has "
                      + first.size())
              .withHelp("check its columns and the option `sep`"));
    }
    // Without the option a file may still start with our names, and then its order is known.
    return Set.copyOf(first).equals(Set.copyOf(schema.names())) ? byName(schema, first) : List.of();
  }

  private ExistingText readText(Path file) throws IOException {
    fetch.accept(file);
    try {
      return ExistingText.of(file, options);
    } catch (ExistingText.Mismatch mismatch) {
      String part = options.isFolder() ? "/" + destination.path().relativize(file) : "";
      throw TeckelException.failed(
          destination.problem(
              ErrorCode.DATA,
              "cannot be appended to `"
                  + destination.display()
                  + part
                  + "`: "
                  + mismatch.getMessage()),
          mismatch);
    }
  }

  private Fit fitTyped(StructType schema, Path file) {
    StructType existing = backend.schema(readDestination(file));
    List<Fit.Column> columns = new ArrayList<>();
    for (Fit.Column column :
        existing.fields().isEmpty() ? List.<Fit.Column>of() : byName(schema, existing.names())) {
      DataType ours = schema.fields().get(schema.names().indexOf(column.source())).type();
      DataType theirs = existing.fields().get(columns.size()).type();
      // Intervals are stored as their text.
      Optional<DataType> common =
          Widening.common(ours.isInterval() ? SimpleType.STRING : ours, theirs);
      // One file is written anew, and a double would round the exact numbers that it holds.
      boolean rounds =
          !options.isFolder() && ours.isFloating() && theirs.isNumeric() && !theirs.isFloating();
      if (common.isEmpty() || rounds) {
        throw TeckelException.failed(
            mismatch(
                    "has `"
                        + column.source()
                        + "` as "
                        + ours
                        + ", but `"
                        + destination.display()
                        + "` has it as "
                        + theirs)
                .withHelp("cast it to " + theirs));
      }
      columns.add(
          new Fit.Column(
              column.source(),
              column.name(),
              common.get().equals(theirs) && !ours.equals(theirs)
                  ? Optional.of(theirs)
                  : Optional.empty()));
    }
    return new Fit(true, columns, Optional.empty());
  }

  private List<Fit.Column> byName(StructType schema, List<String> wanted) {
    List<String> names = schema.names();
    if (names.equals(wanted)) {
      return names.stream().map(Fit.Column::unchanged).toList();
    }
    List<Fit.Column> columns = new ArrayList<>();
    for (String name : wanted) {
      // Reading trims the names of a header.
      List<Integer> found = Names.matches(names.contains(name) ? name : name.strip(), names);
      if (found.size() == 1) {
        columns.add(new Fit.Column(names.get(found.get(0)), name, Optional.empty()));
      }
    }
    if (wanted.size() != names.size()
        || columns.stream().map(Fit.Column::source).distinct().count() != names.size()) {
      throw TeckelException.failed(
          mismatch("cannot be appended to `" + destination.display() + "`, which has other columns")
              .withNote("the output has " + list(names))
              .withNote("the destination has " + list(wanted))
              .withHelp("select the destination's columns, or write to another path"));
    }
    return columns;
  }

  /** The frame with the columns of a fit. */
  F arrange(F frame, Fit fit) {
    return fit.columns().isEmpty() ? frame : arrange(backend, origin, frame, fit.columns());
  }

  static <F> F arrange(Backend<F> backend, Origin origin, F frame, List<Fit.Column> columns) {
    AssetRef from = new AssetRef(origin.asset(), origin.span());
    return backend.apply(
        new Select(
            origin, from, columns.stream().map(column -> entry(column, origin.span())).toList()),
        Map.of(from.name(), frame));
  }

  private static ColumnOrExpression entry(Fit.Column column, Span span) {
    if (column.equals(Fit.Column.unchanged(column.source()))) {
      return ColumnOrExpression.of(new ColumnName(column.source(), span));
    }
    Expr name = new Expr.Name(List.of(column.source()), span);
    Expr value =
        column.cast().<Expr>map(type -> new Expr.Cast(name, type, false, span)).orElse(name);
    return ColumnOrExpression.of(
        new Expression(
            value,
            Optional.of(column.name()),
            "`" + column.source() + "` as `" + column.name() + "`"));
  }

  /** The rows of one typed file, and then those of another with the same columns. */
  F union(Path first, Path second) {
    List<AssetRef> sources =
        List.of(new AssetRef("existing", origin.span()), new AssetRef("added", origin.span()));
    return backend.apply(
        new Union(origin, sources, true, ColumnMatch.BY_POSITION),
        Map.of("existing", readDestination(first), "added", readTyped(second, Map.of())));
  }

  /** One file is written anew, so it must hold nothing that reading would cut. */
  private F readDestination(Path file) {
    fetch.accept(file);
    try {
      return readTyped(file, Map.of("nanoseconds", options.isFolder() ? "drop" : "error"));
    } catch (TeckelException failure) {
      Diagnostic reason = failure.diagnostics().get(0);
      if (!reason.code().equals(Optional.of(ErrorCode.DATA))) {
        throw failure;
      }
      throw TeckelException.failed(
          destination
              .problem(
                  ErrorCode.DATA,
                  "cannot be appended to `"
                      + destination.display()
                      + "`, which cannot be read as it is")
              .withNote(reason.message())
              .withHelp("append to a folder of its own"),
          failure);
    }
  }

  private F readTyped(Path file, Map<String, String> readOptions) {
    return backend.readInput(
        new InputSource(origin, options.format().toString(), file.toString(), readOptions));
  }

  private Diagnostic mismatch(String fault) {
    return destination.problem(ErrorCode.INCOMPATIBLE_SCHEMAS, fault);
  }

  private static String list(List<String> names) {
    String shown =
        names.stream()
            .limit(COLUMNS_SHOWN)
            .map(name -> "`" + name + "`")
            .collect(Collectors.joining(", "));
    return names.size() > COLUMNS_SHOWN
        ? shown + " and " + (names.size() - COLUMNS_SHOWN) + " more"
        : shown;
  }
}
