package dev.teckel.internal.jdbc.write;

import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.jdbc.dialect.JdbcDatabase;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What an output brings to its table, and the statements that put it there.
 *
 * @param keys the {@code upsertKeys}, as the rows spell them
 * @param deleted the keys of the rows that meet {@code deleteWhen}
 * @param engine the rows as the engine has them
 */
record TableLoad(
    JdbcSink sink,
    JdbcDatabase database,
    TableChange change,
    LoadFile rows,
    List<String> keys,
    Optional<LoadFile> deleted,
    OutputRows engine) {
  /** Has the engine write the rows. A dry run so finds a table that does not fit. */
  static TableLoad stage(JdbcSink sink, JdbcDatabase database, TableChange change, OutputRows given)
      throws IOException {
    Origin origin = sink.output().origin();
    List<String> keys = change.keys(given.schema(), origin);
    Fitting fitting = fitting(sink, database, change, given);
    StructType schema = fitting.schema();
    OutputRows all = keys.isEmpty() ? given : given.keyedBy(keys);
    Optional<RowFilter> deleting =
        change.deleteWhen().map(condition -> all.filter(TableChange.DELETE_WHEN, condition));
    OutputRows written =
        change
            .replaceWhere()
            .map(condition -> all.filter(TableChange.REPLACE_WHERE, condition).required())
            .or(() -> deleting.map(RowFilter::others))
            .orElse(all);
    return new TableLoad(
        sink,
        database,
        change,
        fitting.takesParquet()
            ? LoadFile.of(written, Load.Format.PARQUET, schema, database)
            : LoadFile.forAnyColumns(written, schema, database),
        keys,
        deleting.isEmpty()
            ? Optional.empty()
            : Optional.of(
                LoadFile.forAnyColumns(
                    deleting.get().matching(), LoadFile.only(schema, keys), database)),
        given);
  }

  private record Fitting(StructType schema, boolean takesParquet) {}

  /** The columns to write, once it is certain that the table takes them. */
  private static Fitting fitting(
      JdbcSink sink, JdbcDatabase database, TableChange change, OutputRows given)
      throws IOException {
    JdbcDialect dialect = database.dialect();
    TableFit all = fit(sink, given.schema());
    Optional<List<SqlColumn>> table =
        sink.look(
            connection -> {
              if (dialect.exists(connection, sink.table())) {
                List<SqlColumn> found = dialect.columns(connection, sink.table());
                Identifiers.of(connection)
                    .requireShort(change.mergeSchema() ? names(all.missing(found)) : List.of());
                return Optional.of(found);
              }
              Identifiers.of(connection).requireShort(given.schema().names());
              return Optional.empty();
            },
            Optional.empty());
    if (table.isEmpty()) {
      return new Fitting(given.schema(), dialect.takesParquet(LoadFile.types(given.schema())));
    }
    TableFit kept =
        all.without(
            change.markers(
                given, table.get().stream().map(SqlColumn::name).toList(), all.origin()));
    TableFit matched = change.mergeSchema() ? kept.without(names(kept.missing(table.get()))) : kept;
    List<SqlColumn> columns = matched.columns(table.get(), dialect);
    for (SqlColumn column : columns) {
      if (column.generated()) {
        String note = "output `%s` leaves out `%s`, which %s computes";
        database
            .run()
            .report(
                Diagnostic.note(note.formatted(sink.output().name(), column.name(), sink.place())));
      }
    }
    return new Fitting(
        kept.schema(),
        dialect.takesParquet(LoadFile.types(kept.schema()))
            && dialect.takesParquet(columns, LoadFile.types(matched.schema())));
  }

  private static List<String> names(List<StructType.Field> fields) {
    return fields.stream().map(StructType.Field::name).toList();
  }

  private static TableFit fit(JdbcSink sink, StructType schema) {
    return new TableFit(sink.output().origin(), sink.place(), schema);
  }

  private String definition(Identifiers names, StructType.Field field) throws SQLException {
    names.requireShort(List.of(field.name()));
    JdbcDialect dialect = database.dialect();
    return names.quoted(field.name())
        + " "
        + (keys.contains(field.name())
            ? dialect.keyDefinition(
                field.type(), LoadFile.types(LoadFile.only(rows.schema(), keys)))
            : dialect.definition(field.type()));
  }

  void create(Connection connection) throws SQLException {
    Identifiers names = Identifiers.of(connection);
    StringJoiner columns =
        new StringJoiner(", ", "CREATE TABLE " + sink.sql(connection) + " (", ")");
    for (StructType.Field field : rows.schema().fields()) {
      columns.add(definition(names, field));
    }
    if (!keys.isEmpty()) {
      columns.add("PRIMARY KEY (" + names.list(keys) + ")");
    }
    JdbcStatements.execute(connection, columns + database.dialect().tableOptions(connection));
  }

  void addColumns(Connection connection) throws SQLException {
    if (!change.mergeSchema()) {
      return;
    }
    for (StructType.Field field :
        fit(sink, rows.schema()).missing(database.dialect().columns(connection, sink.target()))) {
      // This would wait for ever for a snapshot that the run holds under another login.
      database.all().forEach(JdbcDatabase::endReading);
      JdbcStatements.execute(
          connection,
          "ALTER TABLE "
              + sink.sql(connection)
              + " ADD "
              + definition(Identifiers.of(connection), field));
    }
  }

  /** Deletes the rows that an overwrite replaces. */
  void clear(Connection connection) throws SQLException, IOException {
    if (change.replaceWhere().isEmpty()) {
      database.dialect().watch(connection, sink.table()).lock();
      database.dialect().clear(connection, sink.sql(connection));
      return;
    }
    String condition = change.replaceWhere().get();
    StructType read =
        LoadFile.only(rows.schema(), engine.filter(TableChange.REPLACE_WHERE, condition).columns());
    new ReplacedRows(sink, database, connection, columns(connection, read))
        .delete(engine, condition, read);
  }

  void load(Connection connection) throws SQLException, IOException {
    List<String> names =
        columns(connection, LoadFile.only(rows.schema(), keys)).stream()
            .map(SqlColumn::name)
            .toList();
    if (deleted.isPresent()) {
      database
          .dialect()
          .delete(
              connection,
              sink.loadOf(
                  connection, deleted.get(), columns(connection, deleted.get().schema()), names),
              false);
    }
    List<SqlColumn> columns = columns(connection, rows.schema());
    LoadFile file = rows.suiting(columns, engine, database);
    database.dialect().load(connection, sink.loadOf(connection, file, columns, names));
  }

  private List<SqlColumn> columns(Connection connection, StructType schema) throws SQLException {
    return schema.fields().isEmpty()
        ? List.of()
        : fit(sink, schema)
            .columns(database.dialect().columns(connection, sink.target()), database.dialect());
  }
}
