package dev.teckel.internal.jdbc.sqlite;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.dialect.JdbcSelection;
import dev.teckel.internal.jdbc.parquet.PlainColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.regex.Pattern;
import org.sqlite.core.Codes;
import org.sqlite.core.DB;

/**
 * Takes the values of one column to Parquet, or refuses them. One that is not stored as its type is
 * read as the same text in a file would be.
 */
final class SqliteColumn {
  private static final Pattern CODE = Pattern.compile("0\\d|\\+");

  private final int position;
  private final String name;
  private final DataType type;
  private final ValueReader reader;
  private final PlainColumn column;
  private final boolean utf8;

  /**
   * @param utf8 whether the database holds its text as UTF-8
   */
  SqliteColumn(JdbcSelection selection, int position, PlainColumn column, boolean utf8) {
    this.position = position;
    this.column = column;
    this.utf8 = utf8;
    name = selection.columns().get(position).name();
    type = selection.types().get(position);
    reader = ValueReader.of(type);
  }

  /** Adds the value of a statement's current row, and gives about its size. */
  int add(DB database, long statement, int row) throws SQLException {
    int stored = database.column_type(statement, position);
    if (stored == Codes.SQLITE_NULL) {
      column.addNull(row);
    } else if (type == SimpleType.BINARY) {
      return addBytes(bytes(database, statement, stored));
    } else if (stored == Codes.SQLITE_INTEGER) {
      return addWhole(database.column_long(statement, position));
    } else if (stored == Codes.SQLITE_FLOAT) {
      return addReal(database.column_double(statement, position));
    } else if (stored == Codes.SQLITE_TEXT) {
      return addText(bytes(database, statement, stored));
    } else {
      throw holds("a blob");
    }
    return Long.BYTES;
  }

  private byte[] bytes(DB database, long statement, int stored) throws SQLException {
    if (!utf8 && stored == Codes.SQLITE_TEXT) {
      // This converts the value where it lies.
      database.column_text(statement, position);
    }
    return database.column_blob(statement, position);
  }

  private int addWhole(long value) throws SQLException {
    if (type == SimpleType.LONG) {
      column.addLong(value);
    } else if (type == SimpleType.BOOLEAN && (value == 0 || value == 1)) {
      column.addBoolean(value == 1);
    } else if (type == SimpleType.DOUBLE && ColumnCheck.isBeyondDouble(Long.toString(value))) {
      throw misfit(Long.toString(value));
    } else {
      return addSpelled(Long.toString(value));
    }
    return Long.BYTES;
  }

  private int addReal(double value) throws SQLException {
    if (type == SimpleType.DOUBLE) {
      column.addLong(Double.doubleToRawLongBits(value));
    } else if (type instanceof DecimalType decimal && Double.isFinite(value)) {
      // A sum such as 0.1 + 0.2 is off in digits that SQLite itself does not show.
      BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
      BigDecimal shown =
          exact.scale() <= decimal.scale()
              ? exact
              : exact.round(new MathContext(ColumnCheck.DOUBLE_DIGITS));
      if (!column.addExactly(shown)) {
        throw misfit(shown.stripTrailingZeros().toPlainString());
      }
    } else {
      return addSpelled(Double.toString(value));
    }
    return Long.BYTES;
  }

  private int addText(byte[] bytes) throws SQLException {
    // SQLite stores any bytes as text.
    if (!Decoding.isUtf8(bytes)) {
      throw holds("text whose bytes are not UTF-8");
    }
    if (type == SimpleType.STRING) {
      return addBytes(bytes);
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    // A union declares the type of its last part, whatever the others hold.
    if (type.isNumeric() && CODE.matcher(text).lookingAt()) {
      throw holds("the text " + InputProblems.excerpt(text) + " among numbers");
    }
    return addSpelled(text);
  }

  private int addSpelled(String text) throws SQLException {
    if (type == SimpleType.STRING) {
      return addBytes(text.getBytes(StandardCharsets.UTF_8));
    }
    if (type.isDateOrTimestamp()) {
      addMoment(reader.moment(text).orElseThrow(() -> misfit(text)));
      return Long.BYTES;
    }
    String plain = reader.plain(text);
    if (plain == null) {
      throw misfit(text);
    } else if (type == SimpleType.BOOLEAN) {
      column.addBoolean(Boolean.parseBoolean(plain));
    } else if (type == SimpleType.LONG) {
      column.addLong(Long.parseLong(plain));
    } else if (type == SimpleType.DOUBLE) {
      column.addLong(Double.doubleToRawLongBits(Double.parseDouble(plain)));
    } else if (type == SimpleType.TIME) {
      column.addLong(LocalTime.parse(plain).toNanoOfDay() / 1000);
    } else if (!column.addExactly(new BigDecimal(plain))) {
      throw misfit(text);
    }
    return Long.BYTES;
  }

  private void addMoment(LocalDateTime moment) {
    if (type == SimpleType.DATE) {
      column.addInt((int) moment.toLocalDate().toEpochDay());
    } else {
      column.addLong(
          moment.toEpochSecond(ZoneOffset.UTC) * 1_000_000
              + moment.get(ChronoField.MICRO_OF_SECOND));
    }
  }

  private int addBytes(byte[] bytes) {
    column.addBytes(bytes, 0, bytes.length);
    return Integer.BYTES + bytes.length;
  }

  private SQLException misfit(String value) {
    return new SQLDataException(
        InputProblems.excerpt(value) + " in the column `" + name + "` is not " + reader.expected());
  }

  private SQLException holds(String what) {
    return new SQLDataException("its column `" + name + "` holds " + what);
  }
}
