package dev.teckel.internal.spark.read;

import static dev.teckel.internal.spark.sql.SparkSpelling.identifier;
import static org.apache.spark.sql.functions.expr;

import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.spark.parquet.ColumnReading;
import dev.teckel.internal.spark.parquet.ColumnReadings;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Has the server find the rows that files of keys delete. Only their positions come back. */
record KeyedDeletes(Origin origin, RunSession session, ParquetFooters footers) {
  /** The rows of a file have this {@code owner}, {@code scope} and {@code sequence}. */
  private record Listed(int owner, int scope, long sequence) {}

  /**
   * How files store a key.
   *
   * @param parts the SQL of each, from the columns as {@link Handover#rows} names them
   */
  private record Layout(List<StructField> columns, List<String> parts) {}

  /** The same files, with those rows among the deleted ones. */
  Handover apply(Handover files) throws IOException {
    Map<Integer, BitSet> deleted = new TreeMap<>();
    files.deleted().forEach((file, positions) -> deleted.put(file, (BitSet) positions.clone()));

    Map<List<Integer>, Map<Integer, StandIn.DeletedKeys>> byKey = new LinkedHashMap<>();
    files
        .deletedKeys()
        .forEach(
            (file, all) ->
                all.forEach(
                    keys ->
                        byKey
                            .computeIfAbsent(keys.ids(), first -> new TreeMap<>())
                            .put(file, keys)));
    for (Map.Entry<List<Integer>, Map<Integer, StandIn.DeletedKeys>> key : byKey.entrySet()) {
      for (Row word : words(key.getKey().size(), key.getValue())) {
        BitSet positions = deleted.computeIfAbsent(word.getInt(0), first -> new BitSet());
        BitSet.valueOf(new long[] {word.getLong(2)}).stream()
            .forEach(bit -> positions.set(Math.toIntExact(word.getLong(1) * Long.SIZE + bit)));
      }
    }
    return new Handover(files.batches(), deleted, Map.of());
  }

  /** The file, the number and the bits of each word of 64 positions that holds a deleted row. */
  private List<Row> words(int width, Map<Integer, StandIn.DeletedKeys> byFile) throws IOException {
    Map<List<?>, Integer> scopes = new HashMap<>();
    Map<StandIn.Keys, Set<Listed>> series = new LinkedHashMap<>();
    Map<StandIn.Keys, Set<Listed>> earliest = new LinkedHashMap<>();
    byFile.forEach(
        (file, deletes) -> {
          Map<Integer, Long> firsts = new TreeMap<>();
          for (StandIn.KeyFile source : deletes.files()) {
            int scope = scopes.computeIfAbsent(source.scope(), first -> scopes.size());
            list(series, source.keys(), new Listed(0, scope, source.sequence()));
            firsts.merge(scope, source.sequence(), Math::min);
          }
          firsts.forEach(
              (scope, sequence) ->
                  list(earliest, deletes.own(), new Listed(file, scope, sequence)));
        });

    Function<SparkSession, Dataset<Row>> theirs = keys(series);
    Function<SparkSession, Dataset<Row>> own = keys(earliest);
    List<String> same =
        Stream.concat(Stream.of("scope"), IntStream.range(0, width).mapToObj(i -> "k" + i))
            .toList();
    return session.call(
        Optional.of(origin),
        spark -> {
          Dataset<Row> latest =
              theirs
                  .apply(spark)
                  .groupBy(same.get(0), same.stream().skip(1).toArray(String[]::new))
                  .agg(expr("max(sequence) AS latest"))
                  .toDF(
                      Stream.concat(same.stream().map(name -> "their_" + name), Stream.of("latest"))
                          .toArray(String[]::new));
          return own.apply(spark)
              .join(
                  latest,
                  expr(
                      same.stream()
                              .map(name -> name + " <=> their_" + name + " AND ")
                              .collect(Collectors.joining())
                          + "sequence <= latest"),
                  "left_semi")
              .groupBy(expr("owner"), expr("shiftright(place, 6) AS word"))
              .agg(expr("bit_or(shiftleft(1L, int(place & 63)))"))
              .collectAsList();
        });
  }

  private static void list(Map<StandIn.Keys, Set<Listed>> all, StandIn.Keys keys, Listed listed) {
    all.computeIfAbsent(keys, first -> new LinkedHashSet<>()).add(listed);
  }

  /**
   * Each row's key as {@code k0}, {@code k1} and so on, and its {@code place}, with all that is
   * listed for its file. The union widens a part that the files store in different types.
   */
  private Function<SparkSession, Dataset<Row>> keys(Map<StandIn.Keys, Set<Listed>> files)
      throws IOException {
    Map<Layout, Map<Path, Set<Listed>>> alike = new LinkedHashMap<>();
    for (Map.Entry<StandIn.Keys, Set<Listed>> file : files.entrySet()) {
      alike
          .computeIfAbsent(layout(file.getKey()), first -> new LinkedHashMap<>())
          .put(file.getKey().file(), file.getValue());
    }

    List<Function<SparkSession, Dataset<Row>>> reads = new ArrayList<>();
    for (Map.Entry<Layout, Map<Path, Set<Listed>>> group : alike.entrySet()) {
      Layout layout = group.getKey();
      Handover given = footers.handOver(origin, List.copyOf(group.getValue().keySet()));
      String[] items =
          Stream.concat(layout.parts.stream(), Stream.of("place", "owner", "scope", "sequence"))
              .toArray(String[]::new);
      reads.add(
          spark ->
              given
                  .parquet(spark, layout.columns)
                  .join(
                      listed(spark, List.copyOf(group.getValue().values())), expr("file = listed"))
                  .selectExpr(items));
    }
    return spark ->
        reads.stream().map(read -> read.apply(spark)).reduce(Dataset::union).orElseThrow();
  }

  private static Layout layout(StandIn.Keys keys) throws IOException {
    List<String> names =
        keys.parts().stream().flatMap(path -> path.stream().limit(1)).distinct().toList();
    List<String> parts = new ArrayList<>();
    for (List<String> path : keys.parts()) {
      String value =
          path.isEmpty()
              ? "NULL"
              : path.stream()
                  .skip(1)
                  .map(name -> "." + identifier(name))
                  .collect(Collectors.joining("", "f" + names.indexOf(path.get(0)), ""));
      parts.add(value + " AS k" + parts.size());
    }
    Map<String, ColumnReading> all = ColumnReadings.of(keys.file());
    return new Layout(
        names.stream().map(name -> Objects.requireNonNull(all.get(name)).field(name)).toList(),
        parts);
  }

  private static Dataset<Row> listed(SparkSession spark, List<Set<Listed>> byPosition) {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < byPosition.size(); i++) {
      for (Listed listed : byPosition.get(i)) {
        rows.add(RowFactory.create(i, listed.owner, listed.scope, listed.sequence));
      }
    }
    return spark
        .createDataFrame(
            rows,
            DataTypes.createStructType(List.of())
                .add("listed", DataTypes.IntegerType)
                .add("owner", DataTypes.IntegerType)
                .add("scope", DataTypes.IntegerType)
                .add("sequence", DataTypes.LongType))
        .hint("broadcast");
  }
}
