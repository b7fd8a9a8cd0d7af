package dev.teckel.internal.io.read.value;

import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a column turned out to be.
 *
 * @param doubt why a column that looks like numbers or dates stays text
 */
public record Verdict(ValueReader reader, Optional<Doubt> doubt) {
  /** What the data cannot settle. */
  public enum Doubt {
    /** Day and month may be either way round. */
    DAY_OR_MONTH,
    /** The century is missing, the spellings are mixed, or a time follows. */
    DATE_SPELLING,
    /** A point or comma may separate thousands. */
    THOUSANDS,
    /** The numbers have thousands separators, or no one type holds them all. */
    GROUPED
  }

  /** Whether a column's facts prove that the input has decimal commas. */
  public static boolean provesDecimalComma(int facts) {
    return Facts.has(facts, Facts.SURE_COMMA)
        && !Facts.has(facts, Facts.COMMA_DOUBLE | Facts.SURE_POINT);
  }

  /**
   * Whether a declared column follows an input's decimal commas, having no decimal points of its
   * own.
   */
  public static boolean followsDecimalComma(int facts) {
    return !Facts.has(facts, Facts.SURE_POINT);
  }

  /**
   * Decides from the facts that {@link Inference} gathered over all of a column.
   *
   * @param decimalComma whether the input is known to have decimal commas
   */
  public static Verdict of(
      int facts,
      boolean decimalComma,
      Optional<DatePattern> dateFormat,
      Optional<DatePattern> timestampFormat) {
    int fits = Facts.has(facts, Facts.VALUE) ? Facts.READINGS & ~facts : 0;
    if (Facts.has(fits, Facts.GIVEN_DATE)) {
      return sure(new ValueReader(SimpleType.DATE, false, dateFormat));
    }
    if (Facts.has(fits, Facts.GIVEN_TIMESTAMP)) {
      return sure(new ValueReader(SimpleType.TIMESTAMP, false, timestampFormat));
    }
    if (Facts.has(fits, Facts.NUMBERS)) {
      return number(fits, Facts.has(facts, Facts.SURE_POINT), decimalComma);
    }
    if (Facts.has(fits, Facts.DATE | Facts.TIMESTAMP)) {
      return sure(
          ValueReader.of(Facts.has(fits, Facts.DATE) ? SimpleType.DATE : SimpleType.TIMESTAMP));
    }
    if (Facts.has(fits, Facts.VAGUE_DATE)) {
      return spelledDate(fits);
    }
    if (Facts.has(fits, Facts.GROUPED)) {
      return text(Doubt.GROUPED);
    }
    return sure(
        ValueReader.of(Facts.has(fits, Facts.BOOLEAN) ? SimpleType.BOOLEAN : SimpleType.STRING));
  }

  private static Verdict number(int fits, boolean surePoint, boolean decimalComma) {
    if (Facts.has(fits, Facts.LONG)) {
      return sure(ValueReader.of(SimpleType.LONG));
    }
    if (decimalComma && Facts.has(fits, Facts.COMMA_DOUBLE)) {
      return sure(new ValueReader(SimpleType.DOUBLE, true, Optional.empty()));
    }
    boolean points = Facts.has(fits, Facts.POINT_DOUBLE) && (surePoint || !decimalComma);
    return points ? sure(ValueReader.of(SimpleType.DOUBLE)) : text(Doubt.THOUSANDS);
  }

  private static Verdict spelledDate(int fits) {
    List<DateSpelling> spellings =
        Stream.of(DateSpelling.values())
            .filter(spelling -> Facts.has(fits, spelling.bit()))
            .toList();
    if (spellings.isEmpty()) {
      return text(Doubt.DATE_SPELLING);
    }
    if (spellings.size() > 1 && !spellings.get(0).namesMonth()) {
      return text(Doubt.DAY_OR_MONTH);
    }
    return sure(
        new ValueReader(
            SimpleType.DATE, false, Optional.of(new DatePattern(spellings.get(0).pattern()))));
  }

  private static Verdict sure(ValueReader reader) {
    return new Verdict(reader, Optional.empty());
  }

  private static Verdict text(Doubt doubt) {
    return new Verdict(ValueReader.of(SimpleType.STRING), Optional.of(doubt));
  }
}
