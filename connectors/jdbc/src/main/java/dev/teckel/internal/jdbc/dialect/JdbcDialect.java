package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.Login;
import dev.teckel.internal.jdbc.sql.Metadata;
import dev.teckel.internal.jdbc.sql.QueryText;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** How rows are read and written through JDBC and standard SQL. A database may know better. */
public class JdbcDialect {
  public static final int ROWS_AT_ONCE = 10_000;

  private static final JsonFactory JSON = new JsonFactory();

  /** The characters of a time, a timestamp, and one with an offset, in whole seconds. */
  private static final List<Integer> WIDTHS_IN_SECONDS = List.of(8, 19, 25);

  private final Driver driver;

  public JdbcDialect(Driver driver) {
    this.driver = driver;
  }

  /** Takes the options that are the driver's own, as Spark passes them on. */
  public Login login(String url, Origin origin, OptionValues options, Workspace workspace) {
    Map<String, String> properties = new TreeMap<>();
    for (String name : Stream.concat(Stream.of("user", "password"), propertyNames(url)).toList()) {
      options.text(name).ifPresent(value -> properties.put(name, value));
    }
    return new Login(url, properties);
  }

  public Stream<String> propertyNames(String url) {
    try {
      return Stream.of(driver.getPropertyInfo(url, new Properties()))
          .map(property -> property.name)
          .filter(name -> !name.matches("(?i)user|password"));
    } catch (SQLException | RuntimeException untold) {
      return Stream.empty();
    }
  }

  /** The file of a database that is one. */
  public Optional<Path> file(Login login) {
    return Optional.empty();
  }

  /** Whether there is no database yet, and connecting to write would make one. */
  public final boolean isAbsent(Login login) {
    return file(login).filter(file -> !Files.exists(file)).isPresent();
  }

  /** Makes the folder of a file to write, and fails if a file to read is absent. */
  public final void reachFile(Login login, boolean writes) throws SQLException {
    if (!writes && isAbsent(login)) {
      throw new SQLException("it does not exist");
    }
    try {
      Files.createDirectories(file(login).orElseThrow().getParent());
    } catch (IOException failure) {
      throw new SQLException(WriteFailure.reason(failure), failure);
    }
  }

  /** A connection whose statements make one transaction; to read, of one snapshot if it can be. */
  public Connection connect(Login login, boolean writes) throws SQLException {
    Connection connection = open(login.url(), login.forDriver());
    try {
      int snapshot = Connection.TRANSACTION_REPEATABLE_READ;
      if (!writes && connection.getMetaData().supportsTransactionIsolationLevel(snapshot)) {
        JdbcStatements.tryTo(() -> connection.setTransactionIsolation(snapshot));
      }
      JdbcStatements.tryTo(() -> connection.setReadOnly(!writes));
      connection.setAutoCommit(false);
      return connection;
    } catch (SQLException failure) {
      JdbcStatements.tryTo(connection::close);
      throw failure;
    }
  }

  public final Connection open(String url, Properties properties) throws SQLException {
    Connection connection = driver.connect(url, properties);
    if (connection == null) {
      throw new SQLException("the driver does not take this URL");
    }
    return connection;
  }

  /** Makes the statement that another thread waits for fail. */
  public void interrupt(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** Whether closing a connection is known to take its transaction back; some drivers commit. */
  public boolean rollsBackOnClosing() {
    return false;
  }

  /** Removes what connecting made, after a transaction that was taken back. */
  public void unmake(Login login) {}

  public QueryText queryText() {
    return QueryText.STANDARD;
  }

  /** The columns of an input. */
  public List<SqlColumn> describe(Connection connection, String from) throws SQLException {
    return SqlColumn.of(connection, from);
  }

  /** The type that a column is read as. What has no counterpart is its text. */
  public DataType type(SqlColumn column) {
    return StandardTypes.read(column);
  }

  public ColumnTests tests(Connection connection) throws SQLException {
    return ColumnTests.STANDARD;
  }

  /** Streams the rows to a file of JSON lines. */
  public Splits fetch(
      Connection connection, JdbcSelection selection, Path folder, Runnable checkCancelled)
      throws SQLException, IOException {
    Path file = folder.resolve("rows.json");
    List<String> keys = selection.keys();
    long limit = selection.limit().orElse(Long.MAX_VALUE);
    try (Statement statement = JdbcStatements.statement(connection);
        JsonGenerator json =
            JSON.rebuild()
                .rootValueSeparator("")
                .build()
                .createGenerator(ObjectWriteContext.empty(), Files.newOutputStream(file))) {
      // Some drivers refuse to fetch more at once than they may in all. To them, 0 is no limit.
      statement.setFetchSize((int) Math.min(selection.fetchSize(), Math.max(1, limit)));
      if (limit < Integer.MAX_VALUE) {
        statement.setMaxRows((int) Math.max(1, limit));
      }
      try (ResultSet rows = statement.executeQuery(selection.query(Identifiers.of(connection)))) {
        while (rows.next()) {
          checkCancelled.run();
          json.writeStartObject();
          for (int i = 0; i < keys.size(); i++) {
            json.writeStringProperty(
                keys.get(i), StandardValues.text(rows, i + 1, selection.types().get(i)));
          }
          json.writeEndObject().writeRaw('\n');
        }
      }
    } catch (JacksonIOException failure) {
      throw new IOException(failure.getOriginalMessage(), failure);
    }
    return selection.inJsonLines(file);
  }

  public boolean exists(Connection connection, TableName table) throws SQLException {
    return Metadata.exists(connection, table);
  }

  /** The columns of a table that is to be written. */
  public List<SqlColumn> columns(Connection connection, TableName table) throws SQLException {
    List<String> generated = generated(connection, table);
    return SqlColumn.of(connection, table.sql(Identifiers.of(connection))).stream()
        .map(column -> column.as(column.spelledType(), generated.contains(column.name())))
        .toList();
  }

  public List<String> generated(Connection connection, TableName table) throws SQLException {
    return Metadata.generated(connection, table);
  }

  /** The other tables whose rows are deleted or changed with those of this one. */
  public List<TableName> cascades(Connection connection, TableName table) throws SQLException {
    return Metadata.cascades(connection, table);
  }

  /** A text that is the same for all the names of one table that exists. */
  public String identity(Connection connection, TableName table) throws SQLException {
    return Metadata.place(connection, table).toString();
  }

  /** The type of a new table's column. */
  public String definition(DataType type) {
    return StandardTypes.definition(type);
  }

  /** The same for one of the columns of its primary key. */
  public String keyDefinition(DataType type, List<DataType> keys) {
    return definition(type);
  }

  /** What follows the columns of a new table. */
  public String tableOptions(Connection connection) throws SQLException {
    return "";
  }

  /** Whether changing or dropping a table is known to commit, and so must not follow a lock. */
  public boolean commitsDefinitions() {
    return false;
  }

  /** The name under which a new table is filled: another, where all could see it meanwhile. */
  public TableName standIn(Connection connection, TableName table) throws SQLException {
    return table;
  }

  /** Gives each stand-in the name of its table, all in one step. */
  public void rename(Connection connection, Map<TableName, TableName> tables) throws SQLException {
    throw new SQLFeatureNotSupportedException("this database has no stand-ins");
  }

  /** Whether a column takes values of a type without changing any, or else refuses them. */
  public boolean takes(SqlColumn column, DataType ours) {
    return (column.isUnbounded() && ours.isNumeric()) || StandardTypes.takes(type(column), ours);
  }

  /** The digits that a column of times or of exact numbers keeps after the point. */
  public int fractionDigits(SqlColumn column) {
    if (column.isUnbounded()) {
      return DecimalType.MAX_PRECISION;
    }
    // Some drivers give every time the scale 0, so the width of its text must agree.
    boolean told = column.scale() != 0 || WIDTHS_IN_SECONDS.contains(column.precision());
    return told ? column.scale() : ColumnCheck.MICROSECONDS;
  }

  /** Tells the texts that a column would change, where its type as Teckel reads it does not say. */
  public Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    boolean bounded = column.code() == Types.VARCHAR || column.code() == Types.NVARCHAR;
    return bounded ? losesSpaces(column) : Optional.empty();
  }

  /** SQL refuses a text that is too long, unless only spaces are cut off. */
  public static Optional<Predicate<String>> losesSpaces(SqlColumn column) {
    int most = column.precision();
    return most <= 0 || most == Integer.MAX_VALUE
        ? Optional.empty()
        : Optional.of(text -> text.endsWith(" ") && text.codePointCount(0, text.length()) > most);
  }

  /** Deletes every row, where readers go on seeing them until the commit. */
  public void clear(Connection connection, String table) throws SQLException {
    JdbcStatements.execute(connection, "DELETE FROM " + table);
  }

  /** The hidden columns that tell a table's rows apart within a transaction, if it has any. */
  public List<SqlColumn> rowId(Connection connection, TableName table) throws SQLException {
    return List.of();
  }

  /**
   * Deletes the rows that have the values of a staged one, and counts them.
   *
   * @param withNulls whether a value may be NULL, which then matches NULL
   */
  public long delete(Connection connection, Load keys, boolean withNulls)
      throws SQLException, IOException {
    return new RowLoader(this, connection, keys).delete();
  }

  /** The format in which the engine writes rows that {@link #load} takes for any columns. */
  public Load.Format commonFormat(List<DataType> types) {
    return Load.Format.JSON;
  }

  /** Whether {@link #load} takes Parquet for these columns, each given values of a type. */
  public boolean takesParquet(List<SqlColumn> columns, List<DataType> types) {
    return false;
  }

  /** The same for the table that would be created for these types. */
  public boolean takesParquet(List<DataType> types) {
    return false;
  }

  public void load(Connection connection, Load load) throws SQLException, IOException {
    RowLoader loader = new RowLoader(this, connection, load);
    if (load.keys().isEmpty()) {
      loader.insert(load.insert(), load.batchSize());
    } else {
      loader.upsert();
    }
  }

  /** What the driver is given for staged values. No time passes through the machine's zone. */
  public Function<String, Object> parameters(DataType ours, SqlColumn column) {
    DataType theirs = type(column);
    return text -> StandardValues.value(text, ours, theirs);
  }

  public TableVersions versions() {
    return new TableVersions();
  }

  public TableWatch watch(Connection connection, TableName table) throws SQLException {
    return new TableWatch(connection, table);
  }

  /** What a table is called in the state that is kept in its schema. */
  public String ownName(Identifiers names, TableName table) {
    return table.stored(names).get(table.parts().size() - 1);
  }

  /** Creates a table whose first columns are {@code destination} and {@code name}. */
  public void createSideTable(Connection connection, String table, String otherColumns)
      throws SQLException {
    JdbcStatements.execute(
        connection,
        "CREATE TABLE %s (destination TEXT, name TEXT, %s)".formatted(table, otherColumns));
  }

  /** Whether a run may create and drop the state table without harm. */
  public boolean makesStateTable(Connection connection) throws SQLException {
    return false;
  }

  /** Waits for another run that is creating a table, and keeps the next from it. */
  public void lockName(Connection connection, TableName table) throws SQLException {}

  /** Waits for other runs that use the state table, and keeps them from it. */
  public void lockState(Connection connection) throws SQLException {}

  /** Lets them on, where the end of a transaction would not. */
  public void unlockState(Connection connection) throws SQLException {}

  /** Drops a table, or fails if that would have to wait for a reader such as a backup. */
  public void dropAtOnce(Connection connection, String table) throws SQLException {
    JdbcStatements.execute(connection, "DROP TABLE " + table);
  }

  /** Runs the checks that the database would put off until the commit. */
  public void checkDeferred(Connection connection) throws SQLException {}
}
