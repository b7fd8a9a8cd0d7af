package dev.teckel.internal.io.read.value;

/**
 * What the values of a column have shown, as the bits of an int. Bits are only ever set, so the
 * facts of chunks and of files are merged with {@code |}.
 *
 * <p>The low bits are readings. Among a column's facts, such a bit says that some value rules the
 * reading out.
 */
public final class Facts {
  static final int LONG = 1;
  static final int POINT_DOUBLE = 1 << 1;
  static final int COMMA_DOUBLE = 1 << 2;
  static final int BOOLEAN = 1 << 3;
  static final int DATE = 1 << 4;
  static final int TIMESTAMP = 1 << 5;
  static final int GIVEN_DATE = 1 << 6;
  static final int GIVEN_TIMESTAMP = 1 << 7;

  /** A date that only a pattern can settle, such as one with a year of two digits. */
  static final int VAGUE_DATE = 1 << 8;

  /** A number, perhaps with thousands separators, which no type takes. */
  static final int GROUPED = 1 << 9;

  /** The first of the bits that {@link DateSpelling} uses. */
  static final int FIRST_SPELLING = 1 << 10;

  static final int READINGS = (1 << 26) - 1;
  static final int SPELLINGS = READINGS & -FIRST_SPELLING;
  static final int NUMBERS = LONG | POINT_DOUBLE | COMMA_DOUBLE;

  /** Some value is not NULL. */
  public static final int VALUE = 1 << 26;

  /** Some timestamp has an offset. */
  public static final int OFFSET = 1 << 27;

  /** Some value must be respelled, or refused, before an engine reads it. */
  public static final int IRREGULAR = 1 << 28;

  /** Some number has a comma that cannot be a thousands separator. */
  static final int SURE_COMMA = 1 << 29;

  /** Some number has a point that cannot be a thousands separator. */
  static final int SURE_POINT = 1 << 30;

  private Facts() {}

  /** Whether any of the bits is set. */
  public static boolean has(int facts, int bits) {
    return (facts & bits) != 0;
  }
}
