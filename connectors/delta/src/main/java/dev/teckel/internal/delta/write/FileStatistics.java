package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.statistics.DataFileStatistics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * A data file's statistics for the log, taken from its footer. Readers skip files by them, so a
 * bound that some reader could misread is left out.
 */
final class FileStatistics {
  /** As many as Delta indexes by default. */
  private static final int MOST_COLUMNS = 32;

  private static final int LONGEST_STRING = 64;

  /** Some readers take the log's numbers for doubles. */
  private static final int DIGITS_IN_DOUBLE = 15;

  private static final long FIRST_DAY = LocalDate.of(1583, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long MILLIS_IN_DAY = 86_400_000;

  private FileStatistics() {}

  static DataFileStatistics of(ParquetMetadata footer, StructType schema) {
    Map<Column, Literal> least = new HashMap<>();
    Map<Column, Literal> greatest = new HashMap<>();
    Map<Column, Long> nulls = new HashMap<>();
    MessageType stored = footer.getFileMetaData().getSchema();
    schema.fields().stream()
        .filter(field -> stored.containsField(field.name()))
        .filter(field -> stored.getType(field.name()).isPrimitive())
        .limit(MOST_COLUMNS)
        .forEach(
            field ->
                merged(footer, field.name())
                    .ifPresent(
                        all -> {
                          Column column = new Column(field.name());
                          nulls.put(column, all.getNumNulls());
                          if (all.hasNonNullValue()) {
                            Optional<Literal> min = bound(all.genericGetMin(), field.type(), false);
                            Optional<Literal> max = bound(all.genericGetMax(), field.type(), true);
                            if (min.isPresent() && max.isPresent()) {
                              least.put(column, min.get());
                              greatest.put(column, max.get());
                            }
                          }
                        }));
    long rows = footer.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum();
    return new DataFileStatistics(rows, least, greatest, nulls, Optional.empty());
  }

  /** A column's statistics in all row groups, without bounds if one group lacks them. */
  private static Optional<Statistics<?>> merged(ParquetMetadata footer, String name) {
    PrimitiveType type = footer.getFileMetaData().getSchema().getType(name).asPrimitiveType();
    Statistics<?> all = Statistics.createStats(type);
    boolean bounded = true;
    for (BlockMetaData group : footer.getBlocks()) {
      for (ColumnChunkMetaData chunk : group.getColumns()) {
        if (chunk.getPath().size() == 1 && chunk.getPath().toArray()[0].equals(name)) {
          Statistics<?> own = chunk.getStatistics();
          if (own == null || !own.isNumNullsSet()) {
            return Optional.empty();
          }
          bounded &= own.hasNonNullValue() || own.getNumNulls() == group.getRowCount();
          all.mergeStatistics(own);
        }
      }
    }
    return Optional.of(
        bounded
            ? all
            : Statistics.getBuilderForReading(type).withNumNulls(all.getNumNulls()).build());
  }

  /** Footers leave NaN out of their bounds, so floats and doubles get none. */
  private static Optional<Literal> bound(Object stored, DataType type, boolean upper) {
    return Optional.ofNullable(value(stored, type, upper))
        .map(value -> PartitionValues.literal(value, type));
  }

  private static @Nullable Object value(Object stored, DataType type, boolean upper) {
    if (type.isWhole()) {
      return stored;
    }
    if (type instanceof DecimalType decimal && decimal.precision() <= DIGITS_IN_DOUBLE) {
      return stored instanceof Binary bytes
          ? new BigDecimal(new BigInteger(bytes.getBytes()), decimal.scale())
          : BigDecimal.valueOf(((Number) stored).longValue(), decimal.scale());
    }
    if (type == SimpleType.STRING && stored instanceof Binary bytes) {
      String text = bytes.toStringUsingUTF8();
      // An engine may have cut a long bound within a character.
      return bytes.length() <= LONGEST_STRING
              && Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes.getBytes())
          ? text
          : null;
    }
    if (type == SimpleType.DATE) {
      return isPlain((Integer) stored) ? LocalDate.ofEpochDay((Integer) stored) : null;
    }
    if (type.isDateOrTimestamp()) {
      // The log has milliseconds.
      long micros = (Long) stored;
      long millis = upper ? -Math.floorDiv(-micros, 1000) : Math.floorDiv(micros, 1000);
      return isPlain(Math.floorDiv(millis, MILLIS_IN_DAY)) ? Instant.ofEpochMilli(millis) : null;
    }
    return null;
  }

  private static boolean isPlain(long day) {
    return day >= FIRST_DAY && day <= LAST_DAY;
  }
}
