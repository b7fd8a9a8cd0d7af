package dev.teckel.internal.excel;

import dev.teckel.internal.files.read.csv.Transcript;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.io.NumberOutput;

/** Turns what a cell stores into its field of a {@link Transcript}. */
final class CellText {
  /** Day 0, as counted from March 1900 on. Before that, Excel has a 29 February that never was. */
  static final LocalDate EPOCH = LocalDate.of(1899, 12, 30);

  static final int MARCH_1900 = 61;
  static final long DAY_MILLIS = 86_400_000;

  /** A double gives back every number of so many digits. */
  static final int EXACT_DIGITS = 15;

  private static final int DAYS_TO_1904 = 1462;
  private static final long FIRST_DAY = ChronoUnit.DAYS.between(EPOCH, LocalDate.of(1, 1, 1));
  private static final long LAST_DAY = ChronoUnit.DAYS.between(EPOCH, LocalDate.of(9999, 12, 31));
  private static final Pattern ESCAPE =
      Pattern.compile(
          "_x([dD][89abAB]\\p{XDigit}{2})__x([dD][c-fC-F]\\p{XDigit}{2})_|_x((?![dD][89a-fA-F])\\p{XDigit}{4})_");

  private static final Pattern UNSAFE =
      Pattern.compile("_(?=x\\p{XDigit}{4})|[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]");

  private CellText() {}

  /** The reverse of {@link #unescape}. */
  static String escape(String value) {
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if (next < ' ' || next == '_' || next >= '\uFFFE') {
        return UNSAFE
            .matcher(value)
            .replaceAll(
                unsafe -> String.format(Locale.ROOT, "_x%04X_", (int) unsafe.group().charAt(0)));
      }
    }
    return value;
  }

  /** Reads the {@code _x0001_} that stands for a character which XML cannot hold. */
  static String unescape(String stored) {
    return !stored.contains("_x")
        ? stored
        : ESCAPE
            .matcher(stored)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        code.group(3) != null
                            ? character(code.group(3))
                            : character(code.group(1)) + character(code.group(2))));
  }

  private static String character(String hex) {
    return String.valueOf((char) Integer.parseInt(hex, 16));
  }

  static byte[] text(String value) {
    byte[] bytes = value.replace("\"", "\"\"").getBytes(StandardCharsets.UTF_8);
    byte[] quoted = new byte[bytes.length + 2];
    System.arraycopy(bytes, 0, quoted, 1, bytes.length);
    quoted[0] = '"';
    quoted[quoted.length - 1] = '"';
    return quoted;
  }

  static byte[] bare(String value) {
    return value.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** A stored number as its style means it. One that is no number is a NumberFormatException. */
  static byte[] number(String stored, CellStyle style, boolean from1904) {
    String number = shortest(stored);
    return switch (style.kind()) {
      case NUMBER -> bare(number);
      case CODE ->
          number.chars().allMatch(Character::isDigit) ? text(style.code(number)) : bare(number);
      default ->
          style.hidesZero() && number.equals("0")
              ? bare("")
              : moment(number, style.kind(), from1904);
    };
  }

  /** Excel stores 19.99 as 19.989999999999998, which is the same double. */
  private static String shortest(String stored) {
    if (isShort(stored)) {
      return stored;
    }
    double value = NumberInput.parseDouble(stored.strip(), true);
    if (!Double.isFinite(value)) {
      throw new NumberFormatException(stored);
    }
    return value == Math.rint(value) && Math.abs(value) < 0x1p53
        ? Long.toString((long) value)
        : NumberOutput.toString(value, true);
  }

  /** Whether a number is whole, and so keeps every digit, or is as it would be written anew. */
  private static boolean isShort(String number) {
    int first = number.charAt(0) == '-' ? 1 : 0;
    int point = -1;
    for (int i = first; i < number.length(); i++) {
      char next = number.charAt(i);
      if (next == '.' && point < 0 && i > first) {
        point = i;
      } else if (next < '0' || next > '9') {
        return false;
      }
    }
    int length = number.length() - first;
    return length > 0
        && (number.charAt(first) != '0' || number.length() == 1 || point == first + 1)
        && (point < 0 || (length <= EXACT_DIGITS + 1 && number.charAt(number.length() - 1) > '0'));
  }

  /**
   * To the millisecond, which is all that spreadsheets keep. What no calendar has stays a number.
   */
  private static byte[] moment(String number, CellStyle.Kind kind, boolean from1904) {
    double serial = NumberInput.parseDouble(number, true);
    if (serial < FIRST_DAY || serial > LAST_DAY + 1) {
      return bare(number);
    }
    long millis = Math.round(serial * DAY_MILLIS);
    if (kind == CellStyle.Kind.DURATION || (kind == CellStyle.Kind.TIME && serial < MARCH_1900)) {
      return bare((millis < 0 ? "-" : "") + clock(Math.abs(millis)));
    }
    long day = Math.floorDiv(millis, DAY_MILLIS);
    long time = Math.floorMod(millis, DAY_MILLIS);
    if (!from1904 && day == MARCH_1900 - 1) {
      return text("1900-02-29");
    }
    day += from1904 ? DAYS_TO_1904 : day > 0 && day < MARCH_1900 ? 1 : 0;
    if (day > LAST_DAY) {
      return bare(number);
    }
    String date = EPOCH.plusDays(day).toString();
    return bare(kind == CellStyle.Kind.DATE && time == 0 ? date : date + "T" + clock(time));
  }

  /** As {@code 13:05:00}, with any number of hours. */
  private static String clock(long millis) {
    long seconds = millis / 1000;
    return padded(seconds / 3600)
        + ":"
        + padded(seconds / 60 % 60)
        + ":"
        + padded(seconds % 60)
        + (millis % 1000 == 0 ? "" : "." + Long.toString(1000 + millis % 1000).substring(1));
  }

  private static String padded(long number) {
    return number < 10 ? "0" + number : Long.toString(number);
  }

  /** A cell of the type {@code d}, which holds ISO 8601. */
  static byte[] isoDate(String stored, CellStyle style) {
    if (!stored.matches("[-+\\d:.TZ]+")) {
      return text(stored);
    }
    return bare(
        style.kind() == CellStyle.Kind.DATE
            ? stored.replaceFirst("T00:00:00(\\.0+)?Z?$", "")
            : stored);
  }
}
