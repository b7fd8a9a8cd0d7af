package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static org.apache.spark.sql.functions.expr;

import dev.teckel.internal.connector.StandIn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Files as the server reads them: in a folder of links, or as objects. */
record Handover(
    List<Batch> batches,
    Map<Integer, BitSet> deleted,
    Map<Integer, List<StandIn.DeletedKeys>> deletedKeys) {
  /**
   * Files that one reader can load.
   *
   * @param renamed the columns whose names, or whose fields' names, the files have otherwise
   * @param paths by the position of each file, its {@code _metadata.file_path}; none for links,
   *     whose names start with their positions
   */
  record Batch(
      Map<String, String> options,
      List<String> locations,
      Map<String, StructField> renamed,
      Map<Integer, String> paths) {
    Dataset<Row> load(DataFrameReader reader) {
      return reader.options(options).load(locations.stream().distinct().toArray(String[]::new));
    }
  }

  /**
   * These columns as {@code f0}, {@code f1} and so on, then the position of the {@code file}, and
   * then a {@code place} within it.
   *
   * @param place the field of Spark's {@code _metadata} that gives it
   */
  Dataset<Row> rows(
      SparkSession spark,
      Function<DataFrameReader, DataFrameReader> format,
      List<StructField> columns,
      String place) {
    Dataset<Row> rows =
        batches.stream()
            .map(batch -> rows(spark, batch, format, columns, place))
            .reduce(Dataset::union)
            .orElseThrow();
    return deleted.isEmpty() ? rows : withoutDeleted(spark, rows);
  }

  /** The same of Parquet files, where a place is the position of a row. */
  Dataset<Row> parquet(SparkSession spark, List<StructField> columns) {
    return rows(spark, reader -> reader.format("parquet"), columns, "row_index");
  }

  private static Dataset<Row> rows(
      SparkSession spark,
      Batch batch,
      Function<DataFrameReader, DataFrameReader> format,
      List<StructField> columns,
      String place) {
    List<StructField> stored =
        columns.stream()
            .map(column -> named(column, batch.renamed.getOrDefault(column.name(), column)))
            .toList();
    String metadata = metadataColumn(stored.stream().map(StructField::name).toList());

    List<Column> items = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      Column value = expr(identifier(stored.get(i).name()));
      DataType type = columns.get(i).dataType();
      // A cast takes the fields of a struct by their positions.
      items.add((type.equals(stored.get(i).dataType()) ? value : value.cast(type)).as("f" + i));
    }
    String file =
        switch (batch.paths.size()) {
          case 0 -> "int(left(" + metadata + ".file_name, 8))";
          case 1 -> batch.paths.keySet().iterator().next().toString();
          default -> metadata + ".file_path";
        };
    items.add(expr(file).as("file"));
    items.add(expr(metadata + "." + place).as("place"));

    StructType schema = DataTypes.createStructType(stored);
    Dataset<Row> rows =
        batch
            .load(
                format
                    .apply(spark.read())
                    .schema(stored.isEmpty() ? schema.add("absent", DataTypes.StringType) : schema))
            .select(items.toArray(Column[]::new));
    return batch.paths.size() > 1 ? numbered(spark, rows, batch.paths, stored.size()) : rows;
  }

  /** A column with the names that another of the same shape has, at any depth. */
  private static StructField named(StructField column, StructField names) {
    return DataTypes.createStructField(
        names.name(), named(column.dataType(), names.dataType()), true);
  }

  private static DataType named(DataType type, DataType names) {
    if (type instanceof StructType own && names instanceof StructType other) {
      return DataTypes.createStructType(
          IntStream.range(0, own.length())
              .mapToObj(i -> named(own.apply(i), other.apply(i)))
              .toList());
    }
    if (type instanceof ArrayType own && names instanceof ArrayType other) {
      return DataTypes.createArrayType(named(own.elementType(), other.elementType()));
    }
    return type instanceof MapType own && names instanceof MapType other
        ? DataTypes.createMapType(
            named(own.keyType(), other.keyType()), named(own.valueType(), other.valueType()))
        : type;
  }

  /** Spark puts underscores before the name of its column until no stored column has it. */
  private static String metadataColumn(List<String> stored) {
    String name = "_metadata";
    while (stored.stream().anyMatch(name::equalsIgnoreCase)) {
      name = "_" + name;
    }
    return name;
  }

  /** A broadcast leaves the rows in their tasks and in their order. */
  static Dataset<Row> numbered(
      SparkSession spark, Dataset<Row> rows, Map<Integer, String> paths, int width) {
    Dataset<Row> numbers =
        spark.createDataFrame(
            paths.entrySet().stream()
                .map(path -> RowFactory.create(path.getValue(), path.getKey()))
                .toList(),
            DataTypes.createStructType(List.of())
                .add("path", DataTypes.StringType)
                .add("number", DataTypes.IntegerType));
    return rows.join(numbers.hint("broadcast"), expr("file = path"), "left")
        .selectExpr(
            Stream.concat(
                    IntStream.range(0, width).mapToObj(i -> "f" + i),
                    Stream.of(
                        "coalesce(number, raise_error('a file that was not listed: ' || file)) AS file",
                        "place"))
                .toArray(String[]::new));
  }

  /** The server is sent 64 positions in each number. */
  private Dataset<Row> withoutDeleted(SparkSession spark, Dataset<Row> rows) {
    List<Row> words = new ArrayList<>();
    deleted.forEach(
        (file, positions) -> {
          long[] bits = positions.toLongArray();
          IntStream.range(0, bits.length)
              .filter(i -> bits[i] != 0)
              .forEach(i -> words.add(RowFactory.create(file, i, bits[i])));
        });
    Dataset<Row> gone =
        spark.createDataFrame(
            words,
            DataTypes.createStructType(List.of())
                .add("owner", DataTypes.IntegerType)
                .add("word", DataTypes.IntegerType)
                .add("bits", DataTypes.LongType));
    return rows.join(
        gone.hint("broadcast"),
        expr("file = owner AND shiftright(place, 6) = word AND getbit(bits, int(place & 63)) = 1"),
        "left_anti");
  }
}
