package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.exchange.table.FileFooter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;

/**
 * What a manifest says of a data file's top-level columns, taken from its footer. Readers skip
 * files by it, so a bound that some reader could misread is left out.
 */
final class FileMetrics {
  /**
   * An engine may cut a longer bound within a character. Iceberg keeps 16 characters by default.
   */
  private static final int MOST_CHARACTERS = 16;

  private final Map<Integer, Long> values = new HashMap<>();
  private final Map<Integer, Long> nulls = new HashMap<>();
  private final Map<Integer, ByteBuffer> least = new HashMap<>();
  private final Map<Integer, ByteBuffer> greatest = new HashMap<>();

  private FileMetrics() {}

  /**
   * @param modes tells by its name how much the table wants to be known of a column
   */
  static Metrics of(
      FileFooter footer, Schema schema, Function<String, MetricsModes.MetricsMode> modes) {
    FileMetrics all = new FileMetrics();
    for (FileFooter.Node node : footer.root().children()) {
      Types.NestedField column = schema.asStruct().field(node.name());
      MetricsModes.MetricsMode mode = modes.apply(column.name());
      if (column.type().isPrimitiveType() && !(mode instanceof MetricsModes.None)) {
        all.add(footer, node, column, mode);
      }
    }
    return new Metrics(footer.rows(), null, all.values, all.nulls, null, all.least, all.greatest);
  }

  private static Statistics statistics(RowGroup group, FileFooter.Node node) {
    return Objects.requireNonNullElseGet(
        group.getColumns().get(node.leaf()).getMeta_data().getStatistics(), Statistics::new);
  }

  /** How many of a top-level column's values are NULL, if the footer tells. */
  static Optional<Long> nulls(FileFooter footer, FileFooter.Node node) {
    List<Statistics> all = footer.groups().stream().map(group -> statistics(group, node)).toList();
    return node.children().isEmpty() && all.stream().allMatch(Statistics::isSetNull_count)
        ? Optional.of(all.stream().mapToLong(Statistics::getNull_count).sum())
        : Optional.empty();
  }

  private void add(
      FileFooter footer,
      FileFooter.Node node,
      Types.NestedField column,
      MetricsModes.MetricsMode mode) {
    values.put(column.fieldId(), footer.rows());
    nulls(footer, node).ifPresent(count -> nulls.put(column.fieldId(), count));
    Type type = column.type();
    // Footers leave NaN out of their bounds, and do not count it.
    if (mode instanceof MetricsModes.Counts
        || type.typeId() == Type.TypeID.FLOAT
        || type.typeId() == Type.TypeID.DOUBLE) {
      return;
    }
    List<Object> bounds = new ArrayList<>();
    for (RowGroup group : footer.groups()) {
      Statistics own = statistics(group, node);
      if (own.isSetMin_value() && own.isSetMax_value()) {
        bounds.add(value(own.getMin_value(), type, node));
        bounds.add(value(own.getMax_value(), type, node));
      } else if (!own.isSetNull_count() || own.getNull_count() < group.getNum_rows()) {
        return;
      }
    }
    if (bounds.isEmpty()) {
      return;
    }
    bounds.sort(Comparators.forType(type.asPrimitiveType()));
    int length =
        mode instanceof MetricsModes.Truncate cut
            ? Math.min(cut.length(), MOST_CHARACTERS)
            : MOST_CHARACTERS;
    Optional<Object> lower = cut(bounds.get(0), length, false);
    Optional<Object> upper = cut(bounds.get(bounds.size() - 1), length, true);
    if (lower.isPresent() && upper.isPresent()) {
      least.put(column.fieldId(), Conversions.toByteBuffer(type, lower.get()));
      greatest.put(column.fieldId(), Conversions.toByteBuffer(type, upper.get()));
    }
  }

  /** Parquet spells a bound as Iceberg does, but for a decimal that it stores as a number. */
  private static Object value(byte[] bound, Type type, FileFooter.Node node) {
    ByteBuffer bytes = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
    if (type instanceof Types.DecimalType decimal
        && node.element().getType().name().startsWith("INT")) {
      return BigDecimal.valueOf(
          bound.length == Long.BYTES ? bytes.getLong() : bytes.getInt(), decimal.scale());
    }
    return type.typeId() == Type.TypeID.STRING
        ? new String(bound, StandardCharsets.UTF_8)
        : Conversions.fromByteBuffer(type, bytes);
  }

  private static Optional<Object> cut(Object bound, int length, boolean upper) {
    if (bound instanceof String text) {
      return Optional.<Object>ofNullable(
              upper
                  ? UnicodeUtil.truncateStringMax(text, length)
                  : UnicodeUtil.truncateStringMin(text, length))
          .filter(
              cut -> !text.substring(0, Math.min(text.length(), 2 * length)).contains("\uFFFD"));
    }
    if (bound instanceof ByteBuffer bytes) {
      return Optional.ofNullable(
          upper
              ? BinaryUtil.truncateBinaryMax(bytes, length)
              : BinaryUtil.truncateBinaryMin(bytes, length));
    }
    return Optional.of(bound);
  }
}
