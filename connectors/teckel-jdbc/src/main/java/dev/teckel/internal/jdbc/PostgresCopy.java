package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.TableInput;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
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
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** Moves rows between PostgreSQL and files with {@code COPY}. */
final class PostgresCopy {
  private static final int BUFFER = 1 << 18;

  private static final Map<String, String> CSV =
      Map.of(
          "header", "true", "sep", ",", "escape", "\"", "skipRows", "0", "decimalSeparator", ".");

  private PostgresCopy() {}

  /** The server spells the rows as a file that the engine reads: CSV, or JSON lines for arrays. */
  static TableInput.Fetched out(Connection connection, Selection selection, Path folder)
      throws SQLException, IOException {
    Identifiers names = Identifiers.of(connection);
    StringJoiner list = new StringJoiner(", ", "SELECT ", "");
    for (int i = 0; i < selection.columns().size(); i++) {
      SqlColumn column = selection.columns().get(i);
      list.add(
          spelled(names.quoted(column.name()), column, selection.types().get(i)) + " AS c" + i);
    }
    if (selection.columns().size() == 1) {
      // A lone NULL would be a blank line.
      list.add("0 AS filler");
    }
    String query = list + " FROM " + selection.from();
    boolean nested = selection.types().stream().anyMatch(ArrayType.class::isInstance);
    // JSON holds no control character, so with these two nothing is quoted.
    String sql =
        nested
            ? "COPY (SELECT row_to_json(r) FROM ("
                + query
                + ") r) TO STDOUT (FORMAT csv, QUOTE E'\\x01', DELIMITER E'\\x02')"
            : "COPY (" + query + ") TO STDOUT (FORMAT csv, HEADER)";
    Path file = folder.resolve(nested ? "rows.json" : "rows.csv");
    try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file), BUFFER)) {
      manager(connection).copyOut(sql, bytes);
    }
    return nested ? selection.fetched("json", file, Map.of()) : selection.fetched("csv", file, CSV);
  }

  private static String spelled(String name, SqlColumn column, DataType type) {
    if (type instanceof ArrayType array) {
      if (array.element() == SimpleType.BINARY) {
        return "CASE WHEN "
            + name
            + " IS NOT NULL THEN ARRAY(SELECT "
            + base64("teckel_element")
            + " FROM unnest("
            + name
            + ") teckel_element) END";
      }
      return array.element() == SimpleType.STRING ? name + "::text[]" : name;
    }
    if (type == SimpleType.BINARY) {
      return base64(name);
    }
    // A cast would drop the padding of char(n).
    boolean cast =
        type == SimpleType.BOOLEAN
            || (type == SimpleType.STRING && !column.typeName().equals("bpchar"));
    return cast ? name + "::text" : name;
  }

  private static String base64(String bytes) {
    return "replace(encode(" + bytes + ", 'base64'), E'\\n', '')";
  }

  /**
   * Adds staged rows to a table.
   *
   * @param untouched whether they are CSV that the server reads, and not JSON lines
   */
  static void in(Connection connection, Load load, String table, boolean untouched)
      throws SQLException, IOException {
    CopyIn copy =
        manager(connection)
            .copyIn(
                "COPY "
                    + table
                    + " ("
                    + load.names().list(load.columnNames())
                    + ") FROM STDIN"
                    + (untouched ? " (FORMAT csv)" : ""));
    // After a failure the connection is closed, which ends the copy.
    if (untouched) {
      sendFile(copy, load);
    } else {
      sendRows(copy, load);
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
