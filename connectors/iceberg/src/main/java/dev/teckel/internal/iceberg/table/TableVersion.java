package dev.teckel.internal.iceberg.table;

import dev.teckel.internal.exchange.Unsupported;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * A table's rows at one time.
 *
 * @param snapshot nothing for a table that was never written
 * @param schema the columns to read them with
 */
public record TableVersion(
    IcebergTable table, TableMetadata metadata, Optional<Snapshot> snapshot, Schema schema) {
  private static final Comparator<FileScanTask> OLDEST_FIRST =
      Comparator.comparing(
              (FileScanTask task) ->
                  Objects.requireNonNullElse(task.file().dataSequenceNumber(), 0L))
          .thenComparing(task -> task.file().location());

  public static TableVersion latest(IcebergTable table, TableMetadata metadata) {
    return new TableVersion(
        table, metadata, Optional.ofNullable(metadata.currentSnapshot()), metadata.schema());
  }

  /** A text that is the same only for the same rows. A table that is made again has another id. */
  public String id() {
    return metadata.uuid()
        + " "
        + snapshot.map(Snapshot::snapshotId).orElse(0L)
        + " "
        + schema.schemaId();
  }

  /**
   * Whether the snapshot's bounds of a field are right in the order of a type. A table that was
   * replaced may have given the field's id another type, and Iceberg 1.12 orders UUIDs otherwise
   * than Parquet does.
   */
  public boolean hasBounds(Types.NestedField field) {
    Type type = field.type();
    return type.isPrimitiveType()
        && type.typeId() != Type.TypeID.UUID
        && snapshot
            .map(Snapshot::schemaId)
            .map(metadata.schemasById()::get)
            .map(written -> written.findType(field.fieldId()))
            .map(was -> TypeUtil.isPromotionAllowed(was, type.asPrimitiveType()))
            .orElse(true);
  }

  /**
   * All fields, as the library is to see them when it leaves out an equality delete for its bounds.
   * It looks at none of a struct.
   */
  private Schema keysOfDeletes() {
    return new Schema(
        Schema.indexFields(metadata.schemas()).values().stream()
            .map(
                field ->
                    Types.NestedField.optional(
                        field.fieldId(),
                        "field" + field.fieldId(),
                        hasBounds(field) ? field.type() : Types.StructType.of()))
            .toList());
  }

  /**
   * The data files that may hold rows of a filter, each with its delete files.
   *
   * @param filter in the names that the columns have now, whatever the snapshot
   */
  public List<FileScanTask> files(Expression filter) throws IOException {
    if (snapshot.isEmpty()) {
      return List.of();
    }
    if (snapshot.get().keyId() != null
        || metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw new Unsupported("it is encrypted", Unsupported.BY_SPARK);
    }
    Map<String, String> summary = Objects.requireNonNullElse(snapshot.get().summary(), Map.of());
    if (snapshot.get().allManifests(table.files()).isEmpty()
        && !summary.getOrDefault(SnapshotSummary.TOTAL_DATA_FILES_PROP, "0").equals("0")) {
      throw new TableDamage(
          table.files().display(snapshot.get().manifestListLocation()),
          "lists no manifest, although the table has files");
    }
    // The library's own time travel may bind a filter to one schema, and partitions to another.
    Table frozen =
        new BaseTable(new StaticTableOperations(metadata, table.files()), "table", report -> {}) {
          @Override
          public Snapshot currentSnapshot() {
            return snapshot.get();
          }

          @Override
          public Map<Integer, Schema> schemas() {
            return Map.of(0, keysOfDeletes());
          }
        };
    Expression wide =
        metadata.specs().stream()
            .map(spec -> Filters.wrapped(spec, metadata.schema()))
            .reduce(filter, Expressions::or);
    List<FileScanTask> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        frozen.newScan().filter(wide).ignoreResiduals().planFiles()) {
      tasks.forEach(files::add);
    }
    files.sort(OLDEST_FIRST);
    return files;
  }

  /** A text that is the same only while a file has the same rows. */
  public static String identity(FileScanTask task) {
    return task.file().location()
        + task.deletes().stream()
            .map(deletes -> deletes.location() + " " + deletes.contentOffset())
            .sorted()
            .toList();
  }
}
