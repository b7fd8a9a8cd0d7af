package dev.teckel.internal.delta.write;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.DeltaTypes;
import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.internal.exchange.table.TableColumns;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import io.delta.kernel.Snapshot;
import io.delta.kernel.types.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The columns of a table, and those that partition it.
 *
 * @param stored as the log has them, with what may be NULL
 */
record TableLayout(io.delta.kernel.types.StructType stored, List<String> keys) {
  static TableLayout of(Snapshot version) {
    List<String> names = version.getSchema().fieldNames();
    return new TableLayout(
        version.getSchema(),
        version.getPartitionColumnNames().stream()
            .map(key -> names.get(Names.matches(key, names).get(0)))
            .toList());
  }

  /** That of a new table. */
  static TableLayout of(StructType rows, WriteRequest request, Origin origin) {
    return new TableLayout(DeltaTypes.theirs(rows), keys(rows, request, origin));
  }

  /** The columns that {@code partitionBy} names, by the rules of a Parquet output. */
  private static List<String> keys(StructType schema, WriteRequest request, Origin origin) {
    Map<String, String> options = Map.of("partitionBy", request.partitionBy().orElse(""));
    return WriteOptions.of(
            new OutputSource(origin, "parquet", "", WriteMode.ERROR, options, AssetMetadata.NONE))
        .partitionColumns(schema, origin)
        .stream()
        .map(schema.names()::get)
        .toList();
  }

  StructType schema() {
    return new StructType(stored.fields().stream().map(DeltaTypes::ours).toList());
  }

  List<StructType.Field> keyColumns() {
    return keys.stream().map(key -> DeltaTypes.ours(stored.get(key))).toList();
  }

  /** This with the columns of some rows that it lacks, at its end. */
  TableLayout merged(StructType rows) {
    List<StructField> columns = new ArrayList<>(stored.fields());
    columns.addAll(DeltaTypes.theirs(TableColumns.without(rows, stored.fieldNames())).fields());
    return new TableLayout(new io.delta.kernel.types.StructType(columns), keys);
  }

  /** This with only some of its columns. */
  TableLayout only(List<String> names) {
    return new TableLayout(
        new io.delta.kernel.types.StructType(names.stream().map(stored::get).toList()), keys);
  }

  /** The columns of some rows in this order, and with these names and types. */
  List<OutputRows.Column> arrange(StructType rows, WriteRequest request, DeltaTable table) {
    List<OutputRows.Column> columns =
        new TableColumns(
                schema(),
                keys,
                name ->
                    stored.get(name).isNullable()
                        && !stored.get(name).getMetadata().contains("CURRENT_DEFAULT"))
            .arrange(rows, request, table);
    TableColumns.requirePartitions(
        keys,
        request.partitionBy().map(unused -> keys(schema(), request, table.origin())),
        request,
        table);
    keyColumns().forEach(PartitionValues::requireKey);
    return columns;
  }
}
