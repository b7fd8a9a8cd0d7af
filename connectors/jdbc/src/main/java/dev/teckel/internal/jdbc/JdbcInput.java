package dev.teckel.internal.jdbc;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.dialect.WhereClause;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** A table or a query. */
final class JdbcInput implements TableSource {
  private static final String CAST = "cast, round or replace such values in a `query`";

  private final Origin origin;
  private final JdbcDatabase database;
  private final String display;
  private final int fetchSize;
  private final JdbcDatabase.Work<String> source;
  private String from = "";
  private List<SqlColumn> columns = List.of();

  JdbcInput(
      Origin origin,
      JdbcDatabase database,
      JdbcDatabase.Work<String> source,
      String display,
      int fetchSize) {
    this.origin = origin;
    this.database = database;
    this.display = display;
    this.fetchSize = fetchSize;
    this.source = source;
  }

  /** A table has no version that could be read again. */
  @Override
  public Description describe() {
    from = read(source);
    columns = read(connection -> database.dialect().describe(connection, from));
    requireNames();
    database.noteInput(from);
    StructType schema =
        new StructType(
            columns.stream()
                .map(column -> new StructType.Field(column.name(), database.dialect().type(column)))
                .toList());
    return new Description(schema, OptionalLong.empty(), Optional.empty());
  }

  private void requireNames() {
    if (columns.isEmpty()) {
      throw TeckelException.failed(
          InputProblems.error(origin, ErrorCode.NO_COLUMNS, "has no columns"));
    }
    Set<String> seen = new HashSet<>();
    for (SqlColumn column : columns) {
      if (!seen.add(column.name())) {
        throw TeckelException.invalid(
            InputProblems.error(
                    origin, ErrorCode.DUPLICATE_COLUMN, "has two columns `" + column.name() + "`")
                .withHelp("give each a name of its own in the query, with `AS`"));
      }
    }
  }

  @Override
  public Condition remaining(Condition predicate) {
    return read(connection -> where(connection, predicate)).isExact()
        ? Condition.ALWAYS
        : predicate;
  }

  private WhereClause where(Connection connection, Condition predicate) throws SQLException {
    return WhereClause.of(predicate, connection, database.dialect(), this::column);
  }

  private SqlColumn column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst().orElseThrow();
  }

  @Override
  public Splits scan(ScanRequest request) {
    List<SqlColumn> wanted = request.columns().stream().map(this::column).toList();
    return read(
        connection -> {
          JdbcSelection selection =
              new JdbcSelection(
                  from,
                  display,
                  wanted,
                  wanted.stream().map(database.dialect()::type).toList(),
                  where(connection, request.predicate()),
                  request.limit(),
                  fetchSize);
          return database
              .dialect()
              .fetch(connection, selection, database.run().folder(), database::checkCancelled);
        });
  }

  @Override
  public Optional<Diagnostic> badValue(String reason) {
    return Optional.of(
        InputProblems.error(origin, ErrorCode.DATA, "cannot read " + place() + ": " + reason)
            .withHelp(CAST));
  }

  private String place() {
    return (display.equals("query") ? "its query" : "`" + display + "`")
        + " at `"
        + database.display()
        + "`";
  }

  private <T> T read(JdbcDatabase.Work<T> work) {
    try {
      return database.read(work);
    } catch (SQLException failure) {
      throw database.failure(
          failure instanceof SQLDataException ? ErrorCode.DATA : ErrorCode.INPUT_UNREADABLE,
          origin,
          "input `" + origin.asset() + "` cannot read " + place(),
          failure,
          Optional.of(CAST).filter(help -> failure instanceof SQLDataException));
    } catch (IOException failure) {
      database.checkCancelled();
      throw TeckelException.failed(
          InputProblems.error(
                  origin,
                  ErrorCode.PATH,
                  "cannot write a working copy of "
                      + place()
                      + ": "
                      + InputProblems.reason(failure))
              .withHelp("make room in the temporary folder"),
          failure);
    }
  }
}
