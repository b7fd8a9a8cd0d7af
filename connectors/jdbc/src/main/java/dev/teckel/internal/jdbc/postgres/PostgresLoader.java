package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Fills a table of PostgreSQL. {@code COPY} is the quick way. Where that cannot serve, the rows are
 * copied to a temporary table, and inserted from there.
 */
final class PostgresLoader {
  private static final String ROWS = "pg_temp.teckel_rows";

  /** {@code COPY} refuses views and row security, and passes over rules. */
  private static final String TAKES_COPY =
      """
      SELECT 1 FROM pg_class
      WHERE oid = to_regclass(?) AND NOT relhasrules AND NOT row_security_active(oid)""";

  /**
   * The columns that cut values in ways which the driver does not tell: {@code interval day} and
   * its like, and arrays of domains. Each has its type, and the type that cuts nothing.
   */
  private static final String CUTTING =
      """
      WITH RECURSIVE layers (col, declared, id, cuts, brackets, hidden) AS (
        SELECT attname::text, format_type(atttypid, atttypmod), atttypid, atttypmod >= 0, '', false
        FROM pg_attribute WHERE attrelid = to_regclass(?)
        UNION ALL SELECT col, declared, greatest(typbasetype, CASE typtype WHEN 'b' THEN typelem END),
          cuts OR typtypmod >= 0, brackets || CASE typtype WHEN 'b' THEN '[]' ELSE '' END,
          hidden OR (typtype = 'd' AND brackets <> '')
        FROM layers JOIN pg_type t ON t.oid = id WHERE typtype = 'd' OR typcategory = 'A')
      SELECT unnest(ARRAY[col, declared, format_type(id, -1) || brackets])
      FROM layers JOIN pg_type t ON t.oid = id
      WHERE cuts AND typtype = 'b' AND typcategory <> 'A' AND brackets IN ('', '[]')
        AND (hidden OR id = ANY ('{interval,timetz}'::regtype[]))""";

  /**
   * For each sequence that numbers one of some columns, or a column behind them in a view, the
   * statement that moves it past the column's values. It never moves one back.
   */
  private static final String SEQUENCES =
      """
      WITH RECURSIVE filled (rel, col, own) AS (
        SELECT attrelid, attnum::int, true FROM pg_attribute
        WHERE attrelid = to_regclass(?) AND attname = ANY (?::text[])
        UNION SELECT refobjid, refobjsubid, false
        FROM filled JOIN pg_rewrite r ON ev_class = rel AND ev_type = '1'
          JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refobjsubid > 0)
      SELECT DISTINCT format(
        'SELECT CASE WHEN v %1$s pg_sequence_last_value(%2$L) IS NOT FALSE THEN CASE'
        ' WHEN v %1$s= nextval(%2$L) THEN setval(%2$L, %3$s(v, %4$s)::bigint) END END'
        ' FROM (SELECT %5$s(%6$I) AS v FROM %7$s) loaded WHERE v IS NOT NULL',
        CASE WHEN up THEN '>' ELSE '<' END, seqrelid::regclass,
        CASE WHEN up THEN 'least' ELSE 'greatest' END, CASE WHEN up THEN seqmax ELSE seqmin END,
        CASE WHEN up THEN 'max' ELSE 'min' END, attname, rel::regclass)
      FROM filled JOIN pg_attribute ON attrelid = rel AND attnum = col
        LEFT JOIN pg_attrdef ON adrelid = rel AND adnum = col
        JOIN pg_sequence ON seqrelid = CASE WHEN attidentity <> ''
          THEN pg_get_serial_sequence(coalesce(pg_partition_root(rel), rel::regclass)::text, attname)
          ELSE replace(substring(pg_get_expr(adbin, adrelid)
            FROM '^nextval\\(''(.*)''::regclass\\)$'), $$''$$, $$'$$) END::regclass,
        LATERAL (SELECT seqincrement > 0 AS up) direction
      WHERE atttypid = ANY ('{int2,int4,int8,numeric}'::regtype[])
        AND (own OR has_column_privilege(rel, col::int2, 'SELECT'))""";

  private final Connection connection;
  private final Load load;

  PostgresLoader(Connection connection, Load load) {
    this.connection = connection;
    this.load = load;
  }

  void run() throws SQLException, IOException {
    requirePlainMoney();
    List<String> cutting = JdbcStatements.strings(connection, CUTTING, load.table());
    if (load.keys().isEmpty()
        && cutting.isEmpty()
        && load.sentNames().equals(load.columnNames())
        && !JdbcStatements.strings(connection, TAKES_COPY, load.table()).isEmpty()) {
      PostgresCopy.in(connection, load, load.table(), load.columnNames());
    } else {
      insert(cutting);
    }
    String names = connection.createArrayOf("text", load.sentNames().toArray()).toString();
    for (String move : JdbcStatements.strings(connection, SEQUENCES, load.table(), names)) {
      JdbcStatements.execute(connection, move);
    }
  }

  /** The keys' table has other names for its columns, since those of a row's id are reserved. */
  long delete(boolean withNulls) throws SQLException, IOException {
    List<String> numbered = new ArrayList<>();
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner equal = new StringJoiner(" AND ");
    for (String name : load.columnNames()) {
      String own = "c" + numbered.size();
      numbered.add(own);
      columns.add(load.names().quoted(name) + " AS " + own);
      // Arrays take NULLs for equal, and can still be hashed.
      equal.add(
          (withNulls ? "ARRAY[t.%s] = ARRAY[k.%s]" : "t.%s = k.%s")
              .formatted(load.names().quoted(name), own));
    }
    JdbcStatements.execute(
        connection,
        "CREATE TABLE %s AS SELECT %s FROM %s WITH NO DATA".formatted(ROWS, columns, load.table()));
    PostgresCopy.in(connection, load, ROWS, numbered);
    JdbcStatements.execute(connection, "ANALYZE " + ROWS);
    long deleted =
        JdbcStatements.update(
            connection,
            "DELETE FROM %s t USING %s k WHERE %s".formatted(load.table(), ROWS, equal));
    JdbcStatements.execute(connection, "DROP TABLE " + ROWS);
    return deleted;
  }

  /** In another locale the server would read 19.99 as 1999, or keep other digits. */
  private void requirePlainMoney() throws SQLException {
    if (load.columns().stream().anyMatch(column -> column.spelledType().matches("_?money"))
        && !JdbcStatements.strings(connection, "SELECT '1.25'::money::numeric")
            .equals(List.of("1.25"))) {
      throw new SQLDataException(
          "`money` is written only where the server's `lc_monetary` has a point and two digits");
    }
  }

  private void insert(List<String> cutting) throws SQLException, IOException {
    Map<String, String> columns = new LinkedHashMap<>();
    load.columnNames().forEach(name -> columns.put(name, load.names().quoted(name)));
    Map<String, String> checks = new LinkedHashMap<>();
    for (int i = 0; i < cutting.size(); i += 3) {
      String column = load.names().quoted(cutting.get(i));
      if (columns.replace(cutting.get(i), column + "::" + cutting.get(i + 2)) != null) {
        checks.put(
            cutting.get(i),
            "SELECT %1$s::text FROM %2$s WHERE %1$s <> %1$s::%3$s::%4$s LIMIT 1"
                .formatted(column, ROWS, cutting.get(i + 1), cutting.get(i + 2)));
      }
    }
    JdbcStatements.execute(
        connection,
        "CREATE TABLE %s AS SELECT %s FROM %s WITH NO DATA"
            .formatted(ROWS, String.join(", ", columns.values()), load.table()));
    PostgresCopy.in(connection, load, ROWS, load.columnNames());
    for (Map.Entry<String, String> check : checks.entrySet()) {
      List<String> cut = JdbcStatements.strings(connection, check.getValue());
      if (!cut.isEmpty()) {
        throw new ColumnCheck.Refusal(check.getKey(), cut.get(0));
      }
    }
    if (!load.keys().isEmpty() && load.others().isEmpty()) {
      // The server refuses to update a row twice, but here there is nothing to update.
      ColumnCheck.requireNoneConfused(
          JdbcStatements.strings(
              connection,
              "SELECT concat_ws(', ', %1$s) FROM %2$s GROUP BY %1$s HAVING count(*) > 1 LIMIT 1"
                  .formatted(load.names().list(load.keys()), ROWS)));
    }
    JdbcStatements.execute(
        connection,
        "INSERT INTO %1$s (%2$s) OVERRIDING SYSTEM VALUE SELECT %2$s FROM %3$s%4$s; DROP TABLE %3$s"
            .formatted(
                load.table(),
                load.names().list(load.sentNames()),
                ROWS,
                load.onConflict("NOTHING")));
  }
}
