package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Tells from one run to the next whether a table, and its rows, are still the same. Plain JDBC can
 * only read all the rows.
 */
public class TableWatch {
  /** The entry of the state table in which a database may note a change by itself. */
  public static final String CHANGED = "teckel-changed";

  public final Connection connection;
  public final TableName table;
  public final String sql;

  public TableWatch(Connection connection, TableName table) throws SQLException {
    this.connection = connection;
    this.table = table;
    sql = table.sql(Identifiers.of(connection));
  }

  /** Starts to watch, and gives a word for {@link #isSameTable}. */
  public String start() throws SQLException {
    return "-";
  }

  public void stop() throws SQLException {}

  /** False if the table has been dropped and made again since the start, and that can be told. */
  public boolean isSameTable(String identity) throws SQLException {
    return true;
  }

  /** Keeps other writers out until the transaction ends, if the database can. */
  public void lock() throws SQLException {}

  /** A text that changes with the rows or the columns. */
  public String mark() throws SQLException {
    return columns() + " " + TableVersions.of(connection, table, false);
  }

  /** The mark that the table will have once a checkpoint is committed. */
  public String nextMark() throws SQLException {
    return mark();
  }

  public final String columns() throws SQLException {
    Digest digest = new Digest();
    for (SqlColumn column : SqlColumn.of(connection, sql)) {
      digest.add(column.name()).add(column.typeName());
    }
    return digest.toString();
  }
}
