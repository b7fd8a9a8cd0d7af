package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;

/** Recognises the dates and times of ISO 8601 in bytes. */
final class IsoDates {
  static final int DATE_LENGTH = 10;
  private static final int MICROSECOND_DIGITS = 6;
  private static final int NANOSECOND_DIGITS = 9;
  private static final byte[] DIGITS = digits();

  private IsoDates() {}

  /** The readings that fit some text, and the further {@link Facts} about it; 0 if none fits. */
  static long readings(byte[] bytes, int from, int to) {
    if (to - from < DATE_LENGTH || bytes[from + 4] != '-' || bytes[from + 7] != '-') {
      return 0;
    }
    int century = twoDigits(bytes, from);
    int year = twoDigits(bytes, from + 2);
    if ((century | year) < 0
        || !isDate(century * 100 + year, twoDigits(bytes, from + 5), twoDigits(bytes, from + 8))) {
      return 0;
    }
    if (to - from == DATE_LENGTH) {
      return Facts.DATE | Facts.TIMESTAMP;
    }
    int time = from + DATE_LENGTH + 1;
    int end = bytes[time - 1] == 'T' || bytes[time - 1] == ' ' ? endOfTime(bytes, time, to) : -1;
    if (end == to) {
      return Facts.TIMESTAMP | Facts.TIME;
    }
    if (end < 0 || !isOffset(bytes, end, to)) {
      return 0;
    }
    // Engines differ on an offset after a time without seconds, and on one in words.
    long facts = Facts.TIMESTAMP | Facts.TIME | Facts.OFFSET;
    if (end - time == "HH:mm".length()) {
      return facts | Facts.IRREGULAR;
    }
    if (bytes[end] != ' ') {
      return facts;
    }
    boolean capitals = (bytes[end + 1] | bytes[end + 2] | bytes[end + 3]) < 'a';
    return facts | (capitals ? Filler.UTC.fact() : Facts.IRREGULAR);
  }

  /** Where a time of day ends; -1 if there is none, or if it is finer than a microsecond. */
  static int endOfTime(byte[] bytes, int from, int to) {
    if (to - from < 5
        || bytes[from + 2] != ':'
        || !isBelow(bytes, from, 24)
        || !isBelow(bytes, from + 3, 60)) {
      return -1;
    }
    if (to - from < 8 || bytes[from + 5] != ':') {
      return from + 5;
    }
    if (!isBelow(bytes, from + 6, 60)) {
      return -1;
    }
    if (to - from == 8 || bytes[from + 8] != '.') {
      return from + 8;
    }
    int fraction = from + 9;
    int end = Numbers.skipDigits(bytes, fraction, to);
    for (int at = fraction + MICROSECOND_DIGITS; at < end; at++) {
      if (bytes[at] != '0') {
        return -1;
      }
    }
    return end == fraction || end - fraction > NANOSECOND_DIGITS ? -1 : end;
  }

  static boolean isOffset(byte[] bytes, int from, int to) {
    int length = to - from;
    if (bytes[from] != '+' && bytes[from] != '-') {
      return (length == 1 && bytes[from] == 'Z')
          || (length == 4 && bytes[from] == ' ' && AsciiWords.is("utc", bytes, from + 1, to));
    }
    boolean minutes = length == 5 || (length == 6 && bytes[from + 3] == ':');
    return (length == 3 || (minutes && isBelow(bytes, to - 2, 60))) && isBelow(bytes, from + 1, 16);
  }

  /** The time in UTC of a text that {@link #readings} takes for a timestamp. */
  static LocalDateTime parse(byte[] bytes) {
    LocalDate date =
        LocalDate.of(
            twoDigits(bytes, 0) * 100 + twoDigits(bytes, 2),
            twoDigits(bytes, 5),
            twoDigits(bytes, 8));
    if (bytes.length == DATE_LENGTH) {
      return date.atStartOfDay();
    }
    int time = DATE_LENGTH + 1;
    int end = endOfTime(bytes, time, bytes.length);
    int fraction = time + "HH:mm:ss.".length();
    int nanos = 0;
    for (int at = fraction; at < fraction + NANOSECOND_DIGITS; at++) {
      nanos = nanos * 10 + (at < end ? bytes[at] - '0' : 0);
    }
    int second = end - time > "HH:mm".length() ? twoDigits(bytes, time + 6) : 0;
    LocalDateTime local =
        date.atTime(twoDigits(bytes, time), twoDigits(bytes, time + 3), second, nanos);
    return end == bytes.length || bytes[end] == ' '
        ? local
        : inUtc(local, bytes, end, bytes.length);
  }

  /** A local time in UTC, given the text of its offset. */
  static LocalDateTime inUtc(LocalDateTime local, byte[] bytes, int from, int to) {
    String offset = new String(bytes, from, to - from, StandardCharsets.US_ASCII);
    return local.minusSeconds(ZoneOffset.of(offset).getTotalSeconds());
  }

  static boolean isDate(int year, int month, int day) {
    return year >= 1
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(java.time.Year.isLeap(year)));
  }

  private static boolean isBelow(byte[] bytes, int at, int bound) {
    return (char) twoDigits(bytes, at) < bound;
  }

  /** Negative unless both are digits. A table keeps this short enough to be inlined. */
  private static int twoDigits(byte[] bytes, int at) {
    return DIGITS[bytes[at] & 0xFF] * 10 + DIGITS[bytes[at + 1] & 0xFF];
  }

  private static byte[] digits() {
    byte[] values = new byte[256];
    for (int i = 0; i < values.length; i++) {
      values[i] = i >= '0' && i <= '9' ? (byte) (i - '0') : Byte.MIN_VALUE;
    }
    return values;
  }
}
