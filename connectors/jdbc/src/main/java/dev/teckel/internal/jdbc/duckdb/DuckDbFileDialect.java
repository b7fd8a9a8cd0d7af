package dev.teckel.internal.jdbc.duckdb;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.jdbc.dialect.ColumnTests;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.dialect.WhereClause;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.Login;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Splits;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A database file of DuckDB, which reads and writes the engine's Parquet itself. */
public final class DuckDbFileDialect extends JdbcDialect {
  private static final String SCHEME = "jdbc:duckdb:";
  private static final Identifiers NAMES = new Identifiers("\"", name -> name, 0);

  public DuckDbFileDialect(Driver driver) {
    super(driver);
  }

  /** Whether a URL is a file's plain path, and not a service, memory, or a file with settings. */
  public static boolean takes(String url) {
    return url.matches(SCHEME + "(?!\\w{2,}:|:)[^;?]+");
  }

  @Override
  public Login login(String url, Origin origin, OptionValues options, Workspace workspace) {
    return new Login(
        SCHEME + Workspace.followLinks(workspace.resolve(url.substring(SCHEME.length()), origin)),
        super.login(url, origin, options, workspace).properties());
  }

  /** To list them, the driver opens the database of a URL, and so creates it. */
  @Override
  public Stream<String> propertyNames(String url) {
    return super.propertyNames(SCHEME);
  }

  @Override
  public Optional<Path> file(Login login) {
    return Optional.of(Path.of(login.url().substring(SCHEME.length())));
  }

  @Override
  public Connection connect(Login login, boolean writes) throws SQLException {
    reachFile(login, writes);
    Properties settings = login.forDriver();
    settings.setProperty("duckdb.read_only", Boolean.toString(!writes));
    Connection connection = open(login.url(), settings);
    try {
      JdbcStatements.execute(connection, "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'");
      connection.setAutoCommit(false);
      return connection;
    } catch (SQLException failure) {
      JdbcStatements.tryTo(connection::close);
      throw failure;
    }
  }

  /** Its driver stops a statement when the connection closes. */
  @Override
  public void interrupt(Connection connection) throws SQLException {
    connection.close();
  }

  @Override
  public boolean rollsBackOnClosing() {
    return true;
  }

  @Override
  public void unmake(Login login) {
    boolean unused = file(login).orElseThrow().toFile().delete();
  }

  @Override
  public DataType type(SqlColumn column) {
    return DuckDbFileTypes.read(column.spelledType());
  }

  @Override
  public ColumnTests tests(Connection connection) {
    return (test, name, column, type) ->
        type.isDateOrTimestamp()
                && ColumnTests.isSpellable(test, type)
                && !column.typeName().matches("timestamp_\\w+")
            ? WhereClause.exactly(
                ColumnTests.spelled(test, name, value -> text(ColumnTests.moment(value))))
            : ColumnTests.STANDARD.of(test, name, column, type);
  }

  private static String text(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }

  @Override
  public Splits fetch(
      Connection connection, JdbcSelection selection, Path folder, Runnable checkCancelled)
      throws SQLException {
    Path file = folder.resolve("rows.parquet");
    String query =
        IntStream.range(0, selection.columns().size())
            .mapToObj(i -> selected(selection.columns().get(i)) + " AS c" + i)
            .collect(
                Collectors.joining(", ", "SELECT ", selection.rows() + selection.limitClause()));
    run(connection, "COPY (%s) TO %s (FORMAT parquet)".formatted(query, text(file)));
    return JdbcSelection.inParquet(file, selection.display(), selection.types(), true);
  }

  private String selected(SqlColumn column) {
    DataType type = type(column);
    String name = NAMES.quoted(column.name());
    String value = "CAST(" + name + " AS " + definition(type) + ")";
    String misfit = misfit(value, type);
    if (column.spelledType().equals("TIMESTAMP_NS")) {
      misfit += " OR %s <> CAST(%s AS TIMESTAMP_NS)".formatted(name, value);
    }
    return misfit.isEmpty()
        ? value
        : "CASE WHEN %s THEN error('`' || CAST(%s AS VARCHAR) || %s) ELSE %s END"
            .formatted(
                misfit,
                name,
                text(
                    "` in the column `"
                        + column.name()
                        + "` is not a"
                        + (type instanceof ArrayType ? "n " : " ")
                        + type),
                value);
  }

  /** Tests for a date or a time that Teckel lacks, at any depth. Empty if there can be none. */
  private static String misfit(String value, DataType type) {
    Stream<String> tests = Stream.empty();
    if (type instanceof ArrayType array) {
      tests =
          Stream.of(misfit("e", array.element()))
              .filter(test -> !test.isEmpty())
              .map(test -> "len(list_filter(%s, lambda e: %s)) > 0".formatted(value, test));
    } else if (type instanceof MapType map) {
      tests =
          Stream.of(
              misfit("map_keys(" + value + ")", new ArrayType(map.key())),
              misfit("map_values(" + value + ")", new ArrayType(map.value())));
    } else if (type instanceof StructType struct) {
      tests =
          struct.fields().stream()
              .map(field -> misfit("(" + value + ")[" + text(field.name()) + "]", field.type()));
    } else if (type == SimpleType.TIME) {
      return "hour(" + value + ") = 24";
    } else if (type.isDateOrTimestamp()) {
      return value + " < '0001-01-01' OR " + value + " >= '10000-01-01'";
    }
    return tests.filter(test -> !test.isEmpty()).collect(Collectors.joining(" OR "));
  }

  /** The driver gives no state, so a fault of the data is told by its words. */
  private static long run(Connection connection, String sql) throws SQLException {
    try (Statement statement = JdbcStatements.statement(connection)) {
      statement.execute(sql);
      return statement.getLargeUpdateCount();
    } catch (SQLException failure) {
      Matcher fault =
          Pattern.compile(
                  "(?m)(?:Conversion|Constraint|Out of Range|Invalid Input(?= Error: `)) Error: (.*)")
              .matcher(String.valueOf(failure.getMessage()));
      throw fault.find() ? new SQLDataException(fault.group(1)) : failure;
    }
  }

  @Override
  public boolean exists(Connection connection, TableName table) throws SQLException {
    return !JdbcStatements.strings(
            connection,
            "SELECT 1 FROM information_schema.tables WHERE table_catalog = current_database() AND lower(table_schema || '.' || table_name) = lower(?)",
            identity(connection, table))
        .isEmpty();
  }

  @Override
  public String identity(Connection connection, TableName table) {
    List<String> parts = table.stored(NAMES);
    return Identifiers.asciiLower(
        (parts.size() > 1 ? parts.get(parts.size() - 2) : "main") + "." + table.name());
  }

  @Override
  public String ownName(Identifiers names, TableName table) {
    return Identifiers.asciiLower(table.name());
  }

  /** Only a table's statement tells them. */
  @Override
  public List<String> generated(Connection connection, TableName table) throws SQLException {
    return JdbcStatements.strings(
            connection,
            "SELECT sql FROM duckdb_tables() WHERE database_name = current_database() AND lower(schema_name || '.' || table_name) = lower(?)",
            identity(connection, table))
        .stream()
        .flatMap(DuckDbFileTypes::generated)
        .toList();
  }

  /** Its foreign keys only refuse. */
  @Override
  public List<TableName> cascades(Connection connection, TableName table) {
    return List.of();
  }

  @Override
  public String definition(DataType type) {
    if (type instanceof ArrayType array) {
      return definition(array.element()) + "[]";
    }
    if (type instanceof MapType map) {
      return "MAP(" + definition(map.key()) + ", " + definition(map.value()) + ")";
    }
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> NAMES.quoted(field.name()) + " " + definition(field.type()))
          .collect(Collectors.joining(", ", "STRUCT(", ")"));
    }
    return type == SimpleType.VARIANT
        ? "JSON"
        : super.definition(type).replaceFirst("(?<!DECIMAL)\\(\\d+\\)", "");
  }

  /** The table's own casts are checked instead, as the rows are loaded. */
  @Override
  public int fractionDigits(SqlColumn column) {
    return DecimalType.MAX_PRECISION;
  }

  @Override
  public Load.Format commonFormat(List<DataType> types) {
    return Load.Format.PARQUET;
  }

  @Override
  public boolean takesParquet(List<SqlColumn> columns, List<DataType> types) {
    return true;
  }

  @Override
  public void load(Connection connection, Load load) throws SQLException {
    String rows = rows(connection, load);
    String absent = "";
    if (!load.keys().isEmpty()) {
      String same = sameValues(load, load.keys());
      if (!load.others().isEmpty()) {
        String updates = NAMES.each(load.others(), name -> name + " = r." + name, ", ");
        run(
            connection,
            "UPDATE %s t SET %s FROM %s WHERE %s".formatted(load.table(), updates, rows, same));
      }
      absent = " WHERE NOT EXISTS (FROM %s t WHERE %s)".formatted(load.table(), same);
    }
    run(
        connection,
        "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s%4$s"
            .formatted(load.table(), NAMES.list(load.sentNames()), rows, absent));
  }

  @Override
  public long delete(Connection connection, Load keys, boolean withNulls) throws SQLException {
    return run(
        connection,
        "DELETE FROM %s t USING %s WHERE %s"
            .formatted(keys.table(), rows(connection, keys), sameValues(keys, keys.columnNames())));
  }

  /** Text is compared by its bytes, whatever the column's collation. */
  private static String sameValues(Load load, List<String> names) {
    return load.columns().stream()
        .filter(column -> names.contains(column.name()))
        .map(
            column ->
                (column.spelledType().equals("VARCHAR")
                        ? "encode(t.%1$s) IS NOT DISTINCT FROM encode(r.%1$s)"
                        : "t.%1$s IS NOT DISTINCT FROM r.%1$s")
                    .formatted(NAMES.quoted(column.name())))
        .collect(Collectors.joining(" AND "));
  }

  /** The staged rows as {@code r}, in the table's types, once it is certain that none changes. */
  private String rows(Connection connection, Load load) throws SQLException {
    String file = "read_parquet(" + text(load.file()) + ", can_have_nan = true)";
    StringJoiner values = new StringJoiner(", ", "(SELECT ", " FROM " + file + ") r");
    for (int i = 0; i < load.columns().size(); i++) {
      SqlColumn column = load.columns().get(i);
      DataType ours = load.types().get(i);
      boolean spelled = type(column) == SimpleType.STRING;
      String value = spelled && TypeTrees.isNested(ours) ? "to_json(c" + i + ")" : "c" + i;
      // The driver does not spell the members of an enum, so the table itself casts a text.
      String cast =
          spelled
              ? "CAST(" + value + " AS VARCHAR)"
              : "CAST(%s AS %s)".formatted(value, column.spelledType());
      // A number or a time that is read as text would still round what it is given.
      if (spelled && ours != SimpleType.STRING && column.spelledType().matches("BIGNUM|TIME.*")) {
        cast = "CAST(CAST(%s AS %s) AS VARCHAR)".formatted(cast, column.spelledType());
        spelled = false;
      }
      if (!spelled
          && !ours.equals(SimpleType.NULL)
          && (!ours.equals(type(column)) || column.typeName().contains("timestamp_"))) {
        String changed =
            "SELECT error(%s || CAST(%s AS VARCHAR) || '`') FROM %s WHERE TRY_CAST(%s AS %s) IS DISTINCT FROM %2$s";
        run(
            connection,
            changed.formatted(
                text("`" + column.name() + "` would change `"),
                value,
                file,
                cast,
                definition(ours)));
      }
      values.add(cast + " AS " + NAMES.quoted(column.name()));
    }
    return values.toString();
  }

  @Override
  public boolean makesStateTable(Connection connection) {
    return true;
  }
}
