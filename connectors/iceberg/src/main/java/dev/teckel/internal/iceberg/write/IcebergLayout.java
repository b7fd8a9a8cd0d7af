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
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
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
      Schema schema = new Schema(IcebergTypes.theirs(rows, 0));
      PartitionSpec spec = Partitioning.parse(request.partitionBy().orElse(""), schema, table);
      metadata =
          base.map(
                  old ->
                      old.buildReplacement(
                          schema, spec, SortOrder.unsorted(), old.location(), old.properties()))
              .orElseGet(() -> TableMetadata.newTableMetadata(schema, spec, "unknown", Map.of()));
    } else {
      metadata = request.change().mergeSchema() ? merged(base.get(), rows) : base.get();
    }
    IcebergTypes.requireWritable(metadata.schema());
    return new IcebergLayout(table, request, rows, metadata);
  }

  private static TableMetadata merged(TableMetadata base, StructType rows) {
    List<Types.NestedField> added =
        IcebergTypes.theirs(
            TableColumns.without(rows, IcebergTypes.names(base.schema())), base.lastColumnId());
    if (added.isEmpty()) {
      return base;
    }
    Schema schema =
        new Schema(
            Stream.concat(base.schema().columns().stream(), added.stream()).toList(),
            base.schema().identifierFieldIds());
    return TableMetadata.buildFrom(base).setCurrentSchema(schema, schema.highestFieldId()).build();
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
