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
import io.delta.kernel.types.StructField;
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

  /** This with the columns of some rows that it lacks, at its end. */
  TableLayout merged(StructType rows) {
    List<StructField> columns = new ArrayList<>(stored.fields());
    columns.addAll(
        DeltaTypes.theirs(
                new StructType(
                    rows.fields().stream()
                        .filter(field -> Names.matches(field.name(), stored.fieldNames()).isEmpty())
                        .toList()))
            .fields());
    return new TableLayout(new io.delta.kernel.types.StructType(columns), keys);
  }

  /** This with only some of its columns. */
  TableLayout only(List<String> names) {
    return new TableLayout(
        new io.delta.kernel.types.StructType(names.stream().map(stored::get).toList()), keys);
  }

  /** Whether files may lack a column, which is then NULL. An upsert would erase what it holds. */
  private boolean mayLack(String column, WriteRequest request) {
    return request.change().mergeSchema()
        && !request.change().upserts()
        && !keys.contains(column)
        && stored.get(column).isNullable()
        && !stored.get(column).getMetadata().contains("CURRENT_DEFAULT");
  }

  private TeckelException otherColumns(StructType rows, DeltaTable table, String help) {
    return TeckelException.failed(
        table
            .problem(ErrorCode.INCOMPATIBLE_SCHEMAS, "it has other columns")
            .withNote("the output has " + list(rows.names()))
            .withNote("the table has " + list(stored.fieldNames()))
            .withHelp("select the table's columns" + help));
  }

  /** The columns of some rows in this order, and with these names and types. */
  List<OutputRows.Column> arrange(StructType rows, WriteRequest request, DeltaTable table) {
    String otherwise = request.replacesAll() ? ", or set `overwriteSchema: true`" : "";
    if (rows.names().stream()
        .anyMatch(name -> Names.matches(name, stored.fieldNames()).isEmpty())) {
      throw otherColumns(rows, table, ", or add the new ones with `mergeSchema: true`" + otherwise);
    }
    List<OutputRows.Column> columns = new ArrayList<>();
    for (StructType.Field column : schema().fields()) {
      List<Integer> found = Names.matches(column.name(), rows.names());
      if (found.isEmpty() && mayLack(column.name(), request)) {
        continue;
      }
      if (found.size() != 1) {
        boolean couldMerge = !request.change().mergeSchema() && !request.change().upserts();
        throw otherColumns(
            rows,
            table,
            (couldMerge ? ", or leave the others NULL with `mergeSchema: true`" : "") + otherwise);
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
    if (columns.size() != rows.fields().size() || columns.size() == keys.size()) {
      throw otherColumns(rows, table, otherwise);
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
