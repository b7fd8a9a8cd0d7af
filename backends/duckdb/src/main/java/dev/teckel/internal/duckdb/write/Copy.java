package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.duckdb.sql.PhysicalTypes;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.write.Codec;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code COPY} statements of one output. */
final class Copy {
  private static final int ROW_GROUPS_IN_MEMORY = 16;

  /** The column of whole lines. No partition can have this name, since commas separate those. */
  private static final String LINE = "line,";

  /** A column as {@code COPY} sees it. */
  record Column(String name, String sql) {}

  private final StructType schema;
  private final WriteOptions options;
  private final OptionalLong memory;
  private final List<Column> content;
  private final List<Column> keys;
  private final List<DataType> keyTypes;

  Copy(StructType schema, WriteOptions options, Origin origin, OptionalLong memory) {
    this.memory = memory;
    this.schema = schema;
    this.options = options;
    List<Integer> held = options.fileColumns(schema, origin);
    StructType fields = new StructType(held.stream().map(schema.fields()::get).toList());
    List<String> values = held.stream().map(Copy::column).toList();
    DuckDbText text =
        new DuckDbText(
            ScalarText.of(options.text(), origin),
            options.omitNullFields() && options.format() == OutputFormat.JSON);
    this.content =
        switch (options.format()) {
          case CSV ->
              List.of(
                  new Column(
                      options.csv().header() ? options.csv().line(fields.names()) : LINE,
                      text.line(options.csv(), values, fields)));
          case JSON -> List.of(new Column(LINE, text.object(fields, values::get)));
          case PARQUET, AVRO, ORC, EXCEL -> ParquetColumns.of(values, fields, origin);
        };
    List<Integer> partitions = options.partitionColumns(schema, origin);
    this.keyTypes = partitions.stream().map(key -> schema.fields().get(key).type()).toList();
    this.keys =
        partitions.stream()
            .map(
                key ->
                    new Column(
                        schema.fields().get(key).name(),
                        PartitionKeys.sql(column(key), schema.fields().get(key).type())))
            .toList();
    ParquetColumns.requireNames(all().stream().map(Column::name).toList(), "column", origin);
  }

  private static String column(int position) {
    return "c" + position;
  }

  List<DataType> keyTypes() {
    return keyTypes;
  }

  boolean isGzippedText() {
    return options.format().isText() && options.codec() == Codec.GZIP;
  }

  private List<Column> all() {
    return Stream.concat(content.stream(), keys.stream()).toList();
  }

  /**
   * Only the first piece of a file has its header. All pieces of Parquet need one schema, but
   * DuckDB 2.0 writes a column as required if it can prove that it has no NULL. So a condition that
   * always holds, and that it cannot see through, keeps them optional.
   */
  String toFile(String query, Path file, FilePieces pieces, boolean packed) {
    String settings =
        format(pieces.isFirstNext(), packed ? options.codec() : Codec.NONE)
            + ", USE_TMP_FILE false";
    if (!pieces.areSeveral() || options.format().isText()) {
      return statement(content, query, file, settings);
    }
    List<Column> optional =
        content.stream()
            .map(
                column ->
                    new Column(column.name(), "CASE WHEN holds THEN " + column.sql() + " END"))
            .toList();
    return statement(
        optional, "SELECT *, random() < 2 AS holds FROM (\n" + query + "\n)", file, settings);
  }

  /** DuckDB percent-encodes names and values, so that none can leave the folder. */
  String toPartitions(String query, Path folder) {
    String names =
        keys.stream()
            .map(key -> SqlQuoting.identifier(key.name()))
            .collect(Collectors.joining(", "));
    return statement(
        all(),
        query,
        folder,
        format(true, options.codec())
            + ", PARTITION_BY ("
            + names
            + "), FILENAME_PATTERN 'part-{i}', FILE_EXTENSION "
            + SqlQuoting.string(options.extension().substring(1)));
  }

  /** A query with the output's columns and no rows. */
  String noRows() {
    return IntStream.range(0, schema.fields().size())
        .mapToObj(
            i ->
                "CAST(NULL AS "
                    + PhysicalTypes.of(schema.fields().get(i).type())
                    + ") AS "
                    + column(i))
        .collect(Collectors.joining(", ", "SELECT ", " WHERE false"));
  }

  /** The first part of a folder, in the partition of NULLs if it has partitions. */
  Path firstPart(Path folder) {
    Path partition = folder;
    for (Column key : keys) {
      partition =
          partition.resolve(
              PercentEncoding.encode(key.name()) + "=" + PercentEncoding.NULL_PARTITION);
    }
    return partition.resolve("part-0" + options.extension());
  }

  private String statement(List<Column> columns, String query, Path path, String settings) {
    String list =
        columns.stream()
            .map(column -> column.sql() + " AS " + SqlQuoting.identifier(column.name()))
            .collect(Collectors.joining(", "));
    return "COPY (SELECT "
        + list
        + " FROM (\n"
        + query
        + "\n)) TO "
        + SqlQuoting.string(path.toString())
        + " ("
        + settings
        + ")";
  }

  private String format(boolean first, Codec packing) {
    String codec = "COMPRESSION " + (packing == Codec.NONE ? "uncompressed" : packing);
    if (options.format() == OutputFormat.PARQUET) {
      // A row group is held whole, several at a time, and cannot spill.
      return "FORMAT parquet, "
          + codec
          + (memory.isPresent()
              ? ", ROW_GROUP_SIZE_BYTES " + memory.getAsLong() / ROW_GROUPS_IN_MEMORY
              : "");
    }
    return "FORMAT csv, QUOTE '', ESCAPE '', HEADER "
        + (first && options.csv().header())
        + ", NEW_LINE "
        + SqlQuoting.string(options.text().lineEnd())
        + ", "
        + codec;
  }
}
