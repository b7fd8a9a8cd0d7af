package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.dialect.ColumnTests;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.dialect.TableVersions;
import dev.teckel.internal.jdbc.dialect.TableWatch;
import dev.teckel.internal.jdbc.parquet.PlainParquet;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.Login;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.PGProperty;

/** PostgreSQL, whose rows come and go through {@code COPY}. */
public final class PostgresDialect extends JdbcDialect {
  /** The properties of the driver that name no class and no file. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "user|password|ssl|sslmode|currentSchema|ApplicationName|options|targetServerType"
              + "|loadBalanceHosts|connectTimeout|loginTimeout|socketTimeout|tcpKeepAlive"
              + "|prepareThreshold|channelBinding");

  /** A scan that joined another in mid-table would give the same rows in another order. */
  static final String SETTINGS =
      "SET LOCAL TIME ZONE 'UTC'; SET LOCAL extra_float_digits = 3; SET LOCAL array_nulls = on;"
          + " SET LOCAL client_min_messages = notice; SET LOCAL synchronize_seqscans = off";

  /** Locking a relation makes the session see the tables that were made while it waited. */
  private static final String SEE_NEW_TABLES = "SELECT FROM pg_seclabel LIMIT 0";

  /** Starts a query with the ids of a table, of its partitions, and of the tables of a view. */
  static final String PARTS =
      """
            WITH RECURSIVE parts (id) AS (
              SELECT to_regclass(?)::oid
              UNION SELECT part FROM parts JOIN (
                SELECT inhparent AS whole, inhrelid AS part FROM pg_inherits
                UNION ALL SELECT ev_class, refobjid FROM pg_rewrite r JOIN pg_depend ON objid = r.oid
                WHERE classid = 'pg_rewrite'::regclass AND refclassid = 'pg_class'::regclass
                  AND ev_type = '1') links ON whole = id)
            """;

  public PostgresDialect() {
    super(new org.postgresql.Driver());
  }

  @Override
  public Stream<String> propertyNames(String url) {
    return Stream.of(PGProperty.values())
        .map(PGProperty::getName)
        .filter(name -> !name.equals("queryTimeout"));
  }

  @Override
  public Login login(String url, Origin origin, OptionValues options, Workspace workspace) {
    Map<String, String> properties =
        new TreeMap<>(super.login(url, origin, options, workspace).properties());
    if (url.matches("(?s)[^?]*@.*")) {
      // The driver would log the password as a bad port number.
      throw options.invalid(
          "has a login before the host of its URL, which PostgreSQL's driver does not take",
          "give it as the options `user` and `password`");
    }
    if (!url.matches(
        "(?s)jdbc:postgresql:(?://(?:(?:\\[[^]]*]|[^/:,?]*)(?::\\d{1,5})?,?)*/|(?!//))[^/?]*(?:\\?.*)?")) {
      // It would log all of such a URL.
      throw options.invalid(
          "has a URL that PostgreSQL's driver does not take",
          "write it as `jdbc:postgresql://host:5432/database`");
    }
    if (!workspace.roots().isEmpty()) {
      Stream<String> inUrl =
          Stream.of(url.replaceFirst("^[^?]*\\??", "").split("&", -1))
              .map(parameter -> parameter.replaceFirst("(?s)=.*", ""));
      Login.requireHarmless(
          Stream.concat(properties.keySet().stream(), inUrl).filter(name -> !name.isEmpty()),
          HARMLESS,
          options);
      // Without one, the driver would look in this machine's ~/.pgpass.
      properties.putIfAbsent("password", "");
    }
    properties.putIfAbsent("ApplicationName", "teckel");
    properties.putIfAbsent("tcpKeepAlive", "true");
    return new Login(url, properties);
  }

  @Override
  public Connection connect(Login login, boolean writes) throws SQLException {
    if (!writes) {
      PlainParquet.loadAhead();
    }
    Connection connection = open(login.url(), login.forDriver());
    try {
      connection.setAutoCommit(false);
      // The driver gives the session this machine's zone. What is set here lasts only as long as
      // the transaction, so that it also holds behind a pooler.
      JdbcStatements.execute(
          connection,
          (writes ? "" : "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ")
              + SETTINGS);
      Properties given =
          Objects.requireNonNull(org.postgresql.Driver.parseURL(login.url(), login.forDriver()));
      Identifiers.of(connection)
          .requireShort(
              Stream.of(given.getProperty("currentSchema", "").split(",", -1))
                  .map(schema -> schema.strip().replace("\"", ""))
                  .toList());
      return connection;
    } catch (SQLException failure) {
      JdbcStatements.tryTo(connection::close);
      throw failure;
    }
  }

  /** A rollback would wait for a copy that a failure left unfinished. */
  @Override
  public boolean rollsBackOnClosing() {
    return true;
  }

  @Override
  public void interrupt(Connection connection) throws SQLException {
    JdbcStatements.tryTo(connection.unwrap(PGConnection.class)::cancelQuery);
    super.interrupt(connection);
  }

  @Override
  public DataType type(SqlColumn column) {
    return PostgresTypes.read(column);
  }

  @Override
  public ColumnTests tests(Connection connection) throws SQLException {
    return new PostgresTests(
        "UTF8".equals(connection.unwrap(PGConnection.class).getParameterStatus("server_encoding")));
  }

  @Override
  public Splits fetch(
      Connection connection, JdbcSelection selection, Path folder, Runnable checkCancelled)
      throws SQLException, IOException {
    // Rows keep their order, whatever is pushed. A bitmap scan does that, and still uses an index.
    String scans =
        "SET LOCAL enable_indexscan TO ?; SET LOCAL max_parallel_workers_per_gather TO ?";
    JdbcStatements.execute(connection, scans.replace("?", "0"));
    Splits rows = PostgresCopy.out(connection, selection, folder);
    JdbcStatements.execute(connection, scans.replace("?", "DEFAULT"));
    return rows;
  }

  @Override
  public boolean exists(Connection connection, TableName table) throws SQLException {
    return !identity(connection, table).isEmpty();
  }

  @Override
  public String identity(Connection connection, TableName table) throws SQLException {
    return JdbcStatements.strings(
            connection,
            "SELECT coalesce(to_regclass(?)::oid::text, '')",
            table.sql(Identifiers.of(connection)))
        .get(0);
  }

  @Override
  public List<String> generated(Connection connection, TableName table) throws SQLException {
    return JdbcStatements.strings(
        connection,
        "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attgenerated <> ''",
        table.sql(Identifiers.of(connection)));
  }

  /** A key may also refer to a partition of the table or to a view's table, or belong to one. */
  @Override
  public List<TableName> cascades(Connection connection, TableName table) throws SQLException {
    List<String> names =
        JdbcStatements.strings(
            connection,
            PARTS
                + """
            SELECT unnest(ARRAY[nspname::text, relname::text])
            FROM pg_constraint JOIN pg_class c ON c.oid = conrelid
              JOIN pg_namespace n ON n.oid = relnamespace
            WHERE confrelid IN (TABLE parts) AND conrelid NOT IN (TABLE parts)
              AND confdeltype IN ('c', 'n', 'd') AND (conparentid = 0 OR NOT relispartition)""",
            table.sql(Identifiers.of(connection)));
    List<TableName> children = new ArrayList<>();
    for (int i = 0; i < names.size(); i += 2) {
      children.add(TableName.exactly(names.subList(i, i + 2)));
    }
    return children;
  }

  @Override
  public String definition(DataType type) {
    return PostgresTypes.definition(type, super::definition);
  }

  @Override
  public boolean takes(SqlColumn column, DataType ours) {
    return super.takes(column, ours)
        && !(column.spelledType().endsWith("timetz") && ours.isDateOrTimestamp())
        && (column.code() != Types.ARRAY || PostgresTypes.isArray(ours) || ours == SimpleType.NULL);
  }

  @Override
  public int fractionDigits(SqlColumn column) {
    return PostgresTypes.scale(column);
  }

  @Override
  public Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    return PostgresTypes.changes(column);
  }

  /** The engine's CSV goes to the server untouched. */
  @Override
  public Load.Format commonFormat(List<DataType> types) {
    // Alone on its line, a NULL would be blank and `\.` would end the data.
    return types.size() > 1 && takesParquet(types) && !types.contains(SimpleType.BINARY)
        ? Load.Format.CSV
        : Load.Format.JSON;
  }

  /** Checks are of a value's text, so only those of strings can be made. */
  @Override
  public boolean takesParquet(List<SqlColumn> columns, List<DataType> types) {
    return IntStream.range(0, types.size())
            .allMatch(i -> BinaryRows.fits(types.get(i), columns.get(i)))
        && ColumnCheck.of(columns, types, this).stream()
            .allMatch(check -> types.get(check.position()) == SimpleType.STRING);
  }

  @Override
  public boolean takesParquet(List<DataType> types) {
    return types.stream()
        .allMatch(
            type ->
                !TypeTrees.isNested(type) && type != SimpleType.VARIANT && type != SimpleType.NULL);
  }

  @Override
  public void load(Connection connection, Load load) throws SQLException, IOException {
    new PostgresLoader(connection, load).run();
  }

  @Override
  public List<SqlColumn> rowId(Connection connection, TableName table) throws SQLException {
    return PostgresVersions.isView(connection, table)
        ? List.of()
        : List.of(
            new SqlColumn("tableoid", Types.BIGINT, "oid", 0, 0, true),
            new SqlColumn("ctid", Types.OTHER, "tid", 0, 0, true));
  }

  @Override
  public long delete(Connection connection, Load keys, boolean withNulls)
      throws SQLException, IOException {
    return new PostgresLoader(connection, keys).delete(withNulls);
  }

  @Override
  public TableVersions versions() {
    return new PostgresVersions();
  }

  @Override
  public TableWatch watch(Connection connection, TableName table) throws SQLException {
    return new PostgresWatch(connection, table);
  }

  /** A publication of all tables would send a new one's rows to subscribers that lack it. */
  @Override
  public boolean makesStateTable(Connection connection) throws SQLException {
    return JdbcStatements.strings(connection, "SELECT 1 FROM pg_publication WHERE puballtables")
        .isEmpty();
  }

  @Override
  public void lockName(Connection connection, TableName table) throws SQLException {
    List<String> parts = table.stored(Identifiers.of(connection));
    JdbcStatements.strings(
        connection,
        "SELECT pg_advisory_xact_lock(hashtext('teckel_' || coalesce(nullif(?, ''), current_schema())), hashtext(?))",
        parts.size() > 1 ? parts.get(parts.size() - 2) : "",
        parts.get(parts.size() - 1));
    JdbcStatements.execute(connection, SEE_NEW_TABLES);
  }

  @Override
  public void lockState(Connection connection) throws SQLException {
    JdbcStatements.execute(
        connection, "SELECT pg_advisory_xact_lock(hashtext('teckel_state')); " + SEE_NEW_TABLES);
  }

  @Override
  public void dropAtOnce(Connection connection, String table) throws SQLException {
    JdbcStatements.execute(connection, "LOCK TABLE " + table + " NOWAIT");
    super.dropAtOnce(connection, table);
  }

  @Override
  public void checkDeferred(Connection connection) throws SQLException {
    JdbcStatements.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
  }
}
