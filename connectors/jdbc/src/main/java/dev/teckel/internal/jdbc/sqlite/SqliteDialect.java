package dev.teckel.internal.jdbc.sqlite;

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
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.internal.runtime.run.UnpackedLibraries;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Splits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/**
 * SQLite, whose columns hold values of any type. The declared type says how they are read, and each
 * value is checked against it.
 */
public final class SqliteDialect extends JdbcDialect {
  private static final String SCHEME = "jdbc:sqlite:";

  private static final int BUSY_MILLISECONDS = 30_000;

  private static final AtomicBoolean LOADED = new AtomicBoolean();

  public SqliteDialect() {
    super(new JDBC());
  }

  @Override
  public Login login(String url, Origin origin, OptionValues options, Workspace workspace) {
    // Only so that a login meant for another database causes no warning.
    options.text("user");
    options.text("password");
    String file = url.substring(SCHEME.length());
    Path path =
        file.isBlank() || file.startsWith(":") || file.matches("(?s)file:(?!/).*")
            ? null
            : workspace.resolve(file, origin);
    // The driver takes what follows a question mark for settings, some of which name other files.
    if (path == null || Workspace.followLinks(path).toString().contains("?")) {
      throw options.invalid(
          "has a URL that is not the plain path of a SQLite file",
          "write it as `jdbc:sqlite:data/shop.db`, without a `?`");
    }
    return new Login(SCHEME + Workspace.followLinks(path), Map.of());
  }

  @Override
  public Optional<Path> file(Login login) {
    return Optional.of(Path.of(login.url().substring(SCHEME.length())));
  }

  @Override
  public Connection connect(Login login, boolean writes) throws SQLException {
    reachFile(login, writes);
    if (!writes) {
      PlainParquet.loadAhead();
    }
    if (!LOADED.get()) {
      // This loads the native library, whose file a kill would otherwise leave.
      try {
        open(SCHEME, new Properties()).close();
      } catch (SQLException unloaded) {
        throw new SQLException(
            "SQLite's library cannot be loaded\n" + UnpackedLibraries.HELP, unloaded);
      }
      UnpackedLibraries.remove();
      LOADED.set(true);
    }
    SQLiteConfig settings = new SQLiteConfig();
    settings.setReadOnly(!writes);
    settings.setBusyTimeout(BUSY_MILLISECONDS);
    settings.setGetGeneratedKeys(false);
    settings.enforceForeignKeys(true);
    Connection connection = open(login.url(), settings.toProperties());
    connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
    // Under manual commits the driver would begin, and so lock, again after each.
    try {
      JdbcStatements.execute(connection, writes ? "BEGIN IMMEDIATE" : "BEGIN");
      connection.unwrap(SQLiteConnection.class).getConnectionConfig().setAutoCommit(false);
      return connection;
    } catch (SQLException failure) {
      JdbcStatements.tryTo(connection::close);
      throw failure;
    }
  }

  @Override
  public void interrupt(Connection connection) throws SQLException {
    connection.unwrap(SQLiteConnection.class).getDatabase().interrupt();
  }

  @Override
  public void unmake(Login login) {
    File file = file(login).orElseThrow().toFile();
    if (file.length() == 0) {
      boolean unused = file.delete();
    }
  }

  @Override
  public List<SqlColumn> describe(Connection connection, String from) throws SQLException {
    return SqliteTypes.describe(connection, from);
  }

  @Override
  public DataType type(SqlColumn column) {
    return SqliteTypes.declared(column).orElse(SimpleType.STRING);
  }

  @Override
  public ColumnTests tests(Connection connection) throws SQLException {
    return new SqliteTests(holdsUtf8(connection));
  }

  static boolean holdsUtf8(Connection connection) throws SQLException {
    return JdbcStatements.strings(connection, "PRAGMA encoding").contains("UTF-8");
  }

  @Override
  public Splits fetch(
      Connection connection, JdbcSelection selection, Path folder, Runnable checkCancelled)
      throws SQLException, IOException {
    return SqliteRows.fetch(connection, selection, folder.resolve("rows.parquet"), checkCancelled);
  }

  @Override
  public boolean exists(Connection connection, TableName table) throws SQLException {
    return !JdbcStatements.strings(
            connection, "SELECT name FROM pragma_table_info(?)", table.name())
        .isEmpty();
  }

  /** The driver calls a column without a type {@code NUMERIC}, although it converts nothing. */
  @Override
  public List<SqlColumn> columns(Connection connection, TableName table) throws SQLException {
    List<String> untyped =
        JdbcStatements.strings(
            connection,
            """
            SELECT name FROM pragma_table_xinfo(?1)
            WHERE type = '' OR (type = 'ANY' AND (SELECT max(strict) FROM pragma_table_list(?1)))""",
            table.name());
    return super.columns(connection, table).stream()
        .map(column -> untyped.contains(column.name()) ? column.as("", column.generated()) : column)
        .toList();
  }

  @Override
  public List<String> generated(Connection connection, TableName table) throws SQLException {
    return JdbcStatements.strings(
        connection, "SELECT name FROM pragma_table_xinfo(?) WHERE hidden > 1", table.name());
  }

  @Override
  public List<SqlColumn> rowId(Connection connection, TableName table) throws SQLException {
    boolean has =
        !JdbcStatements.strings(
                connection,
"""
SELECT 1 FROM pragma_table_list(?1) WHERE type = 'table' AND NOT wr
  AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(?1) WHERE lower(name) = '_rowid_')""",
                table.name())
            .isEmpty();
    return has ? List.of(new SqlColumn("_rowid_", Types.BIGINT, "integer", 0, 0, true)) : List.of();
  }

  @Override
  public boolean makesStateTable(Connection connection) {
    return true;
  }

  /** The triggers of a {@link SqliteWatch} would make every write fail without their table. */
  @Override
  public void dropAtOnce(Connection connection, String table) throws SQLException {
    if (JdbcStatements.strings(
            connection,
            "SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'teckel_*'")
        .isEmpty()) {
      super.dropAtOnce(connection, table);
    }
  }

  @Override
  public TableVersions versions() {
    return new SqliteVersions();
  }

  @Override
  public TableWatch watch(Connection connection, TableName table) throws SQLException {
    return new SqliteWatch(connection, table, ownName(Identifiers.of(connection), table));
  }

  @Override
  public String ownName(Identifiers names, TableName table) {
    return Identifiers.asciiLower(table.name());
  }

  @Override
  public String identity(Connection connection, TableName table) {
    return table.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public List<TableName> cascades(Connection connection, TableName table) throws SQLException {
    return JdbcStatements.strings(
            connection,
            """
            SELECT t.name FROM sqlite_master t, pragma_foreign_key_list(t.name) k
            WHERE t.type = 'table' AND k."table" = ? COLLATE NOCASE
              AND k.on_delete NOT IN ('NO ACTION', 'RESTRICT')""",
            table.name())
        .stream()
        .map(child -> TableName.exactly(List.of(child)))
        .toList();
  }

  @Override
  public String definition(DataType type) {
    return SqliteTypes.definition(type, super.definition(type));
  }

  /** A column without a usable type takes anything. */
  @Override
  public boolean takes(SqlColumn column, DataType ours) {
    return SqliteTypes.declared(column).isEmpty() || super.takes(column, ours);
  }

  /** SQLite rounds to no declared scale. */
  @Override
  public int fractionDigits(SqlColumn column) {
    return DecimalType.MAX_PRECISION;
  }

  @Override
  public void load(Connection connection, Load load) throws SQLException, IOException {
    SqliteLoader.load(this, connection, load);
  }

  @Override
  public Function<String, Object> parameters(DataType ours, SqlColumn column) {
    return SqliteValues.parameters(ours, column);
  }

  @Override
  public Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    return SqliteValues.changes(column, ours);
  }
}
