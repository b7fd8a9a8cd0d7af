package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.dialect.WhereClause;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Deletes the rows of a table that meet a {@code replaceWhere}. Where the database may judge the
 * condition otherwise than Teckel, the engine reads the columns in it and says which rows go.
 */
final class ReplacedRows implements TableSource {
  private final JdbcSink sink;
  private final JdbcDatabase database;
  private final JdbcDialect dialect;
  private final Connection connection;
  private final List<SqlColumn> rowId;
  private final Map<String, SqlColumn> columns = new LinkedHashMap<>();

  /**
   * @param read the table's columns that the condition reads
   */
  ReplacedRows(JdbcSink sink, JdbcDatabase database, Connection connection, List<SqlColumn> read)
      throws SQLException {
    this.sink = sink;
    this.database = database;
    this.connection = connection;
    dialect = database.dialect();
    rowId = dialect.rowId(connection, sink.table());
    Stream.concat(read.stream(), rowId.stream())
        .forEach(column -> columns.put(column.name(), column));
  }

  /**
   * @param engine any rows of the engine that is to judge
   * @param written the columns that the condition reads, as the output has them
   */
  void delete(OutputRows engine, String condition, StructType written)
      throws SQLException, IOException {
    String table = sink.sql(connection);
    dialect.watch(connection, sink.table()).lock();
    List<OutputRows.Column> typed = asWritten(written);
    OutputRows rows = engine.read(this).select(typed);
    RowFilter filter = rows.filter(TableChange.REPLACE_WHERE, condition);
    Optional<Condition> exact = filter.exact();
    WhereClause where =
        exact.isPresent() && rows.schema().equals(describe().schema())
            ? where(exact.get())
            : WhereClause.UNTOLD;
    if (where.isExact() && where.sql().isPresent()) {
      JdbcStatements.execute(connection, "DELETE FROM " + table + " WHERE " + where.sql().get());
    } else if (exact.equals(Optional.of(Condition.ALWAYS))) {
      dialect.clear(connection, table);
    } else if (!exact.equals(Optional.of(new Condition.Any(List.of())))) {
      deleteFound(filter, rows.schema());
    }
  }

  /**
   * A column of text that is given other values holds their text, which compares in another way.
   */
  private List<OutputRows.Column> asWritten(StructType written) {
    List<OutputRows.Column> typed = new ArrayList<>();
    for (StructType.Field held : describe().schema().fields()) {
      DataType given =
          typed.size() < written.fields().size()
              ? written.fields().get(typed.size()).type()
              : held.type();
      boolean spelled =
          held.type() == SimpleType.STRING
              && (given.isNumeric()
                  || given.isDateOrTimestamp()
                  || given == SimpleType.BOOLEAN
                  || given == SimpleType.TIME);
      typed.add(new OutputRows.Column(held.name(), held.name(), spelled ? given : held.type()));
    }
    return typed;
  }

  /**
   * Without ids, rows go by their values. A collation may take others for equal, which a count
   * shows.
   */
  private void deleteFound(RowFilter filter, StructType all) throws SQLException, IOException {
    List<String> keys =
        rowId.isEmpty() ? filter.columns() : rowId.stream().map(SqlColumn::name).toList();
    StructType schema = LoadFile.only(all, keys);
    LoadFile found = LoadFile.forAnyColumns(filter.matching(), schema, database);
    LoadFile distinct =
        rowId.isEmpty()
            ? LoadFile.forAnyColumns(filter.matching().distinct(), schema, database)
            : found;
    long deleted =
        dialect.delete(
            connection,
            sink.loadOf(connection, distinct, keys.stream().map(this::column).toList(), keys),
            rowId.isEmpty());
    if (rowId.isEmpty() && deleted != found.rows().orElseThrow()) {
      throw TeckelException.failed(
          sink.problem(
                  ErrorCode.UNSUPPORTED,
                  "cannot delete just the rows of its `replaceWhere` from "
                      + sink.place()
                      + ", which compares their values in another way")
              .withHelp("use columns of numbers or dates in it, or text with a binary collation"));
    }
  }

  private SqlColumn column(String name) {
    return Objects.requireNonNull(columns.get(name));
  }

  private WhereClause where(Condition condition) throws SQLException {
    return WhereClause.of(condition, connection, dialect, this::column);
  }

  /** The table is locked, so it has one version. */
  @Override
  public Description describe() {
    return new Description(
        new StructType(
            columns.values().stream()
                .map(column -> new StructType.Field(column.name(), dialect.type(column)))
                .toList()),
        OptionalLong.empty(),
        Optional.of(""));
  }

  @Override
  public Splits scan(ScanRequest request) throws IOException {
    List<SqlColumn> wanted = request.columns().stream().map(this::column).toList();
    try {
      JdbcSelection selection =
          new JdbcSelection(
              sink.sql(connection),
              sink.table().written(),
              wanted,
              wanted.stream().map(dialect::type).toList(),
              where(request.predicate()),
              request.limit(),
              JdbcDialect.ROWS_AT_ONCE);
      return dialect.fetch(
          connection, selection, database.run().folder(), database::checkCancelled);
    } catch (SQLException failure) {
      throw sink.failure(failure);
    }
  }

  @Override
  public Optional<Diagnostic> badValue(String reason) {
    return Optional.of(
        sink.problem(
                ErrorCode.DATA, "cannot test its `replaceWhere` on " + sink.place() + ": " + reason)
            .withHelp("mend the value in the table"));
  }
}
