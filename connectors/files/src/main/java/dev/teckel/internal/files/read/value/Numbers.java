package dev.teckel.internal.files.read.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Recognises numbers in bytes. */
public final class Numbers {
  /** It is a number of some kind. */
  static final int NUMBER = 1;

  /** It has neither fraction nor exponent, and fits a long. */
  static final int LONG = 1 << 1;

  /** A double gives back every digit of it. */
  static final int EXACT = 1 << 2;

  static final int POINT = 1 << 3;
  static final int COMMA = 1 << 4;

  /** Its point or comma cannot be a thousands separator. */
  static final int SURE = 1 << 5;

  static final int EXPONENT = 1 << 6;

  /** It is spelled as codes are, and a number would not show that: 007, +47, 1. */
  static final int CODE = 1 << 7;

  /** Its exponent has a sign. */
  static final int SIGNED = 1 << 8;

  private static final int ALWAYS_EXACT_DIGITS = 15;
  private static final int MOST_EXACT_DIGITS = 17;
  private static final long LARGEST_EXACT_WHOLE = 1L << 53;
  private static final int LONGEST = 1100;

  /** A power of ten as the sum of two doubles. Each is worked out when it is first needed. */
  private record Power(double nearest, double rest) {
    static final int LARGEST = 250;
    private static final @Nullable Power[] KNOWN = new Power[2 * LARGEST + 1];

    static Power of(int exponent) {
      Power power = KNOWN[LARGEST + exponent];
      if (power == null) {
        BigDecimal exact = BigDecimal.ONE.scaleByPowerOfTen(exponent);
        double nearest = exact.doubleValue();
        power = new Power(nearest, exact.subtract(new BigDecimal(nearest)).doubleValue());
        KNOWN[LARGEST + exponent] = power;
      }
      return power;
    }
  }

  private Numbers() {}

  /** The bits above that hold for some text; 0 if it is no number. */
  static int shape(byte[] bytes, int from, int to) {
    // Most numbers are short, unsigned and have at most one mark. One loop without calls tells
    // those.
    int point = to;
    for (int at = from; at < to; at++) {
      if ((char) (bytes[at] - '0') > 9) {
        if ((bytes[at] | 2) != '.' || point != to) {
          return anyShape(bytes, from, to);
        }
        point = at;
      }
    }
    if (point == from
        || to - from > ALWAYS_EXACT_DIGITS
        || (bytes[from] == '0' && point > from + 1)) {
      return anyShape(bytes, from, to);
    }
    if (point == to) {
      return NUMBER | LONG | EXACT;
    }
    if (to - point == 1) {
      return anyShape(bytes, from, to);
    }
    boolean grouping = to - point == 4 && point - from <= 3 && bytes[from] != '0';
    return NUMBER | EXACT | (bytes[point] == '.' ? POINT : COMMA) | (grouping ? 0 : SURE);
  }

  static int shape(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return bytes.length == 0 ? 0 : shape(bytes, 0, bytes.length);
  }

  private static int anyShape(byte[] bytes, int from, int to) {
    if (from == to || to - from > LONGEST) {
      return 0;
    }
    int first = bytes[from] == '-' || bytes[from] == '+' ? from + 1 : from;
    int mark = skipDigits(bytes, first, to);
    int whole = mark - first;
    int shape = bytes[from] == '+' || (whole > 1 && bytes[first] == '0') ? NUMBER | CODE : NUMBER;
    if (mark == to) {
      if (whole == 0) {
        return 0;
      }
      return shape
          | (whole <= ALWAYS_EXACT_DIGITS ? LONG | EXACT : longWhole(bytes, from, first, to));
    }
    int end = mark;
    int fraction = 0;
    if (bytes[mark] == '.' || bytes[mark] == ',') {
      end = skipDigits(bytes, mark + 1, to);
      fraction = end - mark - 1;
      boolean grouping =
          fraction == 3 && end == to && whole >= 1 && whole <= 3 && bytes[first] != '0';
      shape |=
          (bytes[mark] == '.' ? POINT : COMMA) | (grouping ? 0 : SURE) | (fraction == 0 ? CODE : 0);
    }
    if (whole + fraction == 0) {
      return 0;
    }
    if (end == to) {
      return whole + fraction <= ALWAYS_EXACT_DIGITS || isExact(bytes, first, end, -fraction)
          ? shape | EXACT
          : shape;
    }
    return withExponent(bytes, first, end, to, fraction, shape);
  }

  private static int withExponent(
      byte[] bytes, int first, int end, int to, int fraction, int shape) {
    if ((bytes[end] | ' ') != 'e' || end + 1 == to) {
      return 0;
    }
    int digits = bytes[end + 1] == '-' || bytes[end + 1] == '+' ? end + 2 : end + 1;
    if (digits == to || to - digits > 4 || skipDigits(bytes, digits, to) != to) {
      return 0;
    }
    int exponent = (int) wholeValue(bytes, end + 1, to);
    return shape
        | EXPONENT
        | (digits > end + 1 ? SIGNED : 0)
        | (isExact(bytes, first, end, exponent - fraction) ? EXACT : 0);
  }

  /** Whether text is a number without an exponent. */
  static boolean isPlain(byte[] bytes, int from, int to) {
    return from < to && (shape(bytes, from, to) & (NUMBER | EXPONENT)) == NUMBER;
  }

  /** Whether text is a whole number that a long holds. */
  public static boolean isLong(byte[] bytes, int from, int to) {
    return (shape(bytes, from, to) & LONG) != 0;
  }

  /** Whether text is a number of which a double loses no digit. */
  public static boolean isExactDouble(byte[] bytes, int from, int to) {
    return (shape(bytes, from, to) & EXACT) != 0;
  }

  /** The position of the first byte from {@code from} on that is no digit, or {@code to}. */
  public static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (char) (bytes[at] - '0') <= 9) {
      at++;
    }
    return at;
  }

  /** The value of digits, after an optional sign. It wraps where a long does not hold it. */
  static long wholeValue(byte[] bytes, int from, int to) {
    long value = 0;
    for (int at = bytes[from] < '0' ? from + 1 : from; at < to; at++) {
      value = value * 10 + (bytes[at] - '0');
    }
    return bytes[from] == '-' ? -value : value;
  }

  private static int longWhole(byte[] bytes, int from, int first, int to) {
    long value = wholeValue(bytes, from, to);
    // Nineteen digits stay below 2^64, so an overflow shows as the wrong sign.
    if (to - first > 19 || (value != 0 && (value < 0) != (bytes[from] == '-'))) {
      return 0;
    }
    return value >= -LARGEST_EXACT_WHOLE && value <= LARGEST_EXACT_WHOLE ? LONG | EXACT : LONG;
  }

  /**
   * Whether the nearest double, rounded to as many digits, is again these digits times 10^exponent.
   */
  public static boolean isExact(byte[] bytes, int from, int to, int exponent) {
    int end = to;
    int scale = -exponent;
    while (end > from && bytes[end - 1] <= '0') {
      scale -= bytes[--end] == '0' ? 1 : 0;
    }
    long significand = 0;
    int digits = 0;
    for (int at = from; at < end; at++) {
      if (bytes[at] > '0' || (bytes[at] == '0' && digits > 0)) {
        significand = significand * 10 + (bytes[at] - '0');
        digits++;
      }
    }
    if (digits > MOST_EXACT_DIGITS) {
      return false;
    }
    if (digits == 0 || (digits <= ALWAYS_EXACT_DIGITS && Math.abs(scale) < 290)) {
      return true;
    }
    if (Math.abs(scale) <= Power.LARGEST) {
      // Columns of full-length doubles are common, so this case avoids BigDecimal. The fused
      // operation gives the division's remainder exactly.
      Power power = Power.of(scale);
      double rounded = (double) significand;
      double quotient = rounded / power.nearest();
      double remainder =
          Math.fma(-quotient, power.nearest(), rounded)
              + (double) (significand - (long) rounded)
              - quotient * power.rest();
      double step = Math.ulp(quotient) * power.nearest();
      double error = Math.abs(remainder - step * Math.rint(remainder / step));
      boolean evenSteps = Math.ulp(quotient * (1 - 1e-14)) == Math.ulp(quotient * (1 + 1e-14));
      if (evenSteps && Math.abs(error - 0.5) > 1e-9) {
        return error < 0.5;
      }
    }
    BigDecimal written = BigDecimal.valueOf(significand, scale);
    double nearest = Double.parseDouble(written.toString());
    return Double.isFinite(nearest)
        && new BigDecimal(nearest)
                .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                .compareTo(written)
            == 0;
  }
}
