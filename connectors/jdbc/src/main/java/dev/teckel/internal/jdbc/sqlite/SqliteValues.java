package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values on their way out of SQLite and into it, where a column's affinity may change them. */
final class SqliteValues {
  private static final Pattern NUMBER =
      Pattern.compile("\\s*+[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?\\s*+");

  /** Those that come back as they were written. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private static final Pattern CODE = Pattern.compile("0\\d|\\+");

  private SqliteValues() {}

  static @Nullable String text(ResultSet row, int column, DataType type) throws SQLException {
    Object value = row.getObject(column);
    if (value == null || type == SimpleType.BINARY) {
      return value == null ? null : Base64.getEncoder().encodeToString(row.getBytes(column));
    }
    if (value instanceof byte[]) {
      throw holds(row, column, "a blob");
    }
    // SQLite stores any bytes as text, and its driver shows the malformed ones as U+FFFD.
    if (value instanceof String text
        && text.indexOf('\uFFFD') >= 0
        && !Decoding.isUtf8(row.getBytes(column))) {
      throw holds(row, column, "text whose bytes are not UTF-8");
    }
    // A union declares the type of its last part, whatever the others hold.
    if (type.isNumeric() && value instanceof String text && CODE.matcher(text).lookingAt()) {
      throw holds(row, column, "the text " + InputProblems.excerpt(text) + " among numbers");
    }
    if (type == SimpleType.DOUBLE
        && value instanceof Long
        && ColumnCheck.isBeyondDouble(value.toString())) {
      throw new SQLDataException(
          "`"
              + value
              + "` in the column `"
              + row.getMetaData().getColumnLabel(column)
              + "` is not a double");
    }
    if (type == SimpleType.BOOLEAN && (value.equals(0) || value.equals(1))) {
      return Boolean.toString(value.equals(1));
    }
    if (type instanceof DecimalType decimal
        && value instanceof Double real
        && Double.isFinite(real)) {
      // A sum such as 0.1 + 0.2 is off in digits that SQLite itself does not show.
      BigDecimal exact = BigDecimal.valueOf(real).stripTrailingZeros();
      return (exact.scale() <= decimal.scale()
              ? exact
              : exact.round(new MathContext(ColumnCheck.DOUBLE_DIGITS)))
          .stripTrailingZeros()
          .toPlainString();
    }
    return value.toString();
  }

  private static SQLException holds(ResultSet row, int column, String what) throws SQLException {
    return new SQLDataException(
        "its column `" + row.getMetaData().getColumnLabel(column) + "` holds " + what);
  }

  static Object value(String text, DataType ours, SqlColumn column) {
    if (ours == SimpleType.TIMESTAMP || ours == SimpleType.TIMESTAMP_NTZ) {
      // As SQLite's own functions write it, so that the two compare.
      return text.replace('T', ' ').replace("Z", "");
    }
    if (ours == SimpleType.BINARY) {
      return Base64.getDecoder().decode(text);
    }
    if (SqliteTypes.hasTextAffinity(column)) {
      return text;
    }
    if (ours == SimpleType.BOOLEAN) {
      return text.equals("true") ? 1 : 0;
    }
    if (ours.isWhole()) {
      return Long.valueOf(text);
    }
    return ours.isFloating() ? Double.valueOf(text) : text;
  }

  /** A type that SQLite does not know, such as {@code STRING}, is numeric, and makes 7 of "007". */
  static Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    if (SqliteTypes.hasTextAffinity(column) || ours.isWhole() || ours == SimpleType.BINARY) {
      return Optional.empty();
    }
    if (ours.isFloating()) {
      return Optional.of("NaN"::equals);
    }
    if (column.typeName().isEmpty()
        || SqliteTypes.declared(column).equals(Optional.of(SimpleType.DOUBLE))) {
      return Optional.empty();
    }
    return Optional.of(
        ours instanceof DecimalType
            ? text ->
                new BigDecimal(text).stripTrailingZeros().precision() > ColumnCheck.DOUBLE_DIGITS
                    || ColumnCheck.isBeyondDouble(text)
            : text -> NUMBER.matcher(text).matches() && !PLAIN_NUMBER.matcher(text).matches());
  }
}
