package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.TableVersions;
import dev.teckel.internal.jdbc.dialect.TableWatch;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The versions of MySQL's tables, as sums over their rows that the server computes. In the writing
 * transaction that also locks the rows, and the gaps between them.
 */
final class MySqlVersions extends TableVersions {
  private static final String SERVER = "SELECT CONCAT_WS(' ', @@hostname, @@port, @@server_id)";

  @Override
  public Optional<String> seenBy(
      JdbcDatabase source, JdbcDatabase target, TableName table, boolean onlyAdds)
      throws SQLException, IOException {
    if (!(source.dialect() instanceof MySqlDialect)) {
      return Optional.empty();
    }
    List<String> server = target.inspect(connection -> JdbcStatements.strings(connection, SERVER));
    String schema = target.inspect(connection -> new MySqlTable(connection, table).schema());
    TableName full = TableName.exactly(List.of(schema, table.name()));
    return source.read(
        connection -> {
          if (!JdbcStatements.strings(connection, SERVER).equals(server)
              || !new MySqlTable(connection, full).exists()) {
            return Optional.empty();
          }
          String read = withViews(connection, String.join(" ", source.inputs()));
          boolean isRead =
              mentions(read, table.name())
                  && (schema.equals(connection.getCatalog()) || mentions(read, schema));
          return isRead ? Optional.of(of(connection, full)) : Optional.empty();
        });
  }

  /** Some SQL, and that of the views which it may name. */
  private static String withViews(Connection connection, String sql) throws SQLException {
    Set<String> views =
        new HashSet<>(
            JdbcStatements.strings(
                connection,
                "SELECT table_name FROM information_schema.tables WHERE table_type = 'VIEW' AND table_schema <> 'sys'"));
    StringBuilder all = new StringBuilder(sql);
    while (true) {
      Optional<String> view =
          views.stream().filter(name -> mentions(all.toString(), name)).findFirst();
      if (view.isEmpty()) {
        return all.toString();
      }
      views.remove(view.get());
      JdbcStatements.strings(
              connection,
              "SELECT view_definition FROM information_schema.views WHERE table_name = ?",
              view.get())
          .forEach(definition -> all.append(' ').append(definition));
    }
  }

  @Override
  public String lock(Connection connection, TableName table, boolean onlyAdds) throws SQLException {
    new MySqlTable(connection, table).lockName();
    return of(connection, table);
  }

  /** A column that holds only NULLs does not count, so that one can be added before the lock. */
  static String of(Connection connection, TableName table) throws SQLException {
    Identifiers names = Identifiers.of(connection);
    String row =
        SqlColumn.of(connection, table.sql(names)).stream()
            .map(
                column ->
                    "CRC32(CAST(%s AS BINARY)) + %s"
                        .formatted(
                            MySqlTypes.value(names.quoted(column.name()), column),
                            new Digest().add(column.name()).add(column.typeName()).value() >>> 24))
            .collect(Collectors.joining(", ", "CONCAT_WS(' ', ", ")"));
    return JdbcStatements.strings(
            connection,
            "SELECT CONCAT_WS(' ', count(*), sum(CAST(CONV(LEFT(SHA2(%s, 256), 15), 16, 10) AS UNSIGNED))) FROM %s"
                .formatted(row, table.sql(names)))
        .get(0);
  }

  static TableWatch watch(Connection open, TableName watched) throws SQLException {
    return new TableWatch(open, watched) {
      @Override
      public void lock() throws SQLException {
        new MySqlTable(connection, table).lockName();
      }

      @Override
      public String mark() throws SQLException {
        return of(connection, table);
      }
    };
  }
}
