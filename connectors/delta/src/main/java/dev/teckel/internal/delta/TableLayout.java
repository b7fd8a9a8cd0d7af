package dev.teckel.internal.delta;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import io.delta.kernel.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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

  /** The columns of some rows in this order, and with these names and types. */
  List<OutputRows.Column> arrange(StructType rows, WriteRequest request, DeltaTable table) {
    String otherwise =
        request.mode() == WriteMode.OVERWRITE ? ", or set `overwriteSchema: true`" : "";
    List<OutputRows.Column> columns = new ArrayList<>();
    for (StructType.Field column : schema().fields()) {
      List<Integer> found = Names.matches(column.name(), rows.names());
      if (found.size() != 1 || rows.fields().size() != stored.length()) {
        throw TeckelException.failed(
            table
                .problem(ErrorCode.INCOMPATIBLE_SCHEMAS, "it has other columns")
                .withNote("the output has " + list(rows.names()))
                .withNote("the table has " + list(stored.fieldNames()))
                .withHelp("select the table's columns" + otherwise));
      }
      StructType.Field given = rows.fields().get(found.get(0));
      if (!DeltaTypes.takes(column.type(), given.type())) {
        throw table.failure(
            ErrorCode.INCOMPATIBLE_SCHEMAS,
            "its column `"
                + column.name()
                + "` is "
                + column.type()
                + ", but the output has "
                + given.type(),
            "cast it to " + column.type() + otherwise);
      }
      columns.add(new OutputRows.Column(given.name(), column.name(), column.type()));
    }
    if (request.partitionBy().isPresent()
        && !keys(schema(), request, table.origin()).equals(keys)) {
      throw table.failure(
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          keys.isEmpty() ? "it is not partitioned" : "it is partitioned by " + list(keys),
          "leave `partitionBy` out" + otherwise);
    }
    if (request.dynamic() && keys.isEmpty()) {
      throw TeckelException.invalid(
          table
              .problem(
                  ErrorCode.FIELD,
                  "`partitionOverwriteMode` is `dynamic`, but it has no partitions")
              .withHelp("remove the option, to replace all rows"));
    }
    keyColumns().forEach(PartitionValues::requireKey);
    return columns;
  }

  private static String list(List<String> names) {
    return names.stream().collect(Collectors.joining("`, `", "`", "`"));
  }
}
