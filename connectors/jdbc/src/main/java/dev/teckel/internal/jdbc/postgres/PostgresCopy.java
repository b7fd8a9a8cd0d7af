package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.dialect.StagedRows;
import dev.teckel.internal.jdbc.parquet.PlainParquet;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Splits;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** Moves rows between PostgreSQL and files with {@code COPY}. */
final class PostgresCopy {
  private static final int BUFFER = 1 << 18;

  /** The signature, the flags and the empty extension that come before the first binary row. */
  static final int BINARY_HEADER = 19;

  private PostgresCopy() {}

  /** Streams rows to a file that the engine reads. */
  static Splits out(Connection connection, JdbcSelection selection, Path folder)
      throws SQLException, IOException {
    boolean nested = selection.types().stream().anyMatch(ArrayType.class::isInstance);
    Identifiers names = Identifiers.of(connection);
    StringJoiner list =
        new StringJoiner(", ", "SELECT ", selection.rows() + selection.limitClause());
    for (int i = 0; i < selection.columns().size(); i++) {
      SqlColumn column = selection.columns().get(i);
      DataType type = selection.types().get(i);
      String value = typed(names.quoted(column.name()), column, type);
      list.add((nested ? inJson(value, type) : value) + " AS " + names.quoted(column.name()));
    }
    return nested
        ? toJson(connection, list.toString(), selection, folder.resolve("rows.json"))
        : toParquet(connection, list.toString(), selection, folder.resolve("rows.parquet"));
  }

  /**
   * The server sends a message for each row, and then one that holds -1 for its count of values.
   */
  private static Splits toParquet(
      Connection connection, String query, JdbcSelection selection, Path file)
      throws SQLException, IOException {
    CopyOut copy = manager(connection).copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)");
    try (PlainParquet parquet = new PlainParquet(file, selection.types())) {
      PostgresValues[] columns = new PostgresValues[selection.types().size()];
      Arrays.setAll(
          columns,
          i ->
              new PostgresValues(
                  selection.columns().get(i).name(), selection.types().get(i), parquet.column(i)));
      int start = BINARY_HEADER;
      for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
        if (start < row.length && row[start] != -1) {
          addRow(row, start + Short.BYTES, columns, parquet);
        }
        start = 0;
      }
      return JdbcSelection.inParquet(
          file, selection.display(), selection.types(), parquet.finish());
    }
  }

  private static void addRow(byte[] row, int from, PostgresValues[] columns, PlainParquet parquet)
      throws SQLException, IOException {
    int at = from;
    for (PostgresValues column : columns) {
      int length = PostgresValues.int32(row, at);
      at += Integer.BYTES;
      if (length < 0) {
        column.addNull(parquet.row());
      } else {
        column.add(row, at, length);
        at += length;
      }
    }
    if (at != row.length) {
      throw new SQLException("the server does not send its rows as PostgreSQL does");
    }
    parquet.endRow(at);
  }

  private static Splits toJson(
      Connection connection, String query, JdbcSelection selection, Path file)
      throws SQLException, IOException {
    // JSON holds no control character, so with these two nothing is quoted.
    String sql =
        "COPY (SELECT row_to_json(teckel_row.*) FROM ("
            + query
            + ") teckel_row) TO STDOUT (FORMAT csv, QUOTE E'\\x01', DELIMITER E'\\x02')";
    try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file), BUFFER)) {
      manager(connection).copyOut(sql, bytes);
    }
    return selection.inJsonLines(file);
  }

  /** A column as the type that it is read as. A cast would drop the padding of char(n). */
  static String typed(String name, SqlColumn column, DataType type) {
    if (column.spelledType().equals("inet")) {
      // The cast would add a mask to a single address.
      return "abbrev(" + name + ")";
    }
    if (type == SimpleType.STRING && !column.typeName().equals("bpchar")) {
      return name + "::text";
    }
    if (type.equals(new ArrayType(SimpleType.STRING)) && !column.typeName().equals("_bpchar")) {
      return name + "::text[]";
    }
    return type == SimpleType.LONG ? name + "::int8" : name;
  }

  /** An array of more than one dimension is sent as its text, which the engine then refuses. */
  private static String inJson(String value, DataType type) {
    return type instanceof ArrayType
        ? "CASE WHEN array_ndims(%1$s) > 1 THEN to_json(%1$s::text) ELSE to_json(%2$s) END"
            .formatted(value, spelled(value, type))
        : spelled(value, type);
  }

  /** A value as JSON files have it. */
  private static String spelled(String value, DataType type) {
    if (type.equals(new ArrayType(SimpleType.BINARY))) {
      return "CASE WHEN %1$s IS NOT NULL THEN ARRAY(SELECT %2$s FROM unnest(%1$s) teckel_element) END"
          .formatted(value, base64("teckel_element"));
    }
    return type == SimpleType.BINARY ? base64(value) : value;
  }

  private static String base64(String bytes) {
    return "replace(encode(" + bytes + ", 'base64'), E'\\n', '')";
  }

  /** Adds staged rows to a table. */
  static void in(Connection connection, Load load, String table, List<String> columns)
      throws SQLException, IOException {
    if (load.format() == Load.Format.CSV && !load.checks().isEmpty()) {
      StagedRows.checkCsv(load);
    }
    String format =
        switch (load.format()) {
          case PARQUET -> "binary";
          case CSV -> "csv";
          case JSON -> "text";
        };
    String sql = "COPY %s (%s) FROM STDIN (FORMAT %s)";
    CopyIn copy =
        manager(connection).copyIn(sql.formatted(table, load.names().list(columns), format));
    // After a failure the connection is closed, which ends the copy.
    switch (load.format()) {
      case PARQUET -> new BinaryRows(load).send(copy);
      case CSV -> sendFile(copy, load);
      case JSON -> sendRows(copy, load);
    }
    copy.endCopy();
  }

  private static void sendFile(CopyIn copy, Load load) throws SQLException, IOException {
    byte[] buffer = new byte[BUFFER];
    try (InputStream bytes = Files.newInputStream(load.file())) {
      for (int count = bytes.read(buffer); count > 0; count = bytes.read(buffer)) {
        load.checkCancelled().run();
        copy.writeToCopy(buffer, 0, count);
      }
    }
  }

  private static void sendRows(CopyIn copy, Load load) throws SQLException, IOException {
    StringBuilder lines = new StringBuilder();
    try (StagedRows rows = new StagedRows(load)) {
      for (@Nullable String[] row = rows.next(); row != null; row = rows.next()) {
        for (int i = 0; i < row.length; i++) {
          String text = row[i];
          lines
              .append(
                  text == null
                      ? "\\N"
                      : escaped(literal(text, load.types().get(i), load.columns().get(i))))
              .append(i == row.length - 1 ? '\n' : '\t');
        }
        if (lines.length() >= BUFFER) {
          send(copy, lines);
        }
      }
    }
    send(copy, lines);
  }

  private static void send(CopyIn copy, StringBuilder lines) throws SQLException {
    byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
    copy.writeToCopy(bytes, 0, bytes.length);
    lines.setLength(0);
  }

  private static String literal(String text, DataType type, SqlColumn column) {
    if (type == SimpleType.BINARY) {
      return "\\x" + HexFormat.of().formatHex(Base64.getDecoder().decode(text));
    }
    if (!(type instanceof ArrayType array) || column.code() != Types.ARRAY) {
      return text;
    }
    StringJoiner elements = new StringJoiner(",", "{", "}");
    for (String element : StagedRows.elements(text)) {
      elements.add(
          element == null
              ? "NULL"
              : '"'
                  + literal(element, array.element(), column)
                      .replace("\\", "\\\\")
                      .replace("\"", "\\\"")
                  + '"');
    }
    return elements.toString();
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\")
        .replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t");
  }

  private static CopyManager manager(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }
}
