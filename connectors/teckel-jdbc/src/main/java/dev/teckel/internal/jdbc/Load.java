package dev.teckel.internal.jdbc;

import dev.teckel.model.type.DataType;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Staged rows, and where they go. In the file the columns are named {@code c0}, {@code c1} and so
 * on.
 *
 * @param table as SQL
 * @param columns the table's, in the order of the file
 * @param types those of the file
 * @param roundings what each row is checked for
 * @param keys the columns that identify a row to update; none to insert every row
 */
record Load(
    Path file,
    String table,
    Identifiers names,
    List<SqlColumn> columns,
    List<DataType> types,
    List<Rounding> roundings,
    List<String> keys,
    int batchSize,
    Runnable checkCancelled) {
  List<String> columnNames() {
    return columns.stream().map(SqlColumn::name).toList();
  }

  List<String> others() {
    return columnNames().stream().filter(name -> !keys.contains(name)).toList();
  }

  String insert() {
    return "INSERT INTO "
        + table
        + " ("
        + names.list(columnNames())
        + ") VALUES ("
        + String.join(", ", Collections.nCopies(columns.size(), "?"))
        + ")";
  }

  /** What makes an {@code INSERT} an upsert, in PostgreSQL and in SQLite. */
  String onConflict() {
    String updates =
        others().stream()
            .map(name -> names.quoted(name) + " = excluded." + names.quoted(name))
            .collect(Collectors.joining(", "));
    return " ON CONFLICT ("
        + names.list(keys)
        + ") DO "
        + (updates.isEmpty() ? "NOTHING" : "UPDATE SET " + updates);
  }
}
