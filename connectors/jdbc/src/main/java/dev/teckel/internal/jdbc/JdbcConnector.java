package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.Databases;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.Login;
import dev.teckel.internal.jdbc.sql.TableName;
import dev.teckel.internal.jdbc.write.JdbcSink;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import dev.teckel.spi.TableSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The databases of one run. Assets with the same login share a snapshot, and a transaction. */
final class JdbcConnector implements Connector, Databases {
  /** Spark's options that change what is read or written, and that it would be a lie to ignore. */
  private static final List<String> REFUSED =
      List.of(
          "cascadeTruncate",
          "createTableColumnTypes",
          "createTableOptions",
          "customSchema",
          "partitionBy",
          "prepareQuery",
          "schema",
          "sessionInitStatement");

  private final ConnectorContext run;
  private final Map<Login, JdbcDatabase> databases = new ConcurrentHashMap<>();

  private final List<JdbcSink> waiting = new CopyOnWriteArrayList<>();

  JdbcConnector(ConnectorContext run) {
    this.run = run;
  }

  @Override
  public Optional<TableSource> source(InputSource input, Location location) {
    return Optional.of(source(input));
  }

  private JdbcInput source(InputSource input) {
    OptionValues options = new OptionValues(input);
    Optional<String> table = options.text("dbtable").map(String::strip);
    Optional<String> query = options.text("query");
    if (table.isPresent() == query.isPresent()) {
      throw options.invalid(
          table.isPresent() ? "has both `dbtable` and `query`" : "names no table",
          "give either the option `dbtable` or the option `query`");
    }
    int fetchSize = rowCount(options, "fetchsize");
    JdbcDatabase database = database(input.origin(), input.path(), options, "reading");
    if (table.isPresent() && !table.get().startsWith("(")) {
      TableName name = TableName.parse(table.get(), options);
      return new JdbcInput(
          input.origin(),
          database,
          connection -> name.sql(Identifiers.of(connection)),
          table.get(),
          fetchSize);
    }
    // The line break ends a comment on the query's last line.
    String from =
        table.orElseGet(
            () ->
                "("
                    + database.dialect().queryText().withoutEnd(query.orElseThrow())
                    + "\n) teckel_query");
    return new JdbcInput(input.origin(), database, connection -> from, "query", fetchSize);
  }

  @Override
  public Optional<Sink> sink(OutputSource output, Location location) {
    OptionValues options = new OptionValues(output);
    TableName table =
        TableName.parse(
            options
                .text("dbtable")
                .orElseThrow(() -> options.invalid("names no table", "give the option `dbtable`")),
            options);
    TableChange change = TableChange.of(output.mode(), options);
    // Spark needs this to keep a table's definition, as is always done here.
    options.flag("truncate");
    int batchSize = rowCount(options, "batchsize");
    JdbcDatabase database = database(output.origin(), output.path(), options, "writing");
    return Optional.of(new JdbcSink(output, database, table, change, batchSize, waiting));
  }

  private static int rowCount(OptionValues options, String name) {
    return options
        .parsed(Integer::parseUnsignedInt, "give a number of rows, such as 10000", name)
        .filter(count -> count > 0)
        .orElse(JdbcDialect.ROWS_AT_ONCE);
  }

  private JdbcDatabase database(Origin origin, String path, OptionValues options, String activity) {
    List<String> refused = options.given(REFUSED);
    if (!refused.isEmpty()) {
      throw options.unsupported(
          "sets the option `" + refused.get(0) + "`, which jdbc takes only on Spark, if at all",
          "cast in a `query`, create the table yourself, or on Spark set `bySpark: true`");
    }
    JdbcDialect dialect = Drivers.dialect(Login.url(path, options), origin, options, run);
    Login login = dialect.login(Login.url(path, options), origin, options, Workspace.of(run));
    options.unknown(activity + " jdbc").forEach(run::report);
    return databases.computeIfAbsent(
        login, unused -> new JdbcDatabase(login, dialect, run, databases.values()));
  }

  @Override
  public Address address(String url, Origin origin, OptionValues options) {
    JdbcDialect dialect = Drivers.dialect(Login.url(url, options), origin, options, run);
    return new JdbcAddress(dialect, dialect.login(url, origin, options, Workspace.of(run)));
  }

  @Override
  public void cancel() {
    databases.values().forEach(JdbcDatabase::cancel);
  }

  @Override
  public void close() {
    databases.values().forEach(JdbcDatabase::close);
  }
}
