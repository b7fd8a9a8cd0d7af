package dev.teckel.internal.spark.read;

import static org.apache.spark.sql.functions.expr;

import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.files.read.StoredColumn;
import dev.teckel.internal.spark.session.RunSession;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** Has the server find the rows that files of keys delete. Only their positions come back. */
record KeyedDeletes(
    Origin origin, RunSession session, Handovers handovers, ParquetFooters footers) {

  /** The same files, with those rows among the deleted ones. */
  Handover apply(Handover files, List<StoredColumn> columns) throws IOException {
    Map<Integer, BitSet> deleted = new TreeMap<>();
    files.deleted().forEach((file, positions) -> deleted.put(file, (BitSet) positions.clone()));
    Map<List<String>, Set<StandIn.DeletedKeys>> byColumns = new LinkedHashMap<>();
    files.deletedKeys().values().stream()
        .flatMap(List::stream)
        .forEach(
            keys ->
                byColumns
                    .computeIfAbsent(keys.columns(), first -> new LinkedHashSet<>())
                    .add(keys));
    for (Set<StandIn.DeletedKeys> alike : byColumns.values()) {
      for (Row word : words(files, columns, List.copyOf(alike))) {
        BitSet positions = deleted.computeIfAbsent(word.getInt(0), first -> new BitSet());
        BitSet.valueOf(new long[] {word.getLong(2)}).stream()
            .forEach(bit -> positions.set(Math.toIntExact(word.getLong(1) * Long.SIZE + bit)));
      }
    }
    return new Handover(files.batches(), deleted, Map.of());
  }

  /** The file, the number and the bits of each word of 64 positions that holds a deleted row. */
  private List<Row> words(
      Handover files, List<StoredColumn> columns, List<StandIn.DeletedKeys> sources)
      throws IOException {
    List<String> names = sources.get(0).columns();
    List<StoredColumn> keys =
        names.stream()
            .map(
                name ->
                    columns.stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst()
                        .orElseThrow())
            .toList();
    Handover.Reading reading = (spark, stored) -> footers.reader(spark, keys, stored);
    Handover theirs =
        handovers.of(
            origin, sources.stream().map(StandIn.DeletedKeys::file).toList(), Optional.empty());
    Map<List<?>, Integer> scopes = new HashMap<>();
    List<Row> series = new ArrayList<>();
    for (StandIn.DeletedKeys source : sources) {
      scopes.putIfAbsent(source.scope(), scopes.size());
      series.add(RowFactory.create(series.size(), scopes.get(source.scope()), source.sequence()));
    }
    List<Row> earliest = new ArrayList<>();
    files
        .deletedKeys()
        .forEach(
            (file, own) ->
                own.stream()
                    .filter(source -> source.columns().equals(names))
                    .collect(
                        Collectors.toMap(
                            StandIn.DeletedKeys::scope, StandIn.DeletedKeys::sequence, Math::min))
                    .forEach(
                        (scope, sequence) ->
                            earliest.add(RowFactory.create(file, scopes.get(scope), sequence))));
    List<String> same =
        Stream.concat(Stream.of("scope"), IntStream.range(0, names.size()).mapToObj(i -> "f" + i))
            .toList();
    return session.call(
        Optional.of(origin),
        spark -> {
          Dataset<Row> latest =
              placed(spark, theirs.rows(spark, reading, names, "row_index"), series)
                  .groupBy(same.get(0), same.stream().skip(1).toArray(String[]::new))
                  .agg(expr("max(sequence) AS latest"))
                  .toDF(
                      Stream.concat(same.stream().map(name -> "their_" + name), Stream.of("latest"))
                          .toArray(String[]::new));
          return placed(spark, files.rows(spark, reading, names, "row_index"), earliest)
              .join(
                  latest,
                  expr(
                      same.stream()
                              .map(name -> name + " <=> their_" + name + " AND ")
                              .collect(Collectors.joining())
                          + "sequence <= latest"),
                  "left_semi")
              .groupBy(expr("file"), expr("shiftright(place, 6) AS word"))
              .agg(expr("bit_or(shiftleft(1L, int(place & 63)))"))
              .collectAsList();
        });
  }

  /** The rows with each {@code scope} and {@code sequence} that is listed for their file. */
  private static Dataset<Row> placed(SparkSession spark, Dataset<Row> rows, List<Row> listed) {
    return rows.join(
        spark
            .createDataFrame(
                listed,
                DataTypes.createStructType(List.of())
                    .add("listed", DataTypes.IntegerType)
                    .add("scope", DataTypes.IntegerType)
                    .add("sequence", DataTypes.LongType))
            .hint("broadcast"),
        expr("file = listed"));
  }
}
