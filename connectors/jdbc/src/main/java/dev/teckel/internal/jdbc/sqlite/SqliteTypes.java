package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.sql.Identifiers;
import dev.teckel.internal.jdbc.sql.JdbcStatements;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The types that SQLite's columns declare, which it does not enforce. */
final class SqliteTypes {
  private SqliteTypes() {}

  static Optional<DataType> declared(SqlColumn column) {
    String name = column.typeName();
    if (name.matches("(decimal|numeric).*")) {
      return column.precision() == 0 ? Optional.empty() : Optional.of(decimal(column));
    }
    DataType type = null;
    if (name.startsWith("bool")) {
      type = SimpleType.BOOLEAN;
    } else if (name.matches("timestamptz|timestamp with time zone")) {
      type = SimpleType.TIMESTAMP;
    } else if (name.matches("datetime|timestamp.*")) {
      type = SimpleType.TIMESTAMP_NTZ;
    } else if (name.matches("date|time")) {
      type = name.equals("date") ? SimpleType.DATE : SimpleType.TIME;
    } else if (name.contains("int")) {
      type = SimpleType.LONG;
    } else if (name.matches(".*(char|clob|text).*")) {
      type = SimpleType.STRING;
    } else if (name.contains("blob")) {
      type = SimpleType.BINARY;
    } else if (name.matches(".*(real|floa|doub).*")) {
      type = SimpleType.DOUBLE;
    }
    return Optional.ofNullable(type);
  }

  private static DecimalType decimal(SqlColumn column) {
    return new SqlColumn(column.name(), Types.DECIMAL, "", column.precision(), column.scale(), true)
        .decimal();
  }

  static boolean hasTextAffinity(SqlColumn column) {
    String name = column.typeName();
    return !name.contains("int")
        && (name.contains("char") || name.contains("clob") || name.contains("text"));
  }

  /** An expression, or a column without a usable type, is read as what its values are. */
  static List<SqlColumn> describe(Connection connection, String from) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>(SqlColumn.of(connection, from));
    List<Integer> open =
        IntStream.range(0, columns.size())
            .filter(i -> declared(columns.get(i)).isEmpty())
            .boxed()
            .toList();
    if (open.isEmpty()) {
      return columns;
    }
    Identifiers names = Identifiers.of(connection);
    String list =
        open.stream()
            .map(i -> "group_concat(DISTINCT typeof(" + names.quoted(columns.get(i).name()) + "))")
            .collect(Collectors.joining(", "));
    try (Statement statement = JdbcStatements.statement(connection);
        ResultSet found = statement.executeQuery("SELECT " + list + " FROM " + from)) {
      found.next();
      for (int i = 0; i < open.size(); i++) {
        String kinds = String.valueOf(found.getString(i + 1));
        String kind =
            Stream.of("blob", "text", "real", "integer")
                .filter(kinds::contains)
                .findFirst()
                .orElse("text");
        columns.set(
            open.get(i),
            new SqlColumn(columns.get(open.get(i)).name(), Types.OTHER, kind, 0, 0, true));
      }
    }
    return columns;
  }

  static String definition(DataType type, String standard) {
    if (type instanceof DecimalType decimal) {
      // The word TEXT keeps SQLite from making a double of it.
      return standard.replace(
          "(", decimal.precision() > ColumnCheck.DOUBLE_DIGITS ? "_TEXT(" : "(");
    }
    if (type == SimpleType.TIMESTAMP) {
      return "TIMESTAMPTZ";
    }
    String plain = standard.replace("(6)", "");
    return plain.startsWith("VARCHAR") ? "TEXT" : plain;
  }
}
