package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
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
import dev.teckel.internal.jdbc.sql.QueryText;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** MySQL and MariaDB, through MariaDB's driver. */
public final class MySqlDialect extends JdbcDialect {
  /** The characters of four bytes that the keys of one index may have together. */
  private static final int KEY_CHARACTERS = 768;

  /** Those that any other key takes up. */
  private static final int OTHER_KEY = 5;

  /** The errors for a table that does not exist. */
  private static final Set<Integer> ABSENT = Set.of(1017, 1146);

  private final Login login;
  private final MySqlLogin settings;

  public MySqlDialect(String url, Origin origin, OptionValues options, Workspace workspace) {
    super(new org.mariadb.jdbc.Driver());
    login =
        MySqlLogin.checked(
            super.login(url, origin, options, workspace), options, !workspace.roots().isEmpty());
    settings = new MySqlLogin(login);
  }

  @Override
  public Login login(String url, Origin origin, OptionValues options, Workspace workspace) {
    return login;
  }

  @Override
  public Stream<String> propertyNames(String url) {
    return Stream.concat(
        super.propertyNames("jdbc:mariadb://host/"),
        Stream.of("zeroDateTimeBehavior", "useSSL", "requireSSL"));
  }

  @Override
  public Connection connect(Login unused, boolean writes) throws SQLException {
    if (!writes) {
      PlainParquet.loadAhead();
    }
    return settings.connect(this, writes);
  }

  @Override
  public boolean rollsBackOnClosing() {
    return true;
  }

  @Override
  public QueryText queryText() {
    return QueryText.MYSQL;
  }

  /** Connector/J 3.5 fails on the description of MySQL's {@code VECTOR}, and reads no further. */
  @Override
  public List<SqlColumn> describe(Connection connection, String from) throws SQLException {
    try {
      return super.describe(connection, from);
    } catch (RuntimeException unknownType) {
      connection.abort(Runnable::run);
      throw new SQLFeatureNotSupportedException(
          "it has a column of a type that the driver does not know, such as VECTOR"
              + "\nread it with a `query` that leaves the column out or gives its text",
          unknownType);
    }
  }

  @Override
  public DataType type(SqlColumn column) {
    return MySqlTypes.read(column);
  }

  @Override
  public ColumnTests tests(Connection connection) {
    return new MySqlTests(settings.readsZeroDatesAsNull());
  }

  @Override
  public Splits fetch(
      Connection connection, JdbcSelection selection, Path folder, Runnable checkCancelled)
      throws SQLException, IOException {
    return MySqlRows.fetch(
        connection,
        selection,
        settings.readsZeroDatesAsNull(),
        folder.resolve("rows.parquet"),
        checkCancelled);
  }

  @Override
  public boolean exists(Connection connection, TableName table) throws SQLException {
    return new MySqlTable(connection, table).exists();
  }

  @Override
  public List<SqlColumn> columns(Connection connection, TableName table) throws SQLException {
    MySqlTable known = new MySqlTable(connection, table);
    known.requireTransactions();
    return known.complete(describe(connection, table.sql(Identifiers.of(connection))));
  }

  @Override
  public List<TableName> cascades(Connection connection, TableName table) throws SQLException {
    return new MySqlTable(connection, table).cascades();
  }

  @Override
  public String identity(Connection connection, TableName table) throws SQLException {
    return new MySqlTable(connection, table).identity();
  }

  @Override
  public String definition(DataType type) {
    return MySqlTypes.definition(type).orElseGet(() -> super.definition(type));
  }

  /** An index takes no text without a length, and no column that is declared {@code NULL}. */
  @Override
  public String keyDefinition(DataType type, List<DataType> keys) {
    long texts = keys.stream().filter(key -> definition(key).startsWith("LONG")).count();
    long length = (KEY_CHARACTERS - OTHER_KEY * (keys.size() - texts)) / Math.max(1, texts);
    return switch (definition(type)) {
      case "LONGTEXT" -> "VARCHAR(" + length + ")";
      case "LONGBLOB" -> "VARBINARY(" + 4 * length + ")";
      // Without a default, an older server would set it to the time of each update.
      case "TIMESTAMP(6) NULL" -> "TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)";
      default -> definition(type);
    };
  }

  /** Its text compares as Teckel's does, where the server has such a collation. */
  @Override
  public String tableOptions(Connection connection) throws SQLException {
    List<String> collations =
        JdbcStatements.strings(
            connection,
            "SELECT collation_name FROM information_schema.collations WHERE collation_name IN ('utf8mb4_0900_bin', 'utf8mb4_nopad_bin') ORDER BY 1 DESC");
    return " ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE "
        + collations.stream().findFirst().orElse("utf8mb4_bin");
  }

  @Override
  public boolean commitsDefinitions() {
    return true;
  }

  @Override
  public TableName standIn(Connection connection, TableName table) throws SQLException {
    TableName standIn = table.sibling(new MySqlTable(connection, table).standIn());
    try {
      // The server judges the login's rights and the name before it misses the table.
      rename(connection, Map.of(standIn, table));
    } catch (SQLException failure) {
      if (!ABSENT.contains(failure.getErrorCode())) {
        throw failure;
      }
    }
    return standIn;
  }

  @Override
  public void rename(Connection connection, Map<TableName, TableName> tables) throws SQLException {
    Identifiers names = Identifiers.of(connection);
    StringJoiner all = new StringJoiner(", ", "RENAME TABLE ", "");
    for (Map.Entry<TableName, TableName> table : tables.entrySet()) {
      all.add(table.getKey().sql(names) + " TO " + table.getValue().sql(names));
    }
    JdbcStatements.execute(connection, all.toString());
  }

  /** A {@code TINYINT(1)} holds a boolean or a number. */
  @Override
  public boolean takes(SqlColumn column, DataType ours) {
    return super.takes(column, ours)
        || (MySqlTypes.kind(column).matches("boolean|tinyint|bit")
            && (ours.isWhole() || ours == SimpleType.BOOLEAN))
        || (type(column).isWhole() && ours instanceof DecimalType exact && exact.scale() == 0);
  }

  @Override
  public int fractionDigits(SqlColumn column) {
    return column.scale();
  }

  @Override
  public Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    return MySqlTypes.changes(column, ours).or(() -> super.changes(column, ours));
  }

  @Override
  public void load(Connection connection, Load load) throws SQLException, IOException {
    new MySqlLoader(connection, load).load();
  }

  @Override
  public long delete(Connection connection, Load keys, boolean withNulls)
      throws SQLException, IOException {
    return new MySqlLoader(connection, keys).delete();
  }

  @Override
  public TableVersions versions() {
    return new MySqlVersions();
  }

  @Override
  public TableWatch watch(Connection connection, TableName table) throws SQLException {
    return MySqlVersions.watch(connection, table);
  }

  @Override
  public boolean makesStateTable(Connection connection) {
    return true;
  }

  @Override
  public void createSideTable(Connection connection, String table, String otherColumns)
      throws SQLException {
    JdbcStatements.execute(
        connection,
        "CREATE TABLE %s (destination VARCHAR(255), name VARCHAR(255), %s)%s"
            .formatted(table, otherColumns.replace("TEXT", "LONGTEXT"), tableOptions(connection)));
  }

  @Override
  public void lockName(Connection connection, TableName table) throws SQLException {
    new MySqlTable(connection, table).lockName();
    // MySQL shows its catalogue as the transaction first saw it.
    connection.commit();
  }

  @Override
  public void lockState(Connection connection) throws SQLException {
    // A lock that is taken twice would have to be released twice. A run that waited in GET_LOCK
    // would be killed as deadlocked by one that holds the lock and tries to drop the table.
    String taken =
        "SELECT IF(IS_USED_LOCK('teckel_state') = CONNECTION_ID(), 1,"
            + " IF(GET_LOCK('teckel_state', 0), 1, SLEEP(0.02) * 0))";
    boolean held = false;
    while (!held) {
      held = JdbcStatements.strings(connection, taken).contains("1");
    }
  }

  @Override
  public void unlockState(Connection connection) throws SQLException {
    JdbcStatements.execute(connection, "DO RELEASE_LOCK('teckel_state')");
  }

  /** It commits the transaction even if it fails, so there is nothing to take back. */
  @Override
  public void dropAtOnce(Connection connection, String table) throws SQLException {
    JdbcStatements.execute(connection, "SET lock_wait_timeout = 1");
    JdbcStatements.tryTo(() -> super.dropAtOnce(connection, table));
  }
}
