package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.parquet.Annotation;
import dev.teckel.internal.files.read.parquet.Leaf;
import dev.teckel.internal.files.read.parquet.ParquetFailures;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.files.read.parquet.ParquetInspector;
import dev.teckel.internal.files.read.parquet.StoredTimes;
import dev.teckel.internal.spark.parquet.ColumnReading;
import dev.teckel.internal.spark.parquet.ColumnReadings;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.sql.SparkSpelling;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Looks into Parquet files: at their footers here, and at their values with the server. */
final class ParquetFooters implements ParquetInspector {
  private static final String VECTORIZED = "spark.sql.parquet.enableVectorizedReader";

  private final RunSession session;
  private final Handovers handovers;

  /** By the native types of the columns that {@link #describe} gave. */
  private final Map<String, ColumnReading> readings = new ConcurrentHashMap<>();

  private final Set<Path> seen = new HashSet<>();
  private boolean byRows;

  ParquetFooters(RunSession session, Handovers handovers) {
    this.session = session;
    this.handovers = handovers;
  }

  @Override
  public List<List<StoredColumn>> describe(
      Origin origin, List<InputFile> inputs, List<ParquetFooter> footers) {
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> describe(origin, inputs.get(i), footers.get(i)))
        .toList();
  }

  private List<StoredColumn> describe(Origin origin, InputFile file, ParquetFooter footer) {
    if (footer.traits().contains(ParquetFooter.Trait.MAP_WITHOUT_VALUES)) {
      throw refused(origin, file, "a map without values");
    }
    if (footer.traits().contains(ParquetFooter.Trait.VARIANT)
        && !session.serverRelease().hasParquetMarks()) {
      throw refused(origin, file, "a variant");
    }
    for (Leaf leaf : footer.leaves()) {
      if (leaf.annotation() == Annotation.GEOMETRY || leaf.annotation() == Annotation.UNKNOWN) {
        throw refused(origin, file, "the type of its column `" + leaf.column() + "`");
      }
    }
    List<StoredColumn> columns = new ArrayList<>();
    try {
      ColumnReadings.of(file.path())
          .forEach(
              (name, reading) -> {
                String key = reading.raw().sql() + " " + reading.value().apply("v");
                readings.put(key, reading);
                columns.add(
                    new StoredColumn(name, reading.type(), Optional.empty(), Optional.of(key)));
              });
    } catch (ColumnReadings.Twins twins) {
      throw refused(origin, file, "names that differ only in case");
    } catch (IOException | RuntimeException damage) {
      throw ParquetFailures.ofEngine(
          origin, file.path(), file.display(), "its schema is not valid", damage);
    }
    return columns;
  }

  private TeckelException refused(Origin origin, InputFile file, String what) {
    return InputProblems.failed(
        origin,
        ErrorCode.UNSUPPORTED,
        "cannot read `"
            + file.display()
            + "`, as Spark "
            + session.serverRelease().version()
            + " cannot read "
            + what,
        "use the duckdb backend, which can also rewrite the file for Spark");
  }

  private ColumnReading reading(StoredColumn column) {
    return Objects.requireNonNull(readings.get(column.nativeType().orElseThrow()));
  }

  /** The SQL for a column of a file that is read as its {@link #field}. */
  String value(StoredColumn column, String raw) {
    return reading(column).value().apply(raw);
  }

  boolean isJson(StoredColumn column) {
    return column.type() == SimpleType.VARIANT
        && reading(column).raw().equals(DataTypes.StringType);
  }

  @Override
  public Optional<PageSearch> pageSearch() {
    return Optional.of(this::findTime);
  }

  private Map<InputFile, StoredTimes.Found> findTime(
      Origin origin, List<InputFile> inputs, int leaf, StoredTimes times) {
    ColumnReading column;
    try {
      column = ColumnReadings.searching(inputs.get(0).path(), leaf, times);
    } catch (IOException failure) {
      throw InputProblems.unreadable(origin, inputs.get(0).display(), failure);
    }
    String time = column.search().orElseThrow().apply("f0");
    StructField field = column.field(times.leaf().column());
    return findRow(
            origin,
            inputs,
            field,
            time,
            time + " IS NOT NULL",
            query -> session.callWith(VECTORIZED, "false", Optional.of(origin), query))
        .map(
            found -> {
              String[] parts = found.value().split(" ", 2);
              return Map.of(
                  found.file(), times.found(Long.parseLong(parts[0]), Long.parseLong(parts[1])));
            })
        .orElse(Map.of());
  }

  @Override
  public Optional<Misfit> findMisfit(
      Origin origin,
      List<InputFile> inputs,
      List<StoredColumn> columns,
      int column,
      DataType type) {
    StoredColumn stored = columns.get(column);
    String value = value(stored, "f0");
    return findRow(
        origin,
        inputs,
        stored,
        value,
        fill(
            "NOT (try_cast(try_cast({0} AS {1}) AS {2}) <=> {0})",
            value, SparkSpelling.type(type), SparkSpelling.type(stored.type())));
  }

  @Override
  public Optional<Misfit> findNanoseconds(
      Origin origin, List<InputFile> inputs, List<StoredColumn> columns, int column) {
    StoredColumn stored = columns.get(column);
    return reading(stored)
        .search()
        .map(search -> search.apply("f0"))
        .flatMap(time -> findRow(origin, inputs, stored, time, time + " IS NOT NULL"));
  }

  private Optional<Misfit> findRow(
      Origin origin, List<InputFile> inputs, StoredColumn stored, String value, String condition) {
    return findRow(
        origin,
        inputs,
        field(stored),
        value,
        condition,
        query -> session.call(Optional.of(origin), query));
  }

  private Optional<Misfit> findRow(
      Origin origin,
      List<InputFile> inputs,
      StructField column,
      String value,
      String condition,
      Function<Function<SparkSession, List<Row>>, List<Row>> caller) {
    try {
      Handover files = handOver(origin, inputs.stream().map(InputFile::path).toList());
      return caller
          .apply(
              spark ->
                  files
                      .parquet(spark, List.of(column))
                      .where(condition)
                      .selectExpr("file", "place + 1", "string(" + value + ")")
                      .takeAsList(1))
          .stream()
          .findFirst()
          .map(row -> new Misfit(inputs.get(row.getInt(0)), row.getLong(1), row.getString(2)));
    } catch (IOException failure) {
      throw InputProblems.unreadable(origin, inputs.get(0).display(), failure);
    } catch (TeckelException failure) {
      Map<Path, String> sources = new HashMap<>();
      inputs.forEach(file -> sources.put(file.path(), file.display()));
      throw blame(failure, origin, sources).orElse(failure);
    }
  }

  /**
   * A failure in the words of other engines, if Spark names only the link of one of some files.
   *
   * @param sources the name of each for the user
   */
  Optional<TeckelException> blame(
      TeckelException failure, Origin origin, Map<Path, String> sources) {
    Diagnostic error = failure.diagnostics().get(0);
    List<String> said = error.notes();
    return error
        .code()
        .filter(ErrorCode.DATA::equals)
        .flatMap(code -> handovers.namedIn(said.toString()))
        .filter(sources::containsKey)
        .map(
            path ->
                ParquetFailures.ofEngine(
                    origin,
                    path,
                    Objects.requireNonNull(sources.get(path)),
                    said.size() > 1
                        ? said.get(said.size() - 1)
                        : "Spark cannot decode one of its pages",
                    null));
  }

  /** A column that {@link #describe} gave, as Spark is asked for it. */
  StructField field(StoredColumn column) {
    return reading(column).field(column.name());
  }

  /** Has the run read Parquet row by row, if the server cannot read a file in another way. */
  private synchronized void allowFor(Path file) throws IOException {
    if (!byRows
        && seen.add(file)
        && !session.serverRelease().vectorizesSplitBytes()
        && ColumnReadings.splitsBytes(file)) {
      byRows =
          session.call(
              Optional.empty(),
              spark -> {
                spark.conf().set(VECTORIZED, false);
                return true;
              });
    }
  }

  Handover handOver(Origin origin, List<Path> files) throws IOException {
    for (Path file : files) {
      allowFor(file);
    }
    return handovers.of(origin, files, Optional.empty());
  }
}
