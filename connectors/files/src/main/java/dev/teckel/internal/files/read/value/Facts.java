package dev.teckel.internal.files.read.value;

/**
 * What the values of a column have shown, as the bits of a long. Bits are only ever set, so the
 * facts of chunks and of files are merged with {@code |}.
 *
 * <p>The low bits are readings. Among a column's facts, such a bit says that some value rules the
 * reading out.
 */
public final class Facts {
  /** A whole number where the point marks fractions, so that commas may group its digits. */
  static final long POINT_LONG = 1;

  static final long POINT_DOUBLE = 1 << 1;
  static final long COMMA_LONG = 1 << 2;
  static final long COMMA_DOUBLE = 1 << 3;
  static final long BOOLEAN = 1 << 4;
  static final long DATE = 1 << 5;
  static final long TIMESTAMP = 1 << 6;
  static final long GIVEN_DATE = 1 << 7;
  static final long GIVEN_TIMESTAMP = 1 << 8;

  /** The first of the bits that {@link DateSpelling} uses. */
  static final long FIRST_SPELLING = 1 << 9;

  static final long READINGS = (1L << 24) - 1;
  static final long SPELLINGS = READINGS & -FIRST_SPELLING;
  static final long WITH_POINT = POINT_LONG | POINT_DOUBLE;
  static final long WITH_COMMA = COMMA_LONG | COMMA_DOUBLE;
  static final long NUMBERS = WITH_POINT | WITH_COMMA;

  /** Some value does not fit the declared type if the point marks fractions. */
  static final long NOT_WITH_POINT = 1L << 24;

  static final long NOT_WITH_COMMA = 1L << 25;

  /** Some value is neither NULL nor a {@link Missing} one. */
  public static final long VALUE = 1L << 32;

  /** Some value is a {@link Missing} one, which is NULL if the column gets a type. */
  public static final long MISSING = 1L << 33;

  /** Some value must be respelled in a copy, or refused, before an engine reads it. */
  public static final long IRREGULAR = 1L << 34;

  /** Some date is followed by a time. */
  static final long TIME = 1L << 35;

  /** Some timestamp has an offset. */
  public static final long OFFSET = 1L << 36;

  /** Some number is one only if the point marks fractions, as 2.5 and 1,234,567 are. */
  static final long SURE_POINT = 1L << 37;

  static final long SURE_COMMA = 1L << 38;

  /** Some number has a point that may as well group thousands, as 1.200 has. */
  static final long OPEN_POINT = 1L << 39;

  static final long OPEN_COMMA = 1L << 40;

  /** Some number has thousands separators. */
  static final long GROUPED = 1L << 41;

  /** Some number is not grouped as telephone numbers and addresses are. */
  public static final long QUANTITY = 1L << 42;

  /** Some number may as well be a code with an E in it, as 12E3 may. */
  static final long BARE_EXPONENT = 1L << 43;

  /** Some number has a fraction, or a sign in its exponent. */
  static final long FRACTION = 1L << 44;

  /** Some number has a comma of either kind. */
  static final long COMMA = 1L << 45;

  /** Some number has a point of either kind. */
  static final long POINT = 1L << 46;

  /** Some value is only known to fit the pattern that was given by way of the formatter. */
  static final long RARE_DATE = 1L << 47;

  /** Some value is a cell of a sheet that is stored as text. */
  static final long TEXT_CELL = 1L << 48;

  /** Some value is a cell that is stored as a number, a date or a boolean. */
  static final long TYPED_CELL = 1L << 49;

  /** Some time of day after a date is in a spelling that engines cannot be told. */
  static final long RARE_TIME = 1L << 50;

  /** The first of the bits that {@link TimeOfDay} uses. */
  static final long FIRST_TIME_SPELLING = 1L << 51;

  /** The first of the bits that {@link Filler} uses, which are the highest. */
  static final long FIRST_FILLER = 1L << 58;

  private Facts() {}

  /** Whether any of the bits is set. */
  public static boolean has(long facts, long bits) {
    return (facts & bits) != 0;
  }

  /** The readings that no value has ruled out; none for a column without values. */
  static long fits(long facts) {
    return has(facts, VALUE) ? READINGS & ~facts : 0;
  }
}
