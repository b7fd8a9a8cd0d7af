package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.duckdb.engine.Database;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.StoredColumn;
import dev.teckel.internal.files.read.parquet.Annotation;
import dev.teckel.internal.files.read.parquet.Leaf;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.files.read.parquet.ParquetInspector;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Looks into Parquet files with DuckDB's reader. */
final class DuckDbParquetFiles implements ParquetInspector {
  private final Database database;

  private interface Probe {
    void run(List<Path> files) throws SQLException;
  }

  /** A file that DuckDB fails to read, by its position. */
  record Culprit(int position, SQLException failure) {}

  DuckDbParquetFiles(Database database) {
    this.database = database;
  }

  @Override
  public List<List<StoredColumn>> describe(
      Origin origin, List<InputFile> files, List<ParquetFooter> footers) {
    List<Path> paths = files.stream().map(InputFile::path).toList();
    try {
      Map<String, List<StoredColumn>> byPath =
          database.query(schemaQuery(paths), rows -> columns(origin, rows));
      return IntStream.range(0, paths.size())
          .mapToObj(
              i ->
                  withInstants(
                      byPath.getOrDefault(paths.get(i).toString(), List.of()), footers.get(i)))
          .toList();
    } catch (SQLException failure) {
      throw explain(origin, files, failure, some -> database.execute(schemaQuery(some)));
    }
  }

  /** INT96 is how Spark and Hive store an instant, and DuckDB gives it no zone. */
  private static List<StoredColumn> withInstants(List<StoredColumn> columns, ParquetFooter footer) {
    if (footer.leaves().stream().noneMatch(leaf -> leaf.annotation() == Annotation.INT96)) {
      return columns;
    }
    Map<String, List<Leaf>> timestamps =
        footer.leaves().stream()
            .filter(Leaf::isTimestamp)
            .collect(Collectors.groupingBy(Leaf::column));
    return columns.stream()
        .map(
            column ->
                new StoredColumn(
                    column.name(),
                    withInstants(
                        column.type(),
                        timestamps.getOrDefault(column.name(), List.of()).iterator()),
                    column.target(),
                    column.nativeType()))
        .toList();
  }

  private static DataType withInstants(DataType type, Iterator<Leaf> timestamps) {
    if (type != SimpleType.TIMESTAMP && type != SimpleType.TIMESTAMP_NTZ) {
      return TypeTrees.withParts(type, part -> withInstants(part, timestamps));
    }
    return timestamps.hasNext() && timestamps.next().annotation() == Annotation.INT96
        ? SimpleType.TIMESTAMP
        : type;
  }

  private static String schemaQuery(List<Path> paths) {
    return "SELECT file_name, name, num_children, duckdb_type FROM parquet_schema("
        + TableFunctions.files(paths)
        + ")";
  }

  /** Each file's rows list its schema's tree: the root, and each node before its children. */
  private static Map<String, List<StoredColumn>> columns(Origin origin, ResultSet rows)
      throws SQLException {
    Map<String, List<StoredColumn>> byPath = new HashMap<>();
    Map<String, Optional<DataType>> types = new HashMap<>();
    long descendants = 0;
    while (rows.next()) {
      List<StoredColumn> columns = byPath.get(rows.getString("file_name"));
      if (columns == null) {
        byPath.put(rows.getString("file_name"), new ArrayList<>());
        descendants = 0;
      } else if (descendants > 0) {
        descendants += rows.getLong("num_children") - 1;
      } else {
        descendants = rows.getLong("num_children");
        String name = rows.getString("name");
        String nativeType = String.valueOf(rows.getString("duckdb_type"));
        DataType type =
            types
                .computeIfAbsent(nativeType, NativeTypes::typeOf)
                .orElseThrow(
                    () ->
                        TeckelException.failed(
                            InputProblems.error(
                                origin,
                                ErrorCode.UNSUPPORTED,
                                "has the column `"
                                    + name
                                    + "` of the type "
                                    + InputProblems.excerpt(nativeType)
                                    + ", which cannot be read")));
        columns.add(new StoredColumn(name, type, Optional.empty(), Optional.of(nativeType)));
      }
    }
    return byPath;
  }

  @Override
  public Optional<Misfit> findMisfit(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column, DataType type) {
    String nativeType = columns.get(column).nativeType().orElseThrow();
    String value = NativeTypes.conform(TableFunctions.column(column), nativeType);
    String back =
        "TRY_CAST(TRY_CAST("
            + value
            + " AS "
            + PhysicalTypes.of(type)
            + ") AS "
            + PhysicalTypes.of(NativeTypes.typeOf(nativeType).orElseThrow())
            + ")";
    return findRow(origin, files, columns.size(), value, back + " IS DISTINCT FROM " + value);
  }

  @Override
  public Optional<Misfit> findNanoseconds(
      Origin origin, List<InputFile> files, List<StoredColumn> columns, int column) {
    String nativeType = columns.get(column).nativeType().orElseThrow();
    if (!nativeType.contains("_NS")) {
      return Optional.empty();
    }
    String value = TableFunctions.column(column);
    // Text is slow, but reaches the times within lists, maps and structs.
    String finer =
        nativeType.endsWith("_NS")
            ? "CAST("
                + NativeTypes.conform(value, nativeType)
                + " AS "
                + nativeType
                + ") <> "
                + value
            : "regexp_matches(CAST(" + value + " AS VARCHAR), ':\\d\\d\\.\\d{7}')";
    return findRow(origin, files, columns.size(), value, finer);
  }

  private Optional<Misfit> findRow(
      Origin origin, List<InputFile> files, int width, String value, String condition) {
    String query =
        "SELECT file_index, file_row_number, CAST("
            + value
            + " AS VARCHAR) FROM "
            + TableFunctions.parquet(files.stream().map(InputFile::path).toList())
            + TableFunctions.alias(width, false)
            + " WHERE "
            + condition
            + " LIMIT 1";
    try {
      return database.query(
          query,
          rows ->
              rows.next()
                  ? Optional.of(
                      new Misfit(files.get(rows.getInt(1)), rows.getLong(2) + 1, rows.getString(3)))
                  : Optional.empty());
    } catch (SQLException failure) {
      throw explain(origin, files, failure, this::readWhole);
    }
  }

  /** The first of some files with the same columns that cannot be read to its end. */
  Optional<Culprit> findCorrupt(List<Path> files) {
    return culprit(files, 0, files.size(), this::readWhole);
  }

  private void readWhole(List<Path> files) throws SQLException {
    database.execute("SELECT max(hash(COLUMNS(*))) FROM " + TableFunctions.parquet(files));
  }

  /** DuckDB's errors often name no file, so it is found by halving. */
  private Optional<Culprit> culprit(List<Path> files, int from, int to, Probe probe) {
    try {
      probe.run(files.subList(from, to));
      return Optional.empty();
    } catch (SQLException failure) {
      if (!ReadFailures.mayBeDueToFile(failure)) {
        return Optional.empty();
      }
      int middle = (from + to) >>> 1;
      return to - from == 1
          ? Optional.of(new Culprit(from, failure))
          : culprit(files, from, middle, probe).or(() -> culprit(files, middle, to, probe));
    }
  }

  private TeckelException explain(
      Origin origin, List<InputFile> files, SQLException failure, Probe probe) {
    if (database.isCancelled()) {
      return TeckelException.failed(InputProblems.cancelled(origin), failure);
    }
    return culprit(files.stream().map(InputFile::path).toList(), 0, files.size(), probe)
        .map(
            culprit ->
                ReadFailures.ofParquet(
                    origin,
                    files.get(culprit.position()).path(),
                    files.get(culprit.position()).display(),
                    culprit.failure()))
        .orElseGet(
            () ->
                TeckelException.failed(
                    InputProblems.error(origin, ErrorCode.BACKEND, "could not be opened")
                        .withNote(ReadFailures.summary(failure)),
                    failure));
  }
}
