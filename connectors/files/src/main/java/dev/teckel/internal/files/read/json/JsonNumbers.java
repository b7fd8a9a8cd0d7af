package dev.teckel.internal.files.read.json;

import dev.teckel.internal.files.read.value.Numbers;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.io.NumberInput;

/** Which numbers every engine reads exactly from JSON. The others must reach it as strings. */
public final class JsonNumbers {
  /** 128 bits hold any whole number of so many characters. Polars 2.1 refuses those beyond. */
  static final int LONGEST = 38;

  private static final int DOUBLE_DIGITS = 15;

  private JsonNumbers() {}

  /** Whether a copy can hold the plain spelling of a value as it is. */
  public static boolean needsNoQuotes(DataType type, String plain) {
    return type == SimpleType.BOOLEAN
        || (type.isNumeric()
            && Character.isDigit(plain.charAt(plain.length() - 1))
            && survives(type, plain.getBytes(StandardCharsets.US_ASCII), 0, plain.length()));
  }

  /**
   * For a value that its type holds. Engines pass a fraction through a double, which DuckDB 2.0
   * then multiplies up to a decimal's scale, or rounds again to a float.
   */
  static boolean survives(DataType type, byte[] bytes, int from, int to) {
    int length = to - from;
    if (type instanceof DecimalType decimal) {
      int first = bytes[from] == '-' ? from + 1 : from;
      int point = Numbers.skipDigits(bytes, first, to);
      return length <= DOUBLE_DIGITS
          && (point == to || point - first + decimal.scale() <= DOUBLE_DIGITS);
    }
    if (!type.isFloating()) {
      return true;
    }
    boolean minusZero = length == 2 && bytes[from] == '-' && bytes[from + 1] == '0';
    return length <= LONGEST
        && !minusZero
        && (type == SimpleType.DOUBLE
            || roundsAlike(new String(bytes, from, length, StandardCharsets.US_ASCII)));
  }

  private static boolean roundsAlike(String number) {
    return (float) NumberInput.parseDouble(number, true) == NumberInput.parseFloat(number, true);
  }
}
