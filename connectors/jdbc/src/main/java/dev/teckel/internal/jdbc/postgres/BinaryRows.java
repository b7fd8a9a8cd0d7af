package dev.teckel.internal.jdbc.postgres;

import dev.teckel.internal.jdbc.dialect.ColumnCheck;
import dev.teckel.internal.jdbc.dialect.Load;
import dev.teckel.internal.jdbc.parquet.ColumnCursor;
import dev.teckel.internal.jdbc.parquet.ParquetCursor;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Sends rows in the binary form of {@code COPY}, which a server takes twice as fast as text. */
final class BinaryRows {
  private static final byte[] SIGNATURE =
      "PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1);

  /** Small, so that the server has work while the next part is made. */
  private static final int PART = 1 << 15;

  /** Room for any value but a text or a binary one. */
  private static final int ROOM = 64;

  private static final BigInteger BASE = BigInteger.valueOf(PostgresValues.BASE);

  private enum Form {
    BOOLEAN,
    INT2,
    INT4,
    INT8,
    NUMERIC,
    DATE,
    TIMESTAMP,
    BYTES
  }

  private final Load load;
  private final Form[] forms;
  private final int[] scales;
  private final int[] digits = new int[DecimalType.MAX_PRECISION / 4 + 3];
  private byte[] buffer = new byte[2 * PART];
  private int size;

  BinaryRows(Load load) {
    this.load = load;
    forms = new Form[load.types().size()];
    Arrays.setAll(forms, i -> form(load.types().get(i), load.columns().get(i)).orElseThrow());
    scales =
        load.types().stream()
            .mapToInt(type -> type instanceof DecimalType decimal ? decimal.scale() : 0)
            .toArray();
  }

  /** Whether a column takes the values of a type in this form. */
  static boolean fits(DataType ours, SqlColumn column) {
    return form(ours, column).isPresent();
  }

  private static Optional<Form> form(DataType ours, SqlColumn column) {
    return switch (column.spelledType()) {
      case "bool" -> when(ours == SimpleType.BOOLEAN, Form.BOOLEAN);
      case "int2", "smallserial" -> when(ours.isWhole(), Form.INT2);
      case "int4", "serial" -> when(ours.isWhole(), Form.INT4);
      case "int8", "bigserial" -> when(ours.isWhole(), Form.INT8);
      case "float4" -> when(ours == SimpleType.FLOAT, Form.INT4);
      case "float8" -> when(ours == SimpleType.DOUBLE, Form.INT8);
      case "numeric" -> when(ours.isWhole() || ours instanceof DecimalType, Form.NUMERIC);
      case "date" -> when(ours == SimpleType.DATE, Form.DATE);
      case "time" -> when(ours == SimpleType.TIME, Form.INT8);
      case "timestamp", "timestamptz" ->
          when(ours == SimpleType.TIMESTAMP || ours == SimpleType.TIMESTAMP_NTZ, Form.TIMESTAMP);
      case "text", "varchar", "bpchar" -> when(ours == SimpleType.STRING, Form.BYTES);
      case "bytea" -> when(ours == SimpleType.BINARY, Form.BYTES);
      default -> Optional.empty();
    };
  }

  private static Optional<Form> when(boolean fits, Form form) {
    return fits ? Optional.of(form) : Optional.empty();
  }

  void send(CopyIn copy) throws SQLException, IOException {
    System.arraycopy(SIGNATURE, 0, buffer, 0, SIGNATURE.length);
    size = PostgresCopy.BINARY_HEADER;
    @Nullable ColumnCheck[] checks = new ColumnCheck[forms.length];
    load.checks().forEach(check -> checks[check.position()] = check);
    try (ParquetCursor rows = new ParquetCursor(load.file())) {
      ColumnCursor[] columns = new ColumnCursor[forms.length];
      Arrays.setAll(columns, rows::column);
      while (rows.next()) {
        addRow(columns, checks);
        if (size >= PART) {
          load.checkCancelled().run();
          copy.writeToCopy(buffer, 0, size);
          size = 0;
        }
      }
    }
    int16(-1);
    copy.writeToCopy(buffer, 0, size);
  }

  private void addRow(ColumnCursor[] columns, @Nullable ColumnCheck[] checks)
      throws SQLException, IOException {
    int16(columns.length);
    for (int i = 0; i < columns.length; i++) {
      reserve(0);
      if (!columns[i].next()) {
        int32(-1);
        continue;
      }
      ColumnCheck check = checks[i];
      if (check != null) {
        check.check(columns[i].text());
      }
      add(i, columns[i]);
    }
  }

  private void add(int column, ColumnCursor value) throws SQLException {
    switch (forms[column]) {
      case BOOLEAN -> {
        int32(1);
        buffer[size++] = (byte) value.bits();
      }
      case INT2 -> {
        int32(Short.BYTES);
        int16(within(value.bits(), Short.MAX_VALUE, column));
      }
      case INT4 -> addInt(within(value.bits(), Integer.MAX_VALUE, column));
      case INT8 -> addLong(value.bits());
      case DATE ->
          addInt(within(value.bits() - PostgresValues.EPOCH_DAY, Integer.MAX_VALUE, column));
      case TIMESTAMP -> addLong(value.bits() - PostgresValues.EPOCH_DAY * PostgresValues.DAY);
      case NUMERIC -> addNumeric(value, scales[column]);
      case BYTES -> {
        reserve(value.length());
        int32(value.length());
        value.copyTo(buffer, size);
        size += value.length();
      }
    }
  }

  private int within(long value, int most, int column) throws SQLException {
    if (value > most || value < -most - 1) {
      throw new SQLDataException(
          "`"
              + value
              + "` is out of range for the column `"
              + load.columnNames().get(column)
              + "`");
    }
    return (int) value;
  }

  /** Its digits are of base 10,000, and the point lies between two of them. */
  private void addNumeric(ColumnCursor value, int scale) {
    int padding = -scale & 3;
    int count = 0;
    boolean negative;
    long narrow = value.isWide() ? Long.MAX_VALUE : value.bits();
    if (narrow < Long.MAX_VALUE / 1000 && narrow > Long.MIN_VALUE / 1000) {
      negative = narrow < 0;
      long rest = Math.abs(narrow) * PostgresValues.TENS[padding];
      for (; rest != 0; rest /= PostgresValues.BASE) {
        digits[count++] = (int) (rest % PostgresValues.BASE);
      }
    } else {
      BigInteger wide = value.isWide() ? value.wide() : BigInteger.valueOf(narrow);
      negative = wide.signum() < 0;
      BigInteger rest = wide.abs().multiply(BigInteger.valueOf(PostgresValues.TENS[padding]));
      while (rest.signum() != 0) {
        BigInteger[] parts = rest.divideAndRemainder(BASE);
        digits[count++] = parts[1].intValue();
        rest = parts[0];
      }
    }
    int32(PostgresValues.FIRST_DIGIT + Short.BYTES * count);
    int16(count);
    int16(count - 1 - (scale + padding) / 4);
    int16(negative ? PostgresValues.NEGATIVE : 0);
    int16(scale);
    while (count > 0) {
      int16(digits[--count]);
    }
  }

  private void addInt(int value) {
    int32(Integer.BYTES);
    int32(value);
  }

  private void addLong(long value) {
    int32(Long.BYTES);
    int32((int) (value >> 32));
    int32((int) value);
  }

  private void int32(int value) {
    byte[] bytes = buffer;
    int at = size;
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
    size = at + Integer.BYTES;
  }

  private void int16(int value) {
    buffer[size++] = (byte) (value >> 8);
    buffer[size++] = (byte) value;
  }

  private void reserve(int length) {
    if (size + length + ROOM > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(size + length + ROOM, 2 * buffer.length));
    }
  }
}
