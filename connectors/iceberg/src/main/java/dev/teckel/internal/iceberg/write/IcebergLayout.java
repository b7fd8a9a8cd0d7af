package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.exchange.table.TableColumns;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.internal.iceberg.table.IcebergTypes;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Types;

/**
 * The columns and partitions that a table has once an output is written to it.
 *
 * @param rows the columns of the output
 * @param metadata the table with that layout, before any row changes
 */
record IcebergLayout(
    IcebergTable table, WriteRequest request, StructType rows, TableMetadata metadata) {
  static IcebergLayout of(
      IcebergTable table, WriteRequest request, StructType rows, Optional<TableMetadata> base) {
    TableMetadata metadata;
    if (base.isEmpty() || request.newSchema()) {
      Schema schema = new Schema(IcebergTypes.theirs(rows));
      PartitionSpec spec = Partitioning.parse(request.partitionBy().orElse(""), schema, table);
      metadata =
          base.map(old -> replaced(withoutRetyped(old, schema), schema, spec))
              .orElseGet(() -> TableMetadata.newTableMetadata(schema, spec, "unknown", Map.of()));
    } else {
      metadata = request.change().mergeSchema() ? merged(table, base.get(), rows) : base.get();
    }
    IcebergTypes.requireWritable(metadata.schema());
    return new IcebergLayout(table, request, rows, metadata);
  }

  private static TableMetadata replaced(TableMetadata old, Schema schema, PartitionSpec spec) {
    return old.buildReplacement(
        schema, spec, SortOrder.unsorted(), old.location(), old.properties());
  }

  /**
   * Iceberg 1.12 gives a replaced column the id that its name had, whatever its type. Older bounds
   * and partitions are then misread, or no reader opens the table. So such a column is dropped
   * first.
   */
  private static TableMetadata withoutRetyped(TableMetadata old, Schema schema) {
    List<Types.NestedField> kept =
        schema.columns().stream()
            .filter(column -> IcebergTypes.continues(old.schema().asStruct(), column))
            .toList();
    return kept.equals(schema.columns())
        ? old
        : replaced(old, new Schema(kept), PartitionSpec.unpartitioned());
  }

  /** The library's own change also extends a name mapping. */
  private static TableMetadata merged(IcebergTable table, TableMetadata base, StructType rows) {
    StructType added = TableColumns.without(rows, IcebergTypes.names(base.schema()));
    if (added.fields().isEmpty()) {
      return base;
    }
    MetadataDraft draft = new MetadataDraft(new StaticTableOperations(base, table.files()), base);
    UpdateSchema update = draft.table().updateSchema();
    IcebergTypes.theirs(added)
        .forEach(column -> update.addColumn(null, column.name(), column.type()));
    update.commit();
    return draft.current();
  }

  Schema schema() {
    return metadata.schema();
  }

  PartitionSpec spec() {
    return metadata.spec();
  }

  /** The output's columns in the table's order, and with its names and types. */
  List<OutputRows.Column> arrange() {
    List<OutputRows.Column> columns =
        new TableColumns(IcebergTypes.ours(schema()), List.of(), this::mayBeAbsent)
            .arrange(rows, request, table);
    TableColumns.requirePartitions(
        Partitioning.entries(spec()),
        request
            .partitionBy()
            .map(text -> Partitioning.entries(Partitioning.parse(text, schema(), table))),
        request,
        table);
    return columns;
  }

  private boolean mayBeAbsent(String name) {
    Types.NestedField column = schema().asStruct().field(name);
    return column.isOptional()
        && column.writeDefault() == null
        && column.initialDefault() == null
        && spec().getFieldsBySourceId(column.fieldId()).isEmpty();
  }

  /** The same change to a table as it is now, if files that were written for this one suit it. */
  TableMetadata onto(TableMetadata now) {
    return requireSame(of(table, request, rows, Optional.of(now)).metadata);
  }

  TableMetadata requireSame(TableMetadata other) {
    if (!other.schema().asStruct().equals(schema().asStruct())
        || !other.spec().compatibleWith(spec())) {
      throw table.failure(
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          "another writer has changed its columns or partitions during this run",
          "run again");
    }
    return other;
  }
}
