package dev.teckel.internal.files.read.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the dates and timestamps of one leaf that an engine would change without a word.
 *
 * @param firstSureDay the day since 1970 before which Spark's old calendar differs from ours, if
 *     the leaf is in that calendar
 * @param nanoseconds whether to look for those of an {@code INT96}
 */
public record StoredTimes(Leaf leaf, OptionalLong firstSureDay, boolean nanoseconds) {
  private static final long SECONDS_IN_DAY = 86_400;

  /** The day of an {@code INT96} on which 1970 starts. */
  public static final long JULIAN_1970 = 2_440_588;

  private static final int INT96_BYTES = 12;
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /** From here on, the two sets of rules that Java has for a zone agree. */
  private static final long FIRST_ZONED_DAY = LocalDate.of(1900, 1, 1).toEpochDay();

  private static final Set<String> UTC = Set.of("UTC", "Etc/UTC", "GMT", "Z");

  /** Spark has named its version only since 2.4. Until 3.2 it wrote with these. */
  private static final Pattern OLD_LIBRARY =
      Pattern.compile("parquet-mr(?: version 1\\.(?:\\d|10)\\..*)?");

  /** A value as text, and whether its calendar is at fault, and not its nanoseconds. */
  public record Found(String value, boolean calendar) {}

  /**
   * Nothing if the footer alone clears the leaf.
   *
   * @param keepsNanoseconds whether their loss matters
   */
  static Optional<StoredTimes> of(ParquetFooter footer, Leaf leaf, boolean keepsNanoseconds) {
    Map<String, String> notes = footer.notes();
    boolean int96 = leaf.annotation() == Annotation.INT96;
    boolean date = leaf.annotation() == Annotation.DATE;
    String version = notes.get(ParquetFooter.SPARK + "version");
    boolean oldSpark =
        version == null
            ? notes.containsKey(ParquetFooter.SPARK + "sql.parquet.row.metadata")
                && OLD_LIBRARY.matcher(footer.createdBy()).matches()
            : version.matches(int96 ? "([12]|3\\.0)\\..*" : "[12]\\..*");
    boolean legacy =
        (int96 || date || leaf.annotation() == Annotation.INSTANT)
            && (oldSpark
                || notes.containsKey(
                    ParquetFooter.SPARK + (int96 ? "legacyINT96" : "legacyDateTime")));
    boolean zoned =
        !date && !UTC.contains(notes.getOrDefault(ParquetFooter.SPARK + "timeZone", ""));
    // Spark fills an INT96 from microseconds. Others may copy its notes, but not its library.
    boolean bySpark = version != null && footer.createdBy().startsWith("parquet-mr");
    boolean nanoseconds = int96 && keepsNanoseconds && !bySpark;
    return legacy || nanoseconds
        ? Optional.of(
            new StoredTimes(
                leaf,
                legacy
                    ? OptionalLong.of(zoned ? FIRST_ZONED_DAY : FIRST_GREGORIAN_DAY)
                    : OptionalLong.empty(),
                nanoseconds))
        : Optional.empty();
  }

  /** Statistics tell the least number, but no order of INT96. */
  boolean needsPages(Thrift chunk) {
    return leaf.annotation() == Annotation.INT96 || least(chunk).length == 0;
  }

  private static byte[] least(Thrift chunk) {
    Thrift statistics = chunk.struct(12);
    return statistics.binary(statistics.has(6) ? 6 : 2);
  }

  /** The first in one row group. */
  Optional<Found> find(FileChannel file, Thrift chunk) throws IOException {
    return needsPages(chunk)
        ? Pages.find(
            file,
            chunk,
            leaf,
            leaf.annotation() == Annotation.INT96 ? this::amongInt96 : this::amongNumbers)
        : amongNumbers(ByteBuffer.wrap(least(chunk)).order(ByteOrder.LITTLE_ENDIAN));
  }

  private Optional<Found> amongInt96(ByteBuffer values) {
    long firstDay = firstSureDay.orElse(Long.MIN_VALUE);
    for (int at = values.position(); at + INT96_BYTES <= values.limit(); at += INT96_BYTES) {
      long nanos = values.getLong(at);
      long day = values.getInt(at + Long.BYTES) - JULIAN_1970;
      if (day < firstDay || (nanoseconds && nanos % 1000 != 0)) {
        return Optional.of(found(day, nanos));
      }
    }
    return Optional.empty();
  }

  /** The units in a day of a leaf that is no {@code INT96}. */
  public long perDay() {
    return leaf.isInt32() ? 1 : SECONDS_IN_DAY * leaf.perSecond();
  }

  /** A value that would change, from its day since 1970 and an {@code INT96}'s time in that day. */
  public Found found(long day, long nanos) {
    Instant time = Instant.ofEpochSecond(day * SECONDS_IN_DAY, nanos);
    return new Found(
        leaf.annotation() == Annotation.INT96
            ? time.toString()
            : LocalDate.ofInstant(time, ZoneOffset.UTC).toString(),
        day < firstSureDay.orElse(Long.MIN_VALUE));
  }

  private Optional<Found> amongNumbers(ByteBuffer values) {
    boolean date = leaf.isInt32();
    while (values.remaining() >= (date ? Integer.BYTES : Long.BYTES)) {
      long day = Math.floorDiv(date ? values.getInt() : values.getLong(), perDay());
      if (day < firstSureDay.orElseThrow()) {
        return Optional.of(found(day, 0));
      }
    }
    return Optional.empty();
  }
}
