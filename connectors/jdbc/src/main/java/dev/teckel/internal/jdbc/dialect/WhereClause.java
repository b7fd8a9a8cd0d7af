package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.spi.Condition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A condition in a database's SQL, which is true of at least the rows that match.
 *
 * @param sql nothing, if it rules no row out
 */
public record WhereClause(Optional<String> sql, boolean isExact) {
  public static final WhereClause UNTOLD = new WhereClause(Optional.empty(), false);

  /** Databases limit the length of a list and the depth of an expression, some to 1000. */
  private static final int MOST_VALUES = 800;

  public static WhereClause exactly(String sql) {
    return new WhereClause(Optional.of(sql), true);
  }

  public static WhereClause atLeast(String sql) {
    return new WhereClause(Optional.of(sql), false);
  }

  /** A condition on the columns of a table, which are found by name. */
  public static WhereClause of(
      Condition condition,
      Connection connection,
      JdbcDialect dialect,
      Function<String, SqlColumn> columns)
      throws SQLException {
    ColumnTests tests = dialect.tests(connection);
    Identifiers names = Identifiers.of(connection);
    return of(
        condition,
        test -> {
          SqlColumn column = columns.apply(test.column());
          return tests.of(test, names.quoted(column.name()), column, dialect.type(column));
        });
  }

  private static WhereClause of(
      Condition condition, Function<Condition.OfColumn, WhereClause> tests) {
    boolean tooLong = size(condition) > MOST_VALUES;
    if (condition instanceof Condition.OfColumn test) {
      return tooLong ? UNTOLD : tests.apply(test);
    }
    boolean any = condition instanceof Condition.Any;
    int share = tooLong ? (any ? 0 : MOST_VALUES / parts(condition).size()) : MOST_VALUES;
    List<WhereClause> parts =
        parts(condition).stream()
            .map(part -> size(part) > share ? UNTOLD : of(part, tests))
            .toList();
    List<String> told = parts.stream().flatMap(part -> part.sql.stream()).toList();
    return new WhereClause(
        told.isEmpty() || (any && told.size() < parts.size())
            ? Optional.empty()
            : Optional.of("(" + String.join(any ? " OR " : " AND ", told) + ")"),
        parts.stream().allMatch(WhereClause::isExact));
  }

  private static List<Condition> parts(Condition condition) {
    return condition instanceof Condition.Any any
        ? any.parts()
        : ((Condition.All) condition).parts();
  }

  private static int size(Condition condition) {
    return condition instanceof Condition.OfColumn test
        ? Math.max(1, ColumnTests.values(test).size())
        : parts(condition).stream().mapToInt(WhereClause::size).sum();
  }
}
