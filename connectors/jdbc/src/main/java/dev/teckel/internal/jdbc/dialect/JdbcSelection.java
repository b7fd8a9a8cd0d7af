package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.files.read.ColumnUnion;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * The columns and rows to fetch.
 *
 * @param from what follows {@code FROM}
 * @param display the table as messages show it
 */
public record JdbcSelection(
    String from,
    String display,
    List<SqlColumn> columns,
    List<DataType> types,
    WhereClause where,
    OptionalLong limit,
    int fetchSize) {

  /** The statement after its list of columns, but for the limit. */
  public String rows() {
    return " FROM " + from + where.sql().map(condition -> " WHERE " + condition).orElse("");
  }

  /** The statement, but for the limit. */
  public String query(Identifiers names) {
    return "SELECT " + names.list(columns.stream().map(SqlColumn::name).toList()) + rows();
  }

  /** What ends the statement, where a database has {@code LIMIT}. */
  public String limitClause() {
    return limit.isPresent() ? " LIMIT " + limit.getAsLong() : "";
  }

  /** The names of the columns in a file of the rows. */
  public List<String> keys() {
    return ColumnUnion.distinct(columns.stream().map(SqlColumn::name).toList());
  }

  /** A file of the rows, for the engine to check and read. */
  public Splits inJsonLines(Path file) throws IOException {
    return new Splits.OfFiles(
        "json",
        Map.of("schema", schema(keys(), types), "encoding", "UTF-8", "compression", "none"),
        splits(file, display, Files.size(file) > 0));
  }

  /** A file whose columns are named {@code c0}, {@code c1} and so on. */
  public static Splits inParquet(Path file, String display, List<DataType> types, boolean hasRows) {
    List<String> names = IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList();
    return new Splits.OfFiles(
        "parquet", Map.of("schema", schema(names, types)), splits(file, display, hasRows));
  }

  private static String schema(List<String> names, List<DataType> types) {
    return SchemaText.of(
        new StructType(
            IntStream.range(0, types.size())
                .mapToObj(i -> new StructType.Field(names.get(i), types.get(i)))
                .toList()));
  }

  private static List<Splits.Split> splits(Path file, String display, boolean hasRows) {
    return hasRows ? List.of(new Splits.Split(file, display, List.of())) : List.of();
  }
}
