package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.fill;
import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;

import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.StoredColumn;
import dev.teckel.internal.files.read.parquet.ParquetFailures;
import dev.teckel.internal.files.read.parquet.ParquetFooter;
import dev.teckel.internal.files.read.parquet.ParquetInspector;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.internal.spark.session.SparkErrors;
import dev.teckel.internal.spark.sql.OwnTypes;
import dev.teckel.internal.spark.sql.SparkSpelling;
import dev.teckel.internal.spark.sql.UserSql;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/** Looks into Parquet files with the server's reader. */
final class ParquetFooters implements ParquetInspector {
  private final RunSession session;
  private final ServerFiles files;

  /** Spark's types by their names, since its client cannot parse those of nanoseconds. */
  private final Map<String, org.apache.spark.sql.types.DataType> nativeTypes =
      new ConcurrentHashMap<>();

  ParquetFooters(RunSession session, ServerFiles files) {
    this.session = session;
    this.files = files;
  }

  /**
   * Each look is a job, so files are described together, and halved only where their types differ.
   */
  @Override
  public List<List<StoredColumn>> describe(
      Origin origin, List<InputFile> inputs, List<ParquetFooter> footers) {
    String folder = linked(inputs);
    org.apache.spark.sql.types.StructType own;
    try {
      own =
          session.call(
              spark ->
                  spark.read().option("mergeSchema", inputs.size() > 1).parquet(folder).schema());
    } catch (Exception failure) {
      boolean twins = inputs.size() == 1 && SparkErrors.has(failure, "COLUMN_ALREADY_EXISTS");
      if (twins || SparkErrors.has(failure, "PARQUET_TYPE_")) {
        throw TeckelException.failed(
            InputProblems.error(
                    origin,
                    ErrorCode.UNSUPPORTED,
                    twins
                        ? "has Parquet columns whose names differ only in case, which Spark cannot tell apart"
                        : "has a Parquet type that Spark cannot read")
                .withNote(UserSql.gist(failure))
                .withHelp("use the duckdb backend, which can also rewrite the file for Spark"));
      }
      if (!String.valueOf(failure.getMessage()).contains("Invalid map type")
          && Stream.of(
                  "CANNOT_MERGE",
                  "DECIMAL_PRECISION_EXCEEDS",
                  "ST_INVALID",
                  "FAILED_READ_FILE",
                  "CANNOT_READ_FILE_FOOTER",
                  "COLUMN_ALREADY_EXISTS")
              .noneMatch(condition -> SparkErrors.has(failure, condition))) {
        throw session.explain(failure, Optional.of(origin));
      }
      if (inputs.size() == 1) {
        InputFile file = inputs.get(0);
        throw ParquetFailures.ofEngine(
            origin, file.path(), file.display(), UserSql.gist(failure), null);
      }
      int half = inputs.size() / 2;
      return Stream.concat(
              describe(origin, inputs.subList(0, half), footers.subList(0, half)).stream(),
              describe(
                  origin, inputs.subList(half, inputs.size()), footers.subList(half, inputs.size()))
                  .stream())
          .toList();
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (StructType.Field field : OwnTypes.schema(OwnTypes.inMicros(own), origin).fields()) {
      org.apache.spark.sql.types.DataType stored = own.fields()[columns.size()].dataType();
      nativeTypes.put(stored.sql(), stored);
      columns.add(
          new StoredColumn(
              field.name(), field.type(), Optional.empty(), Optional.of(stored.sql())));
    }
    return Collections.nCopies(inputs.size(), columns);
  }

  @Override
  public Optional<Misfit> findMisfit(
      Origin origin,
      List<InputFile> inputs,
      List<StoredColumn> columns,
      int column,
      DataType type) {
    StoredColumn stored = columns.get(column);
    String value = OwnTypes.held(identifier(stored.name()), stored.type());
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
    if (!stored.nativeType().orElseThrow().matches("(?s).*(TZ|TIME)\\(9\\).*")) {
      return Optional.empty();
    }
    // Text reaches the times within arrays, maps and structs.
    String value = identifier(stored.name());
    return findRow(
        origin, inputs, stored, value, "string(" + value + ") RLIKE r':\\d\\d\\.\\d{7}'");
  }

  private Optional<Misfit> findRow(
      Origin origin, List<InputFile> inputs, StoredColumn stored, String value, String condition) {
    String folder = linked(inputs);
    List<Row> found =
        session.call(
            Optional.of(origin),
            spark ->
                spark
                    .read()
                    .schema(schema(List.of(stored)))
                    .parquet(folder)
                    .where(condition)
                    .selectExpr(
                        "int(_metadata.file_name)",
                        "_metadata.row_index + 1",
                        "string(" + value + ")")
                    .takeAsList(1));
    return found.stream()
        .findFirst()
        .map(row -> new Misfit(inputs.get(row.getInt(0)), row.getLong(1), row.getString(2)));
  }

  /** The schema that reads columns which {@link #describe} gave. */
  org.apache.spark.sql.types.StructType schema(List<StoredColumn> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(
                column ->
                    DataTypes.createStructField(
                        column.name(), nativeTypes.get(column.nativeType().orElseThrow()), true))
            .toList());
  }

  private String linked(List<InputFile> inputs) {
    try {
      Path folder = files.newFolder();
      for (int i = 0; i < inputs.size(); i++) {
        Files.createSymbolicLink(folder.resolve(ServerFiles.name(i, "")), inputs.get(i).path());
      }
      return ServerFiles.uri(folder);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
