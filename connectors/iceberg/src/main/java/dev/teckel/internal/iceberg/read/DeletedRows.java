package dev.teckel.internal.iceberg.read;

import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.exchange.ColumnarFile;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.iceberg.table.TableDamage;
import dev.teckel.internal.iceberg.table.TableFiles;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/** Tells the rows of data files that delete files remove. Each of those is read once, and kept. */
final class DeletedRows {
  /**
   * The keys of an equality delete file.
   *
   * @param units what the numbers of each column count
   */
  private record Keys(List<String> units, Set<List<@Nullable Object>> values) {}

  /** The same, of a file that a cluster reads. */
  private record ClusterKeys(List<String> units, StandIn.KeyFile file) {}

  private final ConnectorContext run;
  private final TableVersion version;
  private final Map<String, Map<String, BitSet>> positions = new ConcurrentHashMap<>();
  private final Map<String, Keys> keys = new ConcurrentHashMap<>();
  private final Map<String, ClusterKeys> clusterKeys = new ConcurrentHashMap<>();

  DeletedRows(ConnectorContext run, TableVersion version) {
    this.run = run;
    this.version = version;
  }

  /** The positions in a file that some of its delete files remove. */
  BitSet of(FileScanTask task, List<DeleteFile> some, TableFile file) throws IOException {
    BitSet deleted = new BitSet();
    Map<List<Integer>, List<Keys>> byColumns = new HashMap<>();
    for (DeleteFile deletes : some) {
      if (deletes.content() == FileContent.EQUALITY_DELETES) {
        byColumns
            .computeIfAbsent(deletes.equalityFieldIds(), unused -> new ArrayList<>())
            .add(
                keys.computeIfAbsent(
                    deletes.location(), unused -> version.table().guarded(() -> keys(deletes))));
      } else if (ContentFileUtil.isDV(deletes)) {
        vector(deletes).forEach(position -> deleted.set(Math.toIntExact(position)));
      } else {
        deleted.or(
            positions
                .computeIfAbsent(
                    deletes.location(), unused -> version.table().guarded(() -> positions(deletes)))
                .getOrDefault(task.file().location(), new BitSet()));
      }
    }
    byColumns.forEach(
        (ids, sets) ->
            TableDamage.reading(file.display(), () -> matching(task, file, ids, sets, deleted)));
    return deleted;
  }

  /** Where a cluster finds the keys of a file, and of some of its equality deletes. */
  List<StandIn.DeletedKeys> forCluster(FileScanTask task, List<DeleteFile> some, TableFile file)
      throws IOException {
    Map<List<Integer>, List<ClusterKeys>> byColumns = new HashMap<>();
    for (DeleteFile deletes : some) {
      byColumns
          .computeIfAbsent(deletes.equalityFieldIds(), unused -> new ArrayList<>())
          .add(
              clusterKeys.computeIfAbsent(
                  deletes.location(),
                  unused -> version.table().guarded(() -> clusterKeys(deletes))));
    }

    List<StandIn.DeletedKeys> found = new ArrayList<>();
    byColumns.forEach(
        (ids, sets) -> {
          List<List<String>> parts =
              key(task, file, ids, sets.stream().map(ClusterKeys::units).toList()).stream()
                  .map(leaf -> leaf.map(DeletedRows::names).orElse(List.of()))
                  .toList();
          found.add(
              new StandIn.DeletedKeys(
                  ids,
                  new StandIn.Keys(file.path(), parts),
                  sets.stream().map(ClusterKeys::file).toList()));
        });
    return found;
  }

  private ClusterKeys clusterKeys(DeleteFile deletes) throws IOException {
    TableFile file = TableFile.of(version, deletes, true);
    List<ColumnDescriptor> leaves = leaves(file, columns(file), deletes.equalityFieldIds());
    List<@Nullable Object> scope = new ArrayList<>(List.of(deletes.specId()));
    for (int i = 0; i < deletes.partition().size(); i++) {
      scope.add(deletes.partition().get(i, Object.class));
    }
    return new ClusterKeys(
        leaves.stream().map(DeletedRows::unit).toList(),
        new StandIn.KeyFile(
            new StandIn.Keys(file.path(), leaves.stream().map(DeletedRows::names).toList()),
            scope,
            deletes.dataSequenceNumber()));
  }

  private static List<String> names(ColumnDescriptor leaf) {
    return List.of(leaf.getPath());
  }

  private ColumnarFile columns(TableFile file) {
    return TableDamage.reading(
        file.display(), () -> new ColumnarFile(file.path(), run::checkCancelled));
  }

  private PositionDeleteIndex vector(DeleteFile deletes) throws IOException {
    TableFiles files = version.table().files();
    Path path = files.fetch(deletes.location());
    return TableDamage.reading(
        files.display(deletes.location()),
        () -> {
          try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
            byte[] bytes =
                new byte[Math.toIntExact(Math.min(in.length(), deletes.contentSizeInBytes()))];
            in.seek(deletes.contentOffset());
            in.readFully(bytes);
            return PositionDeleteIndex.deserialize(bytes, deletes);
          }
        });
  }

  private Map<String, BitSet> positions(DeleteFile deletes) throws IOException {
    TableFile file = TableFile.of(version, deletes);
    return TableDamage.reading(
        file.display(),
        () -> {
          ColumnarFile columns = columns(file);
          Map<String, BitSet> byFile = new HashMap<>();
          columns.forEachRow(
              leaves(
                  file,
                  columns,
                  List.of(
                      MetadataColumns.DELETE_FILE_PATH.fieldId(),
                      MetadataColumns.DELETE_FILE_POS.fieldId())),
              row ->
                  byFile
                      .computeIfAbsent(
                          ((Binary) Objects.requireNonNull(row[0])).toStringUsingUTF8(),
                          unused -> new BitSet())
                      .set(Math.toIntExact((Long) Objects.requireNonNull(row[1]))));
          return byFile;
        });
  }

  private static List<ColumnDescriptor> leaves(
      TableFile file, ColumnarFile columns, List<Integer> ids) {
    return ids.stream()
        .map(
            id ->
                file.ids()
                    .leaf(id)
                    .orElseThrow(
                        () ->
                            new TableDamage(file.display(), "lacks the column with the id " + id)))
        .map(columns.leaves()::get)
        .toList();
  }

  private Keys keys(DeleteFile deletes) throws IOException {
    TableFile file = TableFile.of(version, deletes);
    return TableDamage.reading(
        file.display(),
        () -> {
          ColumnarFile columns = columns(file);
          List<ColumnDescriptor> leaves = leaves(file, columns, deletes.equalityFieldIds());
          Keys found = new Keys(leaves.stream().map(DeletedRows::unit).toList(), new HashSet<>());
          columns.forEachRow(
              leaves,
              row -> {
                @Nullable Object[] key = new Object[row.length];
                Arrays.setAll(
                    key,
                    i ->
                        comparable(
                            row[i] instanceof Binary bytes
                                ? Binary.fromConstantByteArray(bytes.getBytes())
                                : row[i],
                            leaves.get(i)));
                found.values().add(Arrays.asList(key));
              });
          return found;
        });
  }

  /** Adds the positions of the rows that have one of some keys. A NULL equals a NULL. */
  private BitSet matching(
      FileScanTask task, TableFile file, List<Integer> ids, List<Keys> sets, BitSet deleted)
      throws IOException {
    List<Integer> held = ids.stream().filter(id -> file.ids().leaf(id).isPresent()).toList();
    List<ColumnDescriptor> leaves =
        key(task, file, ids, sets.stream().map(Keys::units).toList()).stream()
            .flatMap(Optional::stream)
            .toList();

    Set<List<@Nullable Object>> all = sets.size() == 1 ? sets.get(0).values() : new HashSet<>();
    sets.stream().filter(unused -> sets.size() > 1).forEach(set -> all.addAll(set.values()));
    @Nullable Object[] key = new Object[ids.size()];
    List<@Nullable Object> asList = Arrays.asList(key);
    if (held.isEmpty()) {
      deleted.set(0, all.contains(asList) ? Math.toIntExact(file.footer().rows()) : 0);
      return deleted;
    }
    int[] places = held.stream().mapToInt(ids::indexOf).toArray();
    int[] position = {0};
    columns(file)
        .forEachRow(
            leaves,
            row -> {
              for (int i = 0; i < row.length; i++) {
                key[places[i]] = comparable(row[i], leaves.get(i));
              }
              if (all.contains(asList)) {
                deleted.set(position[0]);
              }
              position[0]++;
            });
    return deleted;
  }

  /** The leaves of a key in a data file, which must count what those of its delete files do. */
  private List<Optional<ColumnDescriptor>> key(
      FileScanTask task, TableFile file, List<Integer> ids, List<List<String>> units) {
    List<ColumnDescriptor> all = columns(file).leaves();
    List<Optional<ColumnDescriptor>> leaves =
        ids.stream().map(id -> file.ids().leaf(id).map(all::get)).toList();
    for (int i = 0; i < ids.size(); i++) {
      requireComparable(task, ids.get(i), leaves.get(i), units, i);
    }
    return leaves;
  }

  /** A column that a data file lacks is NULL there, unless the metadata gives it a value. */
  private void requireComparable(
      FileScanTask task,
      int id,
      Optional<ColumnDescriptor> leaf,
      List<List<String>> units,
      int place) {
    Optional<Types.NestedField> column =
        version.metadata().schemas().stream()
            .map(schema -> schema.findField(id))
            .filter(Objects::nonNull)
            .findFirst();
    boolean comparable =
        leaf.isPresent()
            ? units.stream().allMatch(theirs -> theirs.get(place).equals(unit(leaf.get())))
            : column.flatMap(field -> TableFile.inPlaceOf(task, field)).isEmpty();
    if (!comparable) {
      throw new Unsupported(
          "it has equality deletes by `"
              + column.map(Types.NestedField::name).orElse("" + id)
              + "`, which its files store in different ways",
          "compact the table with another engine");
    }
  }

  private static String unit(ColumnDescriptor leaf) {
    LogicalTypeAnnotation annotation = leaf.getPrimitiveType().getLogicalTypeAnnotation();
    if (annotation instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp) {
      return timestamp.getUnit().name();
    }
    return annotation instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time
        ? time.getUnit().name()
        : "";
  }

  /** A decimal is stored as a number or as bytes, by its precision, which may have grown. */
  private static @Nullable Object comparable(@Nullable Object value, ColumnDescriptor leaf) {
    if (value != null
        && leaf.getPrimitiveType().getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      return value instanceof Binary bytes
          ? new BigInteger(bytes.getBytes())
          : BigInteger.valueOf((Long) value);
    }
    return value;
  }
}
