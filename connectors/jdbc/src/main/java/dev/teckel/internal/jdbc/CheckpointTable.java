package dev.teckel.internal.jdbc;

import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The files of one table's checkpoint, in parts that are rows of {@value #NAME} in its schema. */
public final class CheckpointTable {
  public static final String NAME = "teckel_checkpoint";

  /** The size of every part of a file but the last, which is smaller and may be empty. */
  private static final int PART = 1 << 20;

  private final Connection connection;
  private final JdbcDialect dialect;
  private final TableName table;
  private final String sql;
  private final String destination;

  CheckpointTable(Connection connection, JdbcDialect dialect, TableName of) throws SQLException {
    this.connection = connection;
    this.dialect = dialect;
    Identifiers names = Identifiers.of(connection);
    table = of.sibling(NAME);
    sql = table.sql(names);
    destination = dialect.ownName(names, of);
  }

  public boolean exists() throws SQLException {
    return dialect.exists(connection, table);
  }

  void create() throws SQLException {
    if (!exists()) {
      JdbcStatements.execute(
          connection,
          "CREATE TABLE %s (destination TEXT, name TEXT, part INTEGER, content %s, PRIMARY KEY (destination, name, part))"
              .formatted(sql, dialect.definition(SimpleType.BINARY)));
    }
  }

  public Set<String> names() throws SQLException {
    return new TreeSet<>(
        JdbcStatements.strings(
            connection,
            "SELECT name FROM " + sql + " WHERE destination = ? AND part = 0",
            destination));
  }

  /** Copies a file out, a part at a time, and says whether all of it was there. */
  public boolean read(String name, Path target) throws SQLException, IOException {
    try (OutputStream out = Files.newOutputStream(target);
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT content FROM "
                    + sql
                    + " WHERE destination = ? AND name = ? AND part = ?")) {
      query.setString(1, destination);
      query.setString(2, name);
      for (int part = 0, size = PART; size == PART; part++) {
        query.setInt(3, part);
        try (ResultSet row = query.executeQuery()) {
          if (!row.next()) {
            return false;
          }
          byte[] bytes = Objects.requireNonNullElse(row.getBytes(1), new byte[0]);
          out.write(bytes);
          size = bytes.length;
        }
      }
      return true;
    }
  }

  public void add(Map<String, Path> files) throws SQLException, IOException {
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO " + sql + " (destination, name, part, content) VALUES (?, ?, ?, ?)")) {
      long waiting = 0;
      for (Map.Entry<String, Path> file : files.entrySet()) {
        try (InputStream in = Files.newInputStream(file.getValue())) {
          for (int part = 0, size = PART; size == PART; part++) {
            byte[] bytes = in.readNBytes(PART);
            size = bytes.length;
            insert.setString(1, destination);
            insert.setString(2, file.getKey());
            insert.setInt(3, part);
            insert.setBytes(4, bytes);
            insert.addBatch();
            waiting += size;
            if (waiting >= PART) {
              insert.executeBatch();
              waiting = 0;
            }
          }
        }
      }
      insert.executeBatch();
    }
  }

  void keepOnly(Set<String> kept) throws SQLException {
    try (PreparedStatement delete =
        connection.prepareStatement("DELETE FROM " + sql + " WHERE destination = ? AND name = ?")) {
      for (String name : names()) {
        if (!kept.contains(name)) {
          delete.setString(1, destination);
          delete.setString(2, name);
          delete.addBatch();
        }
      }
      delete.executeBatch();
    }
  }

  /** Removes every file, and the table with the last of any destination. */
  public void clear() throws SQLException {
    if (exists()) {
      keepOnly(Set.of());
      StateTable.dropIfEmpty(connection, dialect, sql);
    }
  }
}
