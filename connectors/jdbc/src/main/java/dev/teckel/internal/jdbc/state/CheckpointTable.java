package dev.teckel.internal.jdbc.state;

import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.TableName;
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
public final class CheckpointTable extends SideTable {
  public static final String NAME = "teckel_checkpoint";

  /** The size of every part of a file but the last, which is smaller and may be empty. */
  private static final int PART = 1 << 20;

  public CheckpointTable(Connection connection, JdbcDialect dialect, TableName of)
      throws SQLException {
    super(NAME, connection, dialect, of);
  }

  public void create() throws SQLException {
    create(
        "part INTEGER, content "
            + dialect.definition(SimpleType.BINARY)
            + ", PRIMARY KEY (destination, name, part)");
  }

  public Set<String> names() throws SQLException {
    Set<String> names = new TreeSet<>();
    try (PreparedStatement query =
            prepare("SELECT name FROM " + sql + " WHERE destination = ? AND part = 0");
        ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        names.add(rows.getString(1));
      }
    }
    return names;
  }

  /** Copies a file out, a part at a time, and says whether all of it was there. */
  public boolean read(String name, Path target) throws SQLException, IOException {
    try (OutputStream out = Files.newOutputStream(target);
        PreparedStatement query =
            prepare(
                "SELECT content FROM " + sql + " WHERE destination = ? AND name = ? AND part = ?",
                name)) {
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
        prepare("INSERT INTO " + sql + " (destination, name, part, content) VALUES (?, ?, ?, ?)")) {
      long waiting = 0;
      for (Map.Entry<String, Path> file : files.entrySet()) {
        try (InputStream in = Files.newInputStream(file.getValue())) {
          for (int part = 0, size = PART; size == PART; part++) {
            byte[] bytes = in.readNBytes(PART);
            size = bytes.length;

            // SQLite's driver forgets every parameter with a batch.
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

  public void keepOnly(Set<String> kept) throws SQLException {
    if (exists()) {
      delete(names().stream().filter(name -> !kept.contains(name)).toList());
    }
  }
}
