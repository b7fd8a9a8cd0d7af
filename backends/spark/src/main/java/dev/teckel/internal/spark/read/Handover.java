package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static org.apache.spark.sql.functions.expr;

import dev.teckel.internal.connector.StandIn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** Files as the server reads them: in a folder of links, or as objects. */
record Handover(
    List<Batch> batches,
    Map<Integer, BitSet> deleted,
    Map<Integer, List<StandIn.DeletedKeys>> deletedKeys) {
  /** Makes a reader of columns with these names. */
  interface Reading {
    DataFrameReader of(SparkSession spark, List<String> names);
  }

  /**
   * Files that one reader can load.
   *
   * @param storedNames as in {@link StandIn}
   * @param paths by the position of each file, its {@code _metadata.file_path}; none for links,
   *     whose names start with their positions
   */
  record Batch(
      Map<String, String> options,
      List<String> locations,
      Map<String, String> storedNames,
      Map<Integer, String> paths) {
    Dataset<Row> load(DataFrameReader reader) {
      return reader.options(options).load(locations.stream().distinct().toArray(String[]::new));
    }

    /** The name that the client knows a stored column by. */
    String name(String stored) {
      return storedNames.entrySet().stream()
          .filter(pair -> pair.getValue().equals(stored))
          .map(Map.Entry::getKey)
          .findFirst()
          .orElse(stored);
    }
  }

  /**
   * The columns of these names as {@code f0}, {@code f1} and so on, then the position of the {@code
   * file}, and then a {@code place} within it.
   *
   * @param place the field of Spark's {@code _metadata} that gives it
   */
  Dataset<Row> rows(SparkSession spark, Reading reading, List<String> names, String place) {
    Dataset<Row> rows =
        batches.stream()
            .map(batch -> rows(spark, batch, reading, names, place))
            .reduce(Dataset::union)
            .orElseThrow();
    return deleted.isEmpty() ? rows : withoutDeleted(spark, rows);
  }

  private static Dataset<Row> rows(
      SparkSession spark, Batch batch, Reading reading, List<String> names, String place) {
    List<String> stored =
        names.stream().map(name -> batch.storedNames.getOrDefault(name, name)).toList();
    String metadata = metadataColumn(stored);
    List<String> items = new ArrayList<>();
    stored.forEach(name -> items.add(identifier(name) + " AS f" + items.size()));
    items.add(
        switch (batch.paths.size()) {
              case 0 -> "int(left(" + metadata + ".file_name, 8))";
              case 1 -> batch.paths.keySet().iterator().next().toString();
              default -> metadata + ".file_path";
            }
            + " AS file");
    items.add(metadata + "." + place + " AS place");
    Dataset<Row> rows =
        batch.load(reading.of(spark, stored)).selectExpr(items.toArray(String[]::new));
    return batch.paths.size() > 1 ? numbered(spark, rows, batch.paths, stored.size()) : rows;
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
