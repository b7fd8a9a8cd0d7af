package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.parquet.PlainParquet;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.SafeStmtPtr;

/** Streams the rows of a selection to a Parquet file. */
final class SqliteRows {
  private SqliteRows() {}

  static Splits fetch(
      Connection connection, JdbcSelection selection, Path file, Runnable checkCancelled)
      throws SQLException, IOException {
    boolean utf8 = SqliteDialect.holdsUtf8(connection);
    try (PlainParquet parquet = new PlainParquet(file, selection.types());
        Statement statement = JdbcStatements.statement(connection);
        ResultSet rows =
            statement.executeQuery(
                selection.query(Identifiers.of(connection)) + selection.limitClause())) {
      SqliteColumn[] columns = new SqliteColumn[selection.types().size()];
      Arrays.setAll(columns, i -> new SqliteColumn(selection, i, parquet.column(i), utf8));
      // A result set would ask for each value's kind twice, and make an object of it.
      SafeStmtPtr.SafePtrIntFunction<SQLException> addRow =
          (database, pointer) -> {
            int size = 0;
            for (SqliteColumn column : columns) {
              size += column.add(database, pointer, parquet.row());
            }
            return size;
          };
      SafeStmtPtr current = statement.unwrap(CoreStatement.class).pointer;
      while (rows.next()) {
        checkCancelled.run();
        parquet.endRow(current.safeRunInt(addRow));
      }
      return JdbcSelection.inParquet(
          file, selection.display(), selection.types(), parquet.finish());
    }
  }
}
