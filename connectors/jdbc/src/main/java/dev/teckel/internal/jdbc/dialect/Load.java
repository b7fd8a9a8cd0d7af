package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Staged rows, and where they go. In the file the columns are named {@code c0}, {@code c1} and so
 * on.
 *
 * @param name the table's own, as it is written
 * @param table as SQL
 * @param columns the table's, in the order of the file
 * @param types those of the file
 * @param checks what each row is checked for
 * @param keys the columns that identify a row to update; none to insert every row
 */
public record Load(
    Path file,
    Load.Format format,
    String name,
    String table,
    Identifiers names,
    List<SqlColumn> columns,
    List<DataType> types,
    List<ColumnCheck> checks,
    List<String> keys,
    int batchSize,
    Runnable checkCancelled) {
  /** The positions of the columns whose values the table is given. */
  public List<Integer> sent() {
    return IntStream.range(0, columns.size())
        .filter(i -> !columns.get(i).generated())
        .boxed()
        .toList();
  }

  public List<String> sentNames() {
    return sent().stream().map(columnNames()::get).toList();
  }

  public List<String> columnNames() {
    return columns.stream().map(SqlColumn::name).toList();
  }

  public List<String> others() {
    return sentNames().stream().filter(name -> !keys.contains(name)).toList();
  }

  public String insert() {
    return "INSERT INTO %s (%s) VALUES (%s)"
        .formatted(table, names.list(sentNames()), names.each(sentNames(), name -> "?", ", "));
  }

  /**
   * What makes an {@code INSERT} with keys an upsert, in PostgreSQL and in SQLite.
   *
   * @param onlyKeys what is done to a row that has no other column to update
   */
  public String onConflict(String onlyKeys) {
    String updates =
        "UPDATE SET " + names.each(others(), name -> name + " = excluded." + name, ", ");
    return keys.isEmpty()
        ? ""
        : " ON CONFLICT (" + names.list(keys) + ") DO " + (others().isEmpty() ? onlyKeys : updates);
  }

  /** The formats in which the engine writes the rows. */
  public enum Format {
    JSON,
    CSV,
    PARQUET
  }
}
