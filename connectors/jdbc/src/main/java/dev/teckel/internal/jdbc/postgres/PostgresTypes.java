package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.StandardCharsets;
import java.sql.Types;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** PostgreSQL's types, by the names that its driver gives them. */
final class PostgresTypes {
  private static final int NAME_BYTES = 63;

  /**
   * The amounts that {@code money} keeps. It rounds, and passes over a comma wherever it stands.
   */
  private static final Pattern MONEY =
      Pattern.compile("[-+($£ ]*(?:\\d*|\\d{1,3}(?:,\\d{3})+)(?:\\.\\d{0,2}0*)?(?<=[\\d.])[-)$ ]*");

  private PostgresTypes() {}

  /** Case counts: an enum may be named {@code "Date"}. */
  static DataType read(SqlColumn column) {
    if (column.code() != Types.ARRAY) {
      return scalar(column.spelledType(), column);
    }
    return new ArrayType(scalar(column.spelledType().substring(1), column));
  }

  private static DataType scalar(String name, SqlColumn column) {
    return switch (name) {
      case "bool" -> SimpleType.BOOLEAN;
      case "int2", "smallserial" -> SimpleType.SHORT;
      case "int4", "serial" -> SimpleType.INTEGER;
      case "int8", "bigserial", "oid" -> SimpleType.LONG;
      case "float4" -> SimpleType.FLOAT;
      case "float8" -> SimpleType.DOUBLE;
      case "numeric" ->
          new SqlColumn(column.name(), Types.NUMERIC, name, column.precision(), scale(column), true)
              .decimal();
      case "bytea" -> SimpleType.BINARY;
      case "date" -> SimpleType.DATE;
      case "time" -> SimpleType.TIME;
      case "timestamp" -> SimpleType.TIMESTAMP_NTZ;
      case "timestamptz" -> SimpleType.TIMESTAMP;
      default -> SimpleType.STRING;
    };
  }

  /** A negative scale comes as eleven bits without a sign. */
  static int scale(SqlColumn column) {
    return column.scale() > 1000 ? column.scale() - 2048 : column.scale();
  }

  static String definition(DataType type, Function<DataType, String> standard) {
    if (isArray(type)) {
      return definition(((ArrayType) type).element(), standard) + "[]";
    }
    if (type == SimpleType.VARIANT || TypeTrees.isNested(type)) {
      return "jsonb";
    }
    if (type == SimpleType.STRING || type == SimpleType.NULL) {
      return "text";
    }
    return type == SimpleType.BINARY ? "bytea" : standard.apply(type);
  }

  /** Whether a type is an array here too. Deeper ones may be ragged, and are JSON. */
  static boolean isArray(DataType type) {
    return type instanceof ArrayType array
        && !TypeTrees.isNested(array.element())
        && array.element() != SimpleType.VARIANT;
  }

  /** Tells the texts that a column changes without an error. */
  static Optional<Predicate<String>> changes(SqlColumn column) {
    return switch (column.spelledType().substring(column.code() == Types.ARRAY ? 1 : 0)) {
      case "varchar" -> JdbcDialect.losesSpaces(column);
      case "name" -> Optional.of(text -> text.getBytes(StandardCharsets.UTF_8).length > NAME_BYTES);
      case "char" -> Optional.of(text -> text.getBytes(StandardCharsets.UTF_8).length > 1);
      case "oid" -> Optional.of(text -> text.startsWith("-"));
      case "money" -> Optional.of(MONEY.asMatchPredicate().negate());
      default -> Optional.empty();
    };
  }
}
