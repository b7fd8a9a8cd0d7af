package dev.teckel.internal.files.read.value;

import java.util.Optional;
import java.util.stream.LongStream;

/**
 * What an input shows of its decimal mark. A column's own numbers come first; where they leave the
 * matter open, as 1.200 does, the other columns settle it.
 *
 * @param given what {@code decimalSeparator} says
 * @param points whether some column of numbers surely has decimal points
 * @param semicolons whether {@code ;} separates fields, as it does where the comma is taken
 */
public record DecimalMarks(
    Optional<Notation> given, boolean points, boolean commas, boolean semicolons) {
  /** For values that always have a decimal point. */
  public static final DecimalMarks POINTS =
      new DecimalMarks(Optional.of(Notation.POINT), false, false, false);

  /** From the {@link Facts} of all of an input's columns. */
  public static DecimalMarks of(Optional<Notation> given, long[] columns, boolean semicolons) {
    return new DecimalMarks(
        given,
        LongStream.of(columns).anyMatch(facts -> proves(facts, Notation.POINT)),
        LongStream.of(columns).anyMatch(facts -> proves(facts, Notation.COMMA)),
        semicolons);
  }

  private static boolean proves(long facts, Notation notation) {
    return notation == Notation.POINT
        ? Facts.has(facts, Facts.SURE_POINT) && Facts.has(Facts.fits(facts), Facts.WITH_POINT)
        : Facts.has(facts, Facts.SURE_COMMA)
            && !Facts.has(facts, Facts.SURE_POINT)
            && Facts.has(Facts.fits(facts), Facts.WITH_COMMA);
  }

  /** How to read a column's numbers; nothing if two readings give different ones. */
  public Optional<Notation> notation(long facts) {
    if (given.isPresent()) {
      return given;
    }
    if (Facts.has(facts, Facts.SURE_POINT)) {
      return Optional.of(Notation.POINT);
    }
    if (Facts.has(facts, Facts.SURE_COMMA) || (commas && !points)) {
      return Optional.of(Notation.COMMA);
    }
    boolean openPoint = Facts.has(facts, Facts.OPEN_POINT);
    boolean openComma = Facts.has(facts, Facts.OPEN_COMMA);
    // A column of coordinates must not turn the price 1,659 of a German file into thousands.
    boolean pointsSettle = points && !commas && !(semicolons && openComma);
    if (pointsSettle || !(openPoint || openComma)) {
      return Optional.of(Notation.POINT);
    }
    return semicolons || commas || (openPoint && openComma)
        ? Optional.empty()
        : Optional.of(Notation.PLAIN);
  }

  /** Whether other numbers of the input decide how a column's are read. */
  public boolean dependsOnOthers(long facts) {
    return given.isEmpty()
        && hasOpen(facts)
        && !Facts.has(facts, Facts.SURE_POINT | Facts.SURE_COMMA);
  }

  /** Whether a column has values that only its notation settles. */
  public static boolean hasOpen(long facts) {
    return Facts.has(facts, Facts.OPEN_POINT | Facts.OPEN_COMMA);
  }

  /** Whether a value is one of those that leave a column's notation open. */
  public static boolean isOpen(String value) {
    int shape = Numbers.shape(value.strip());
    return Facts.has(shape, Numbers.POINT | Numbers.COMMA) && !Facts.has(shape, Numbers.SURE);
  }
}
