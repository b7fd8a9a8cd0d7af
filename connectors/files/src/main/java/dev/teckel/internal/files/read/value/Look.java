package dev.teckel.internal.files.read.value;

import java.nio.charset.StandardCharsets;

/** What one value looks like to a person, whether or not a type can hold it. */
public enum Look {
  MISSING,
  NUMBER,
  /** A number with something about it, as {@code $12.50}, {@code (3)} or {@code 5%}. */
  AMOUNT,
  /** In any spelling, with or without a time. */
  DATE,
  /** Digits that name and do not count, as {@code 007} or {@code +4712345678}. */
  CODE,
  WORD;

  private static final int SHORTEST_TELEPHONE = "+1234567".length();
  private static final int LONGEST = 1100;

  public static Look of(String written) {
    String value = written.strip();
    if (Missing.is(value)) {
      return MISSING;
    }
    if (value.length() > LONGEST || !hasDigit(value)) {
      return WORD;
    }
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    int shape = Numbers.shape(bytes, 0, bytes.length);
    if (Facts.has(shape, Numbers.CODE)) {
      boolean signed =
          value.startsWith("+")
              && (value.length() < SHORTEST_TELEPHONE || Facts.has(shape, Numbers.SURE));
      return signed ? AMOUNT : CODE;
    }
    long readings =
        shape == 0
            ? NumberReadings.ofGrouped(bytes, 0, bytes.length)
            : NumberReadings.ofShape(shape);
    if (readings != 0) {
      return Facts.has(readings, Facts.QUANTITY | Facts.FRACTION) ? NUMBER : CODE;
    }
    if (IsoDates.readings(bytes, 0, bytes.length) != 0 || DateSpelling.resemblesDate(value)) {
      return DATE;
    }
    return Amounts.number(value).isPresent() ? AMOUNT : WORD;
  }

  private static boolean hasDigit(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (Character.isDigit(value.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a number, an amount or a date, which names and notes are not. */
  public boolean isTyped() {
    return this == NUMBER || this == AMOUNT || this == DATE;
  }
}
