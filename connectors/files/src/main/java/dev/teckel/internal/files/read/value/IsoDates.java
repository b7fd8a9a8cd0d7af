package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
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
    boolean usual = end - time > "HH:mm".length() && bytes[end] != ' ';
    return Facts.TIMESTAMP | Facts.TIME | Facts.OFFSET | (usual ? 0 : Facts.IRREGULAR);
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

  private static boolean isOffset(byte[] bytes, int from, int to) {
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
    String text = new String(bytes, StandardCharsets.US_ASCII);
    LocalDate date = LocalDate.parse(text.substring(0, DATE_LENGTH));
    if (bytes.length == DATE_LENGTH) {
      return date.atStartOfDay();
    }
    int end = endOfTime(bytes, DATE_LENGTH + 1, bytes.length);
    LocalDateTime local = date.atTime(LocalTime.parse(text.substring(DATE_LENGTH + 1, end)));
    boolean utc = end == bytes.length || bytes[end] == ' ';
    return utc ? local : local.minusSeconds(ZoneOffset.of(text.substring(end)).getTotalSeconds());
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
