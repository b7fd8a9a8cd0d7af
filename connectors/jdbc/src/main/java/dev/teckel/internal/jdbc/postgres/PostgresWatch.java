package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.jdbc.dialect.TableWatch;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.internal.jdbc.state.CheckpointTable;
import java.sql.Connection;
import java.sql.SQLException;

/** Counts a table's rows and the transactions that wrote them, which takes a scan on the server. */
final class PostgresWatch extends TableWatch {
  PostgresWatch(Connection connection, TableName table) throws SQLException {
    super(connection, table);
  }

  /** The object ids of the table and of its checkpoint's. */
  @Override
  public String start() throws SQLException {
    return JdbcStatements.strings(
            connection,
            "SELECT concat(to_regclass(?)::oid, '/', to_regclass(?)::oid)",
            sql,
            table.sibling(CheckpointTable.NAME).sql(Identifiers.of(connection)))
        .get(0);
  }

  /** Where both ids are new, the tables were restored together. */
  @Override
  public boolean isSameTable(String identity) throws SQLException {
    String[] now = start().split("/", -1);
    return identity.startsWith(now[0] + "/") || !identity.endsWith("/" + now[1]);
  }

  /** It lets readers on, and keeps a second writer from adding its rows to ours. */
  @Override
  public void lock() throws SQLException {
    JdbcStatements.execute(connection, "LOCK TABLE " + sql + " IN EXCLUSIVE MODE");
  }

  @Override
  public String mark() throws SQLException {
    // The text of a view's rows depends on these.
    JdbcStatements.execute(connection, PostgresDialect.SETTINGS);
    return columns() + " " + PostgresVersions.of(connection, table);
  }
}
