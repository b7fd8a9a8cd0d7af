package dev.teckel.internal.exchange.table;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.common.Widening;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The columns of a table, as rows are fitted to them.
 *
 * @param keys those that its data files do not hold
 * @param optional tells those that are NULL where a file lacks them
 */
public record TableColumns(StructType schema, List<String> keys, Predicate<String> optional) {
  /** Those of some rows that a table with these names lacks. */
  public static StructType without(StructType rows, List<String> names) {
    return new StructType(
        rows.fields().stream()
            .filter(field -> Names.matches(field.name(), names).isEmpty())
            .toList());
  }

  /** Whether files may lack a column, which is then NULL. An upsert would erase what it holds. */
  private boolean mayLack(String column, WriteRequest request) {
    return request.change().mergeSchema()
        && !request.change().upserts()
        && !keys.contains(column)
        && optional.test(column);
  }

  private static String otherwise(WriteRequest request) {
    return request.replacesAll() ? ", or set `overwriteSchema: true`" : "";
  }

  private TeckelException otherColumns(StructType rows, WordedTable table, String help) {
    return TeckelException.failed(
        table
            .problem(ErrorCode.INCOMPATIBLE_SCHEMAS, "it has other columns")
            .withNote("the output has " + list(rows.names()))
            .withNote("the table has " + list(schema.names()))
            .withHelp("select the table's columns" + help));
  }

  /** The columns of some rows in this order, and with these names and types. */
  public List<OutputRows.Column> arrange(StructType rows, WriteRequest request, WordedTable table) {
    String otherwise = otherwise(request);
    if (rows.names().stream().anyMatch(name -> Names.matches(name, schema.names()).isEmpty())) {
      throw otherColumns(rows, table, ", or add the new ones with `mergeSchema: true`" + otherwise);
    }
    List<OutputRows.Column> columns = new ArrayList<>();
    for (StructType.Field column : schema.fields()) {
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
      if (!takes(column.type(), given.type())) {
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
    return columns;
  }

  /** Refuses options that do not suit the partitions that a table has. */
  public static void requirePartitions(
      List<String> own, Optional<List<String>> asked, WriteRequest request, WordedTable table) {
    if (!asked.orElse(own).equals(own)) {
      throw table.failure(
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          own.isEmpty() ? "it is not partitioned" : "it is partitioned by " + list(own),
          "leave `partitionBy` out" + otherwise(request));
    }
    if (request.dynamic() && own.isEmpty()) {
      throw TeckelException.invalid(
          table
              .problem(
                  ErrorCode.FIELD,
                  "`partitionOverwriteMode` is `dynamic`, but it has no partitions")
              .withHelp("remove the option, to replace all rows"));
    }
  }

  /** Whether a column of a table takes every value of a type unchanged. */
  public static boolean takes(DataType column, DataType given) {
    if (column instanceof StructType a && given instanceof StructType b) {
      return a.fields().size() == b.fields().size()
          && IntStream.range(0, a.fields().size())
              .allMatch(
                  i ->
                      a.names().get(i).equalsIgnoreCase(b.names().get(i))
                          && takes(a.fields().get(i).type(), b.fields().get(i).type()));
    }
    if (column instanceof ArrayType a && given instanceof ArrayType b) {
      return takes(a.element(), b.element());
    }
    if (column instanceof MapType a && given instanceof MapType b) {
      return takes(a.key(), b.key()) && takes(a.value(), b.value());
    }
    return !Widening.rounds(column, given)
        && Widening.common(column, given).equals(Optional.of(column));
  }

  private static String list(List<String> names) {
    return names.stream().collect(Collectors.joining("`, `", "`", "`"));
  }
}
