package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.TableVersions;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The versions of PostgreSQL's tables. A snapshot's locks tell exactly which it has read, through
 * whatever views and queries, and another login can take over the snapshot.
 */
final class PostgresVersions extends TableVersions {
  private static final String SERVER =
      "SELECT extract(epoch FROM pg_postmaster_start_time()) || current_database()";

  private static final String READ =
      "SELECT relation FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'relation'";

  @Override
  public Optional<String> seenBy(
      JdbcDatabase source, JdbcDatabase target, TableName table, boolean onlyAdds)
      throws SQLException, IOException {
    if (!(source.dialect() instanceof PostgresDialect)) {
      return Optional.empty();
    }
    List<String> server = ask(source, SERVER);
    List<String> read = ask(source, READ);
    boolean isRead =
        target.inspect(
            connection ->
                JdbcStatements.strings(connection, SERVER).equals(server)
                    && !Collections.disjoint(
                        read,
                        JdbcStatements.strings(
                            connection,
                            PostgresDialect.PARTS + "TABLE parts",
                            table.sql(Identifiers.of(connection)))));
    if (!isRead) {
      return Optional.empty();
    }
    String snapshot = ask(source, "SELECT quote_literal(pg_export_snapshot())").get(0);
    return target.inspect(
        connection -> {
          JdbcStatements.execute(
              connection,
              "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT "
                  + snapshot
                  + "; "
                  + PostgresDialect.SETTINGS);
          return Optional.of(of(connection, table));
        });
  }

  private static List<String> ask(JdbcDatabase source, String query)
      throws SQLException, IOException {
    return source.read(connection -> JdbcStatements.strings(connection, query));
  }

  /** A login that may only insert cannot lock a table, so appends only keep each other out. */
  @Override
  public String lock(Connection connection, TableName table, boolean onlyAdds) throws SQLException {
    String name = table.sql(Identifiers.of(connection));
    JdbcStatements.strings(
        connection,
        "SELECT pg_advisory_xact_lock(hashtext('teckel'), to_regclass(?)::oid::int)",
        name);
    if (!onlyAdds) {
      JdbcStatements.execute(connection, "LOCK TABLE " + name + " IN EXCLUSIVE MODE");
    }
    return of(connection, table);
  }

  static boolean isView(Connection connection, TableName table) throws SQLException {
    return JdbcStatements.strings(
            connection,
            "SELECT 1 FROM pg_class WHERE oid = to_regclass(?) AND relkind IN ('r', 'p')",
            table.sql(Identifiers.of(connection)))
        .isEmpty();
  }

  /** A table's rows have the transactions that wrote them, which is quicker than their text. */
  static String of(Connection connection, TableName table) throws SQLException {
    String name = table.sql(Identifiers.of(connection));
    String row =
        isView(connection, table) ? "hashtextextended(teckel_row::text, 0)" : "xmin::text::bigint";
    return JdbcStatements.strings(
            connection,
            "SELECT concat(count(*), ' ', sum(" + row + ")) FROM " + name + " teckel_row")
        .get(0);
  }
}
