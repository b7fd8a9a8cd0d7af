package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.Types;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** MySQL's types, by the names that MariaDB's driver gives them. */
final class MySqlTypes {
  /** The scale of a real number that is not rounded. */
  private static final int UNROUNDED = 31;

  private MySqlTypes() {}

  /** The first word of a column's type. */
  static String kind(SqlColumn column) {
    return column.typeName().split("[ (]", 2)[0];
  }

  static DataType read(SqlColumn column) {
    boolean signed = column.signed();
    return switch (kind(column)) {
      case "boolean" -> SimpleType.BOOLEAN;
      case "bit" ->
          column.precision() == 1
              ? SimpleType.BOOLEAN
              : column.precision() < Long.SIZE ? SimpleType.LONG : new DecimalType(20, 0);
      case "tinyint", "year" -> SimpleType.SHORT;
      case "smallint" -> signed ? SimpleType.SHORT : SimpleType.INTEGER;
      case "mediumint" -> SimpleType.INTEGER;
      case "int", "integer" -> signed ? SimpleType.INTEGER : SimpleType.LONG;
      case "bigint" -> signed ? SimpleType.LONG : new DecimalType(20, 0);
      case "float" -> SimpleType.FLOAT;
      case "double" -> SimpleType.DOUBLE;
      case "decimal" -> column.decimal();
      case "date" -> SimpleType.DATE;
      case "time" -> SimpleType.TIME;
      case "datetime" -> SimpleType.TIMESTAMP_NTZ;
      case "timestamp" -> SimpleType.TIMESTAMP;
      default ->
          column.code() == Types.VARBINARY || column.code() == Types.LONGVARBINARY
              ? SimpleType.BINARY
              : SimpleType.STRING;
    };
  }

  /** Whether the server keeps a column as characters, and not as a document or an address. */
  static boolean isText(SqlColumn column) {
    return kind(column).matches("(?:var)?char|\\w*text|enum|set");
  }

  /** A {@code DOUBLE(m,d)} shows 1.14 for what it keeps as 1.1400000000000001. */
  static boolean isShownRounded(SqlColumn column) {
    return kind(column).equals("double") && column.scale() < UNROUNDED;
  }

  /** A column as the number that it is. As text, a {@code FLOAT} has only six digits. */
  static String value(String name, SqlColumn column) {
    return switch (kind(column)) {
      case "bit", "year" -> "(" + name + " + 0)";
      case "float" -> "(" + name + " * 1e0)";
      default -> name;
    };
  }

  /** A text's bytes in UTF-8, which compare as Teckel's strings do under any collation. */
  static String bytes(String text) {
    return "CAST(CONVERT(" + text + " USING utf8mb4) AS BINARY)";
  }

  static Optional<String> definition(DataType type) {
    if (type == SimpleType.VARIANT || TypeTrees.isNested(type)) {
      return Optional.of("JSON");
    }
    if (!(type instanceof SimpleType simple)) {
      return Optional.empty();
    }
    return switch (simple) {
      case FLOAT -> Optional.of("FLOAT");
      case STRING, NULL -> Optional.of("LONGTEXT");
      case BINARY -> Optional.of("LONGBLOB");
      case TIMESTAMP_NTZ -> Optional.of("DATETIME(6)");
      case TIMESTAMP -> Optional.of("TIMESTAMP(6) NULL");
      default -> Optional.empty();
    };
  }

  /** Tells the values that a column changes without a warning, even in strict mode. */
  static Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    Predicate<String> changes =
        switch (kind(column)) {
          case "char" ->
              text ->
                  text.endsWith(" ") || text.codePointCount(0, text.length()) > column.precision();
          case "binary" -> text -> Base64.getDecoder().decode(text).length < column.precision();
          case "bit" -> text -> text.startsWith("-");
          case "year" -> Pattern.compile("[1-9]\\d?(?:\\.0*)?").asMatchPredicate();
          case "float", "double" -> text -> isRounded(text, column.scale());
          case "enum" -> Predicate.not(members(column)::contains);
          case "set" -> isNoSetOf(members(column));
          case "json" -> MySqlTypes::losesDigits;
          default -> null;
        };
    return ours == SimpleType.NULL ? Optional.empty() : Optional.ofNullable(changes);
  }

  private static boolean isRounded(String text, int scale) {
    return text.equals("NaN")
        || text.endsWith("Infinity")
        || (scale < UNROUNDED && ColumnCheck.hasMoreDigits(new BigDecimal(text), scale));
  }

  /** The server would take another case for a member, and a number for its position. */
  private static Set<String> members(SqlColumn column) {
    return Pattern.compile("'((?:[^']|'')*+)'")
        .matcher(column.spelledType())
        .results()
        .map(member -> member.group(1).replace("''", "'").replace("\\\\", "\\"))
        .collect(Collectors.toSet());
  }

  private static Predicate<String> isNoSetOf(Set<String> members) {
    return text -> !text.isEmpty() && !members.containsAll(List.of(text.split(",", -1)));
  }

  private static final Pattern STRING_OR_NUMBER =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(-?\\d++(?:\\.\\d++)?)([eE][-+]?\\d{1,9})?");

  /** MySQL keeps a number in JSON as a double, unless it is whole and fits 64 bits. */
  private static boolean losesDigits(String json) {
    return STRING_OR_NUMBER
        .matcher(json)
        .results()
        .anyMatch(
            token -> token.group(1) != null && losesDigits(token.group(), token.group(2) != null));
  }

  private static boolean losesDigits(String text, boolean hasExponent) {
    BigDecimal number = new BigDecimal(text);
    if (!hasExponent
        && (number.precision() <= ColumnCheck.DOUBLE_DIGITS
            || (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE))) {
      return false;
    }
    MathContext digits =
        new MathContext(number.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
    double nearest = number.doubleValue();
    return Double.isInfinite(nearest)
        || new BigDecimal(nearest).round(digits).compareTo(number) != 0;
  }
}
