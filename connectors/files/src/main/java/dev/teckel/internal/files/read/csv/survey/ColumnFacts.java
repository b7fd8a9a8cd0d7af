package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.files.read.text.EightBytes;
import dev.teckel.internal.files.read.value.CellInference;
import dev.teckel.internal.files.read.value.Facts;
import dev.teckel.internal.files.read.value.Inference;
import dev.teckel.internal.files.read.value.ValueCheck;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the {@link Facts} of a table's columns. A short number shows nothing that another with
 * the same layout has not, such as 48.20 after 17.95, so each column remembers some layouts.
 */
final class ColumnFacts {
  private static final int SLOT_BITS = 6;
  private static final long ONES = 0x0101010101010101L;
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final long[] MASKS =
      IntStream.rangeClosed(0, Long.BYTES).mapToLong(EightBytes::mask).toArray();

  private final @Nullable ValueCheck[] checks;
  private final long[] facts;
  private final long[] layouts;

  /** For each of the layouts, that of the bytes after the first eight. */
  private final long[] tails;

  /** The columns of which a value may still show something. */
  private int[] unsettled;

  /** Adds to the facts of each column that has a check. */
  ColumnFacts(@Nullable ValueCheck[] checks, long[] facts) {
    this.checks = checks;
    this.facts = facts;
    layouts = new long[checks.length << SLOT_BITS];
    tails = new long[layouts.length];
    unsettled = IntStream.range(0, checks.length).filter(i -> checks[i] != null).toArray();
  }

  /** What a survey asks of each column of a file; null where any text will do. */
  static @Nullable ValueCheck[] checks(CsvLayout layout) {
    ReadOptions options = layout.head().file().reading().options();
    @Nullable ValueCheck[] checks = new ValueCheck[layout.width()];
    boolean commas = layout.dialect().separator().equals(",");
    if (options.schema().isPresent()) {
      List<DataType> types = layout.declaredTypes();
      for (int i = 0; i < checks.length; i++) {
        DataType type = types.get(i);
        if (type != SimpleType.STRING) {
          ValueReader reader = ValueReader.of(type, options.text().patternFor(type));
          checks[i] = reader.check(commas);
        }
      }
    } else if (options.infersCsv()) {
      Arrays.fill(
          checks,
          options.csv().cells()
              ? new CellInference(options.text().dateFormat(), options.text().timestampFormat())
              : new Inference(
                  commas, options.text().dateFormat(), options.text().timestampFormat()));
    }
    return checks;
  }

  /**
   * Takes in a record, whose fields lie between these bounds. It makes no call for a known layout,
   * since it runs for every value.
   */
  void add(Records record, int[] starts, int[] ends) {
    byte[] bytes = record.bytes();
    int width = record.width();
    for (int column : unsettled) {
      if (column >= width) {
        return;
      }
      int from = starts[column];
      int length = ends[column] - from;
      // Each digit becomes 0, or 1 if it is another among the first two bytes. The bits are then
      // inverted, so that no UTF-8 looks like the bytes after the end.
      long word = EightBytes.at(bytes, from);
      long offsets = word ^ (ONES * '0');
      long digits = (~(((offsets & (ONES * 0x7F)) + ONES * (0x80 - 10)) | offsets) >>> 7) & ONES;
      long leading = (((word & 0x0F0F) + 0x0F0F) >>> 4) & digits;
      long layout = ~((word & ~(digits * 0x0F)) | leading);
      long tail = 0;
      if (length <= Long.BYTES) {
        layout &= MASKS[length];
      } else if (length < 2 * Long.BYTES && (facts[column] & Facts.QUANTITY) != 0) {
        tail = layoutOfTail(bytes, from + Long.BYTES, length - Long.BYTES);
      } else {
        layout = 0;
      }
      int slot =
          (column << SLOT_BITS) | (int) (((layout + tail * 3) * MIXER) >>> (Long.SIZE - SLOT_BITS));
      boolean known =
          layout != 0
              && ((layout == layouts[slot] && tail == tails[slot])
                  || (layout == layouts[slot ^ 1] && tail == tails[slot ^ 1]));
      if (!known && !record.isNull(column)) {
        ValueCheck check = Objects.requireNonNull(checks[column]);
        facts[column] = check.check(bytes, from, from + length, facts[column]);
        if (Inference.isSettled(facts[column])) {
          settle(column);
        } else if (layout != 0 && check.judgesByLayout(bytes, from, from + length)) {
          int free = layouts[slot] == 0 ? slot : slot ^ 1;
          layouts[free] = layout;
          tails[free] = tail;
        }
      }
    }
  }

  private static long layoutOfTail(byte[] bytes, int from, int length) {
    long word = EightBytes.at(bytes, from);
    long offsets = word ^ (ONES * '0');
    long digits = (~(((offsets & (ONES * 0x7F)) + ONES * (0x80 - 10)) | offsets) >>> 7) & ONES;
    return ~(word & ~(digits * 0x0F)) & MASKS[length];
  }

  private void settle(int column) {
    int at = Arrays.binarySearch(unsettled, column);
    int[] rest = Arrays.copyOf(unsettled, unsettled.length - 1);
    System.arraycopy(unsettled, at + 1, rest, at, rest.length - at);
    unsettled = rest;
  }
}
