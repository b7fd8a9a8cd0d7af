package dev.teckel.internal.runtime.output.sink;

import dev.teckel.backend.Backend;
import dev.teckel.internal.common.Widening;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.Fingerprint;
import dev.teckel.internal.files.write.ExistingText;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.combine.ColumnMatch;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Matches a frame's columns with those of the data that it is added to, using only ordinary
 * transformations.
 */
final class Fitting<F> {
  private static final Pattern UNTYPED_PART = Pattern.compile("part-[^.]*");

  /** Gives a file of the destination where this machine can read it. */
  interface Fetcher {
    Path fetch(Path file) throws IOException;

    /** The columns of a file that is no text, if they are known without it. */
    default Optional<StructType> columns(Path file) {
      return Optional.empty();
    }
  }

  private final Backend<F> backend;
  private final FileTarget destination;
  private final WriteOptions options;
  private final Origin origin;
  private final Fetcher fetcher;

  Fitting(Backend<F> backend, FileTarget destination, Fetcher fetcher) {
    this.fetcher = fetcher;
    this.backend = backend;
    this.destination = destination;
    this.options = destination.options();
    this.origin = destination.origin();
  }

  /**
   * @param cleared the files that go, and so need not fit
   */
  Fit fit(OutputRows rows, ExistingFiles contents, Set<Path> cleared) throws IOException {
    WriteMode mode = destination.output().mode();
    boolean joins =
        mode == WriteMode.APPEND || (mode == WriteMode.OVERWRITE && !destination.replacesAll());
    List<Path> files = joins ? dataFiles(contents) : new ArrayList<>();
    files.removeIf(cleared::contains);
    if (files.isEmpty()) {
      return Fit.FRESH;
    }
    StructType schema = rows.schema();
    Fit asItIs = new Fit(true, List.of(), Optional.empty());
    if (schema.fields().isEmpty()) {
      // A backend that learns columns from rows knows none of an empty frame.
      return options.isFolder() || !options.format().isText()
          ? asItIs
          : new Fit(true, List.of(), Optional.of(readText(contents, files.get(0))));
    }
    List<String> keys =
        options.partitionColumns(schema, origin).stream().map(schema.names()::get).toList();
    files.stream()
        .map(contents::partitionKeys)
        .distinct()
        .forEach(found -> requireKeys(found, keys));
    if (mode == WriteMode.OVERWRITE && options.dynamic() && !options.mergeSchema()) {
      return asItIs;
    }
    StructType held = options.fileSchema(schema, origin);
    Fit fit;
    try {
      fit =
          options.format().isText() ? fitText(held, contents, files) : fitTyped(held, files.get(0));
    } catch (TeckelException mismatch) {
      // A day without rows clears its partition, whatever types were guessed for it.
      if (options.replaceWhere().isPresent() && rows.isEmpty()) {
        return asItIs;
      }
      throw mismatch;
    }
    if (fit.columns().isEmpty()
        || fit.columns().equals(ColumnNames.unchanged(held, held.names()))) {
      return fit.writing(List.of());
    }
    return fit.writing(
        Stream.concat(fit.columns().stream(), ColumnNames.unchanged(schema, keys).stream())
            .toList());
  }

  /** Whether a part is the one that only keeps the columns of an empty result. */
  boolean isEmptyPart(Path file) throws IOException {
    Path local = fetcher.fetch(file);
    return options.format().isText()
        ? ExistingText.hasNoRows(local, options)
        : backend.fetch(readDestination(local), 1).values().isEmpty();
  }

  /** The files that hold data, newest first. */
  List<Path> dataFiles(ExistingFiles contents) {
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
    return keys.isEmpty() ? "not partitioned" : "partitioned by " + ColumnNames.list(keys);
  }

  /**
   * The newest file tells the columns. JSON may leave out its NULLs, so older files are read while
   * keys are missing.
   */
  private Fit fitText(StructType schema, ExistingFiles contents, List<Path> files)
      throws IOException {
    Set<String> keys = new LinkedHashSet<>();
    Optional<ExistingText> continued = Optional.empty();
    for (Path file : files) {
      ExistingText text = readText(contents, file);
      continued = options.isFolder() ? Optional.empty() : Optional.of(text);
      if (options.format() == OutputFormat.CSV && !text.columns().isEmpty()) {
        return Fit.of(fitCsv(schema, text.columns()), text.columns().size(), continued);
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
    return Fit.of(
        ColumnNames.match(destination, schema, List.copyOf(keys)), keys.size(), continued);
  }

  private List<OutputRows.Column> fitCsv(StructType schema, List<String> first) {
    if (options.csv().header()) {
      return ColumnNames.match(destination, schema, first);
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
              .withHelp(
                  options.mergeSchema()
                      ? "`mergeSchema` needs the names of a `header`; write to another path"
                      : "check its columns and the option `sep`"));
    }
    // Without the option a file may still start with our names, and then its order is known.
    return Set.copyOf(first).equals(Set.copyOf(schema.names()))
        ? ColumnNames.match(destination, schema, first)
        : List.of();
  }

  private ExistingText readText(ExistingFiles contents, Path file) throws IOException {
    try {
      return ExistingText.of(fetcher.fetch(file), options);
    } catch (ExistingText.Mismatch mismatch) {
      throw unfit(contents, file, mismatch);
    }
  }

  TeckelException unfit(ExistingFiles contents, Path file, ExistingText.Mismatch mismatch) {
    String part = options.isFolder() ? "/" + contents.destination().relativize(file) : "";
    return TeckelException.failed(
        destination.problem(
            ErrorCode.DATA,
            "cannot be appended to `"
                + destination.display()
                + part
                + "`: "
                + mismatch.getMessage()),
        mismatch);
  }

  private Fit fitTyped(StructType schema, Path file) throws IOException {
    Optional<StructType> known = fetcher.columns(file);
    StructType existing =
        known.isPresent() ? known.get() : backend.schema(readDestination(fetcher.fetch(file)));
    List<OutputRows.Column> columns = new ArrayList<>();
    for (OutputRows.Column column :
        existing.fields().isEmpty()
            ? List.<OutputRows.Column>of()
            : ColumnNames.match(destination, schema, existing.names())) {
      DataType ours = column.type();
      DataType theirs =
          columns.size() < existing.fields().size()
              ? existing.fields().get(columns.size()).type()
              : ours;

      Optional<DataType> common = Widening.common(ours, theirs);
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
          new OutputRows.Column(
              column.source(), column.name(), common.get().equals(theirs) ? theirs : ours));
    }
    return Fit.of(columns, existing.fields().size(), Optional.empty());
  }

  /** The rows of one typed file, and then those of another with the same columns. */
  F union(Path first, Path second) {
    List<AssetRef> sources =
        List.of(new AssetRef("existing", origin.span()), new AssetRef("added", origin.span()));
    return backend.apply(
        new Union(origin, sources, true, ColumnMatch.BY_POSITION),
        Map.of("existing", readDestination(first), "added", readTyped(second, Map.of())));
  }

  private F readDestination(Path file) {
    return read(file, options.isFolder() ? "drop" : "error");
  }

  /** A file that is written anew must hold nothing that reading would cut. */
  F readExactly(Path file) {
    return read(file, "error");
  }

  private F read(Path file, String nanoseconds) {
    try {
      return readTyped(file, Map.of("nanoseconds", nanoseconds));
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
}
