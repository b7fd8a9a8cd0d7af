package dev.teckel.internal.files.read.value;

import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what a column is, from the facts that {@link Inference} gathered over all of it. */
public final class Verdict {
  private static final ValueReader TEXT = ValueReader.of(SimpleType.STRING);

  private Verdict() {}

  /** How to read the column; nothing if it holds numbers whose decimal mark is open. */
  public static Optional<ValueReader> of(
      long facts,
      DecimalMarks marks,
      Optional<DateParser> dateFormat,
      Optional<DateParser> timestampFormat) {
    long fits = Facts.fits(facts);
    if (Facts.has(fits, Facts.GIVEN_DATE)) {
      return Optional.of(ValueReader.of(SimpleType.DATE, dateFormat));
    }
    if (Facts.has(fits, Facts.GIVEN_TIMESTAMP)) {
      return Optional.of(ValueReader.of(SimpleType.TIMESTAMP, timestampFormat));
    }
    if (Facts.has(facts, Facts.TEXT_CELL) && !Facts.has(facts, Facts.TYPED_CELL)) {
      return Optional.of(TEXT);
    }
    if (Facts.has(fits, Facts.NUMBERS)) {
      return areCodes(facts)
          ? Optional.of(TEXT)
          : marks.notation(facts).map(notation -> number(facts, notation));
    }
    if (Facts.has(fits, Facts.DATE | Facts.TIMESTAMP)) {
      return Optional.of(
          ValueReader.of(Facts.has(fits, Facts.DATE) ? SimpleType.DATE : SimpleType.TIMESTAMP));
    }
    boolean timed = Facts.has(facts, Facts.TIME);
    // Where the document says how dates are spelled, no other spelling is guessed.
    if (Facts.has(fits, Facts.SPELLINGS) && (timed ? timestampFormat : dateFormat).isEmpty()) {
      return Optional.of(spelled(fits, timed));
    }
    return Optional.of(Facts.has(fits, Facts.BOOLEAN) ? ValueReader.of(SimpleType.BOOLEAN) : TEXT);
  }

  private static boolean areCodes(long facts) {
    return !Facts.has(facts, Facts.FRACTION)
        && (Facts.has(facts, Facts.BARE_EXPONENT) || !Facts.has(facts, Facts.QUANTITY));
  }

  private static ValueReader number(long facts, Notation notation) {
    if (notation == Notation.PLAIN && Facts.has(facts, Facts.OPEN_COMMA | Facts.GROUPED)) {
      return TEXT;
    }
    long fits =
        Facts.fits(facts) & (notation == Notation.COMMA ? Facts.WITH_COMMA : Facts.WITH_POINT);
    boolean whole = Facts.has(fits, Facts.POINT_LONG | Facts.COMMA_LONG);
    return fits == 0 ? TEXT : ValueReader.of(whole ? SimpleType.LONG : SimpleType.DOUBLE, notation);
  }

  private static ValueReader spelled(long fits, boolean timed) {
    List<DateSpelling> spellings =
        Stream.of(DateSpelling.values())
            .filter(spelling -> Facts.has(fits, spelling.bit()))
            .toList();
    if (spellings.size() > 1 && !spellings.get(0).namesMonth()) {
      return TEXT;
    }
    return new ValueReader(
        timed ? SimpleType.TIMESTAMP : SimpleType.DATE,
        Notation.PLAIN,
        Optional.of(new DateParser(spellings.get(0).pattern())),
        timed);
  }
}
