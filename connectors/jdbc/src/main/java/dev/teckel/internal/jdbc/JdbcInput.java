package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.TableInput;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table or a query. */
final class JdbcInput implements TableInput {
  private static final String CAST = "cast, round or replace such values in a `query`";
  private static final Pattern BAD_ROW = Pattern.compile("(?s).*? cannot read line \\d+ of `");
  private static final Pattern EXCHANGED = Pattern.compile("(column |key |at )`c(\\d+)([^`]*)`");

  private final Origin origin;
  private final JdbcDatabase database;
  private final String display;
  private final int fetchSize;
  private final String from;
  private final List<SqlColumn> columns;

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
    String sql = read(source);
    from = sql;
    columns = read(connection -> database.dialect().describe(connection, sql));
    requireNames();
    database.noteInput(sql);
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
  public StructType schema() {
    return new StructType(
        columns.stream()
            .map(column -> new StructType.Field(column.name(), database.dialect().type(column)))
            .toList());
  }

  @Override
  public Fetched fetch(List<Integer> positions, Path folder) {
    List<SqlColumn> wanted = positions.stream().map(columns::get).toList();
    JdbcSelection selection =
        new JdbcSelection(
            from,
            display,
            wanted,
            wanted.stream().map(database.dialect()::type).toList(),
            fetchSize);
    return read(
        connection -> {
          Fetched rows =
              database.dialect().fetch(connection, selection, folder, database::checkCancelled);
          Digest version = new Digest();
          for (InputFile file : rows.files()) {
            version.addContent(file.path());
          }
          database.run().inputVersion(origin, version.toString());
          return rows;
        });
  }

  @Override
  public Diagnostic reword(Diagnostic badValue, List<Integer> positions) {
    Matcher row = BAD_ROW.matcher(badValue.message());
    if (!row.lookingAt()) {
      return badValue;
    }
    String reason =
        EXCHANGED
            .matcher(badValue.message().substring(row.end() + display.length() + "`: ".length()))
            .replaceAll(
                name -> {
                  int position = Integer.parseInt(name.group(2));
                  return Matcher.quoteReplacement(
                      name.group(1)
                          + "`"
                          + columns.get(positions.get(position)).name()
                          + name.group(3)
                          + "`");
                });
    return InputProblems.error(origin, ErrorCode.DATA, "cannot read " + place() + ": " + reason)
        .withHelp(CAST);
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
