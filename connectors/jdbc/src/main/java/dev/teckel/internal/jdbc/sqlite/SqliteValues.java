package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Values on their way into SQLite, where a column's affinity may change them. */
final class SqliteValues {
  private static final Pattern NUMBER =
      Pattern.compile("\\s*+[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?\\s*+");

  /** Those that come back as they were written. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private SqliteValues() {}

  static Function<String, Object> parameters(DataType ours, SqlColumn column) {
    if (ours == SimpleType.TIMESTAMP || ours == SimpleType.TIMESTAMP_NTZ) {
      // As SQLite's own functions write it, so that the two compare.
      return text -> text.replace('T', ' ').replace("Z", "");
    }
    if (ours == SimpleType.BINARY) {
      return text -> Base64.getDecoder().decode(text);
    }
    if (SqliteTypes.hasTextAffinity(column)) {
      return text -> text;
    }
    if (ours == SimpleType.BOOLEAN) {
      return text -> text.equals("true") ? 1 : 0;
    }
    if (ours.isWhole()) {
      return Long::valueOf;
    }
    return ours.isFloating() ? Double::valueOf : text -> text;
  }

  /** A type that SQLite does not know, such as {@code STRING}, is numeric, and makes 7 of "007". */
  static Optional<Predicate<String>> changes(SqlColumn column, DataType ours) {
    if (SqliteTypes.hasTextAffinity(column)
        || ours.isWhole()
        || ours.isDateOrTimestamp()
        || ours == SimpleType.BOOLEAN
        || ours == SimpleType.BINARY) {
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
