package dev.teckel.internal.jdbc.dialect;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Values between the objects of JDBC and the text of files. */
final class StandardValues {
  private StandardValues() {}

  /** A value as files spell it. The engine checks that its type holds it. */
  static @Nullable String text(ResultSet row, int column, DataType type) throws SQLException {
    Object value;
    if (type instanceof DecimalType) {
      BigDecimal number = row.getBigDecimal(column);
      return number == null ? null : number.toPlainString();
    } else if (type == SimpleType.BINARY) {
      byte[] bytes = row.getBytes(column);
      return bytes == null ? null : Base64.getEncoder().encodeToString(bytes);
    } else if (type == SimpleType.TIMESTAMP) {
      OffsetDateTime moment = row.getObject(column, OffsetDateTime.class);
      return moment == null ? null : moment.toInstant().toString();
    } else if (type == SimpleType.TIMESTAMP_NTZ) {
      LocalDateTime moment = row.getObject(column, LocalDateTime.class);
      return moment == null ? null : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    } else if (type == SimpleType.TIME) {
      LocalTime time = row.getObject(column, LocalTime.class);
      return time == null ? null : DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (type == SimpleType.DATE) {
      value = row.getObject(column, LocalDate.class);
    } else if (type == SimpleType.BOOLEAN) {
      value = row.getBoolean(column);
    } else if (type == SimpleType.FLOAT) {
      value = row.getFloat(column);
    } else if (type == SimpleType.DOUBLE) {
      value = row.getDouble(column);
    } else if (type.isWhole()) {
      value = row.getLong(column);
    } else {
      value = row.getString(column);
    }
    return value == null || row.wasNull() ? null : value.toString();
  }

  static Object value(String text, DataType ours, DataType theirs) {
    if (theirs == SimpleType.STRING) {
      return text;
    }
    if (ours.isDateOrTimestamp() && theirs != SimpleType.DATE) {
      LocalDateTime moment =
          ours == SimpleType.DATE
              ? LocalDate.parse(text).atStartOfDay()
              : LocalDateTime.parse(text.replace("Z", ""));
      return theirs == SimpleType.TIMESTAMP ? moment.atOffset(ZoneOffset.UTC) : moment;
    }
    if (ours.isWhole()) {
      return Long.valueOf(text);
    }
    if (!(ours instanceof SimpleType simple)) {
      return new BigDecimal(text);
    }
    return switch (simple) {
      case BOOLEAN -> Boolean.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case BINARY -> Base64.getDecoder().decode(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      default -> text;
    };
  }
}
