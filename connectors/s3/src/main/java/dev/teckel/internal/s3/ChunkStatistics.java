package dev.teckel.internal.s3;

import dev.teckel.internal.common.Decoding;
import dev.teckel.internal.files.read.parquet.MisleadingStatistics;
import dev.teckel.spi.ColumnBounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** What a Parquet footer says of a column's values in one row group. */
final class ChunkStatistics {
  private static final Set<ConvertedType> SIGNED =
      Set.of(ConvertedType.INT_8, ConvertedType.INT_16, ConvertedType.INT_32, ConvertedType.INT_64);

  private ChunkStatistics() {}

  static ColumnBounds of(FileMetaData footer, RowGroup group, String name) {
    List<List<SchemaElement>> named =
        S3Parquet.columns(footer).stream()
            .filter(column -> column.get(0).getName().equalsIgnoreCase(name))
            .toList();
    Optional<ColumnChunk> chunk =
        group.getColumns().stream()
            .filter(each -> each.getMeta_data().getPath_in_schema().equals(List.of(name)))
            .findFirst();
    if (named.size() != 1
        || chunk.isEmpty()
        || !chunk.get().getMeta_data().isSetStatistics()
        || named.get(0).get(0).getRepetition_type() == FieldRepetitionType.REPEATED) {
      return ColumnBounds.UNKNOWN;
    }
    SchemaElement column = named.get(0).get(0);
    if (MisleadingStatistics.areWrong(
        String.valueOf(footer.getCreated_by()),
        column.getType() == Type.BYTE_ARRAY,
        column.isSetLogicalType() && column.getLogicalType().isSetTIMESTAMP())) {
      return ColumnBounds.UNKNOWN;
    }
    Statistics statistics = chunk.get().getMeta_data().getStatistics();
    long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
    // The older fields `min` and `max` order bytes as if they had signs. No bound counts NaN.
    return new ColumnBounds(
        Optional.ofNullable(statistics.getMin_value())
            .flatMap(bytes -> value(column, bytes, false)),
        Optional.ofNullable(statistics.getMax_value()).flatMap(bytes -> value(column, bytes, true)),
        nulls != 0,
        nulls != group.getNum_rows());
  }

  private static Optional<Object> value(SchemaElement column, byte[] bytes, boolean upper) {
    ConvertedType kind = column.getConverted_type();
    LogicalType logical = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
    ByteBuffer number = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (column.getType() == Type.BYTE_ARRAY
        && (kind == ConvertedType.UTF8 || logical.isSetSTRING())) {
      // A long bound may have been cut within a character.
      return Optional.<Object>of(new String(bytes, StandardCharsets.UTF_8))
          .filter(text -> Decoding.isUtf8(bytes));
    }
    if (column.getType() == Type.FIXED_LEN_BYTE_ARRAY
        && kind == ConvertedType.DECIMAL
        && bytes.length > 0) {
      return Optional.of(new BigDecimal(new BigInteger(bytes), column.getScale()));
    }
    if (column.getType() == Type.DOUBLE && bytes.length == Double.BYTES) {
      return upper || Double.isNaN(number.getDouble(0))
          ? Optional.empty()
          : Optional.of(number.getDouble(0));
    }
    boolean wide = column.getType() == Type.INT64 && bytes.length == Long.BYTES;
    if (!wide && !(column.getType() == Type.INT32 && bytes.length == Integer.BYTES)) {
      return Optional.empty();
    }
    long count = wide ? number.getLong() : number.getInt();
    if (logical.isSetTIMESTAMP()) {
      return Optional.of(time(logical.getTIMESTAMP(), count, upper));
    }
    if (kind == null) {
      return logical.isSet() ? Optional.empty() : Optional.of(count);
    }
    return switch (kind) {
      case DATE -> wide ? Optional.empty() : Optional.of(LocalDate.ofEpochDay(count));
      case DECIMAL -> Optional.of(BigDecimal.valueOf(count, column.getScale()));
      default -> SIGNED.contains(kind) ? Optional.of(count) : Optional.empty();
    };
  }

  /** Nanoseconds are cut as they are read, up or down. */
  private static Object time(TimestampType type, long count, boolean upper) {
    Instant time =
        type.getUnit().isSetNANOS()
            ? Instant.EPOCH.plusNanos(count).plusNanos(upper ? 1000 : -1000)
            : Instant.EPOCH.plus(
                count, type.getUnit().isSetMILLIS() ? ChronoUnit.MILLIS : ChronoUnit.MICROS);
    return type.isIsAdjustedToUTC() ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
  }
}
