package dev.teckel.internal.duckdb.read;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.execution.PlanEngine;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.ReadContext;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.open.InputReader;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens inputs, and writes the queries that read them. */
public final class DuckDbInputs {
  private static final long ROWS_WORTH_A_HINT = 10_000;

  private final DuckDbParquetFiles parquet;
  private final InputReader reader;
  private final ReadContext context;
  private final LongAdder openedBytes = new LongAdder();

  public DuckDbInputs(Database database, BackendContext context) {
    this(database, PlanEngine.reading(context, context::scratch));
  }

  DuckDbInputs(Database database, ReadContext context) {
    parquet = new DuckDbParquetFiles(database);
    reader = new InputReader(context.respelling(), parquet);
    this.context = context;
  }

  /**
   * Checks all of an input, and describes it. For CSV and JSON this does not wait for the database
   * to start.
   */
  public Dataset open(InputSource input, InputFiles.Listing files) {
    files.files().forEach(file -> openedBytes.add(file.size()));
    Dataset dataset = reader.open(input, files);
    return context.dryRun() ? dataset : new TextParts(context, dataset).ofCsv();
  }

  /** The size of all the files that have been opened. */
  public long openedBytes() {
    return openedBytes.sum();
  }

  /**
   * A SELECT of a dataset's rows, in order. Its columns are {@code c<i>} for each asked position in
   * the schema, of the types of {@link PhysicalTypes}.
   *
   * @param ordinal whether to add {@code ord}, which rises with the rows' order and is the same on
   *     every run
   */
  public static String select(Dataset dataset, List<Integer> columns, boolean ordinal) {
    if (dataset.groups().isEmpty()) {
      return selectList(
              dataset,
              columns,
              field -> DuckDbConversions.nullOf(field.type()),
              ordinal ? "CAST(0 AS BIGINT)" : null)
          + " WHERE false";
    }
    List<String> names = columns.stream().map(dataset.schema().names()::get).toList();
    List<String> selects = new ArrayList<>();
    long before = 0;
    for (FileGroup group : dataset.groups()) {
      GroupSelect select = new GroupSelect(group, names);
      selects.add(
          selectList(dataset, columns, select::value, ordinal ? select.ordinal(before) : null)
              + select.from(ordinal));
      before += group.ordinals();
    }
    return selects.size() == 1
        ? selects.get(0)
        : "SELECT * FROM (" + String.join(" UNION ALL ", selects) + ")";
  }

  /**
   * What to append to {@link #select} so that the planner knows how many rows there are. DuckDB 2.0
   * takes a text file that it has not sniffed for 42 rows, and so holds it whole to join it with a
   * small table. No option says otherwise, but it expects a row from each empty list.
   */
  public static String sizeHint(Dataset dataset, List<Integer> columns, boolean ordinal) {
    long rows =
        dataset.groups().stream()
            .filter(group -> !(group.storage() instanceof Storage.Parquet))
            .flatMap(group -> group.files().stream())
            .mapToLong(DataFile::rows)
            .sum();
    if (rows < ROWS_WORTH_A_HINT) {
      return "";
    }
    return " UNION ALL "
        + selectList(
            dataset,
            columns,
            field -> "CAST(nothing AS " + PhysicalTypes.of(field.type()) + ")",
            ordinal ? "CAST(nothing AS BIGINT)" : null)
        + " FROM (SELECT unnest(CAST([] AS VARCHAR[])) AS nothing FROM range("
        + rows
        + "))";
  }

  private static String selectList(
      Dataset dataset,
      List<Integer> columns,
      Function<StructType.Field, String> value,
      @Nullable String ordinal) {
    StringJoiner list =
        new StringJoiner(", ", "SELECT ", "").setEmptyValue("SELECT true AS present");
    for (int column : columns) {
      list.add(value.apply(dataset.schema().fields().get(column)) + " AS c" + column);
    }
    if (ordinal != null) {
      list.add(ordinal + " AS ord");
    }
    return list.toString();
  }

  /**
   * Our own account of a query's failure, if one of the files that it read is the cause. It may
   * read Parquet files whole, so other causes are best ruled out first.
   */
  public Optional<TeckelException> blame(List<Dataset> datasets, SQLException failure) {
    if (!ReadFailures.mayBeDueToFile(failure)) {
      return Optional.empty();
    }
    return datasets.stream()
        .flatMap(
            dataset ->
                dataset.groups().stream()
                    .flatMap(group -> blame(dataset.origin(), group, failure).stream()))
        .findFirst();
  }

  private Optional<TeckelException> blame(Origin origin, FileGroup group, SQLException failure) {
    List<DataFile> files = group.files();
    Optional<TeckelException> unreadable =
        files.stream()
            .flatMap(file -> ReadFailures.ofUnreadable(origin, file.path(), file.source()).stream())
            .findFirst();
    if (unreadable.isPresent()) {
      return unreadable;
    }
    if (group.storage() instanceof Storage.Parquet) {
      return parquet
          .findCorrupt(files.stream().map(DataFile::path).toList())
          .map(
              culprit ->
                  ReadFailures.ofParquet(
                      origin,
                      files.get(culprit.position()).path(),
                      files.get(culprit.position()).source(),
                      culprit.failure()));
    }
    // Every byte of a text file was checked when it was opened.
    String message = String.valueOf(failure.getMessage());
    return files.stream()
        .filter(
            file ->
                message.contains("file = " + file.path() + "\n")
                    || message.contains("file \"" + file.path() + "\""))
        .findFirst()
        .map(
            file ->
                TeckelException.failed(
                    InputProblems.badFile(
                            origin,
                            file.source(),
                            "it passed its check, but then DuckDB refused it")
                        .withHelp("if something was writing to it, run again"),
                    failure));
  }
}
