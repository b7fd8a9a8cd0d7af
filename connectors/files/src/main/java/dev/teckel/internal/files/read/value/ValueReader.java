package dev.teckel.internal.files.read.value;

import dev.teckel.internal.files.read.dataset.Respelling;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as one type.
 *
 * @param pattern how a date or timestamp is spelled, if not as in ISO 8601
 * @param anyTime whether the pattern is that of the date alone, and a {@link TimeOfDay} may follow
 */
public record ValueReader(
    DataType type, Notation notation, Optional<DateParser> pattern, boolean anyTime) {

  /** Reads the plain spelling of a type. */
  public static ValueReader of(DataType type) {
    return of(type, Notation.PLAIN);
  }

  public static ValueReader of(DataType type, Notation notation) {
    return new ValueReader(type, notation, Optional.empty(), false);
  }

  public static ValueReader of(DataType type, Optional<DateParser> pattern) {
    return new ValueReader(type, Notation.PLAIN, pattern, false);
  }

  /** What is the same for two readers of one type that give the same for what both can read. */
  public String spelling() {
    return (notation == Notation.COMMA ? "," : ".") + pattern.map(DateParser::toString).orElse("");
  }

  /** Whether values with these {@link Facts} must be respelled before an engine reads them. */
  public boolean respells(long facts) {
    long unplain =
        Facts.MISSING
            | Facts.COMMA
            | Filler.ANY
            | needsCopy()
            | (hasOwnPattern() ? Facts.VALUE : 0)
            | (notation == Notation.COMMA ? Facts.POINT : 0);
    return type != SimpleType.STRING && Facts.has(facts, unplain);
  }

  private boolean hasOwnPattern() {
    return pattern.isPresent() && (anyTime || !pattern.get().isPlainFor(type));
  }

  /** The type that an engine reads. It parses a timestamp faster if it need not look for a zone. */
  public DataType storedType(long facts) {
    boolean zoned =
        Facts.has(facts, Facts.OFFSET) || pattern.filter(DateParser::hasOffset).isPresent();
    return type == SimpleType.TIMESTAMP && !zoned ? SimpleType.TIMESTAMP_NTZ : type;
  }

  /** The facts of values that Java must respell or refuse. */
  private long needsCopy() {
    long misfits =
        switch (notation) {
          case PLAIN -> Facts.NOT_WITH_POINT | Facts.GROUPED | Facts.COMMA;
          case POINT -> Facts.NOT_WITH_POINT;
          case COMMA -> Facts.NOT_WITH_COMMA;
        };
    return Facts.IRREGULAR
        | Facts.RARE_DATE
        | misfits
        | (type.isNumeric() ? 0 : Filler.SPACE.fact());
  }

  /** How an engine can respell such values itself, if it can. */
  public Optional<Respelling> respelling(long facts) {
    boolean commas = notation == Notation.COMMA;
    List<String> times = anyTime ? TimeOfDay.formats(facts) : List.of("");
    List<String> formats =
        pattern.filter(given -> hasOwnPattern()).flatMap(given -> given.strptime(type)).stream()
            .flatMap(date -> times.stream().map(time -> date + time))
            .toList();
    if (Facts.has(facts, needsCopy()) || formats.isEmpty() == hasOwnPattern()) {
      return Optional.empty();
    }
    Stream<String> thousands =
        Facts.has(facts, commas ? Facts.POINT : Facts.COMMA)
            ? Stream.of(commas ? "." : ",")
            : Stream.empty();
    return Optional.of(
        new Respelling(
            // `strptime` gives UTC.
            type == SimpleType.TIMESTAMP && hasOwnPattern() && !anyTime
                ? SimpleType.TIMESTAMP_NTZ
                : storedType(facts),
            Facts.has(facts, Facts.MISSING) ? Missing.MARKERS : List.of(),
            Stream.concat(Filler.of(facts), thousands).toList(),
            commas && Facts.has(facts, Facts.COMMA),
            formats));
  }

  /** Whether an engine reads this text rightly as it is. */
  public boolean isPlain(byte[] bytes, int from, int to) {
    if (type.isNumeric()) {
      int shape = Numbers.shape(bytes, from, to);
      return !Facts.has(shape, Numbers.COMMA | (notation == Notation.COMMA ? Numbers.POINT : 0))
          && holds(shape, bytes, from, to);
    }
    if (type.isDateOrTimestamp()) {
      if (pattern.isPresent()) {
        return !hasOwnPattern() && pattern.get().surelyFits(bytes, from, to);
      }
      long readings = IsoDates.readings(bytes, from, to);
      return fits(readings) && !Facts.has(readings, Facts.IRREGULAR | Filler.ANY);
    }
    return isPlainOther(bytes, from, to);
  }

  /**
   * Finds whether an engine can be given a file's values as they are.
   *
   * @param listsLikely whether commas separate its fields
   */
  public ValueCheck check(boolean listsLikely) {
    if (type.isNumeric()) {
      return new DeclaredNumbers(type, listsLikely);
    }
    if (pattern.isPresent()) {
      DateParser given = pattern.get();
      return (bytes, from, to, facts) ->
          facts | Facts.VALUE | (given.surelyFits(bytes, from, to) ? 0 : Facts.IRREGULAR);
    }
    if (type.isDateOrTimestamp()) {
      return (bytes, from, to, facts) -> {
        long readings = IsoDates.readings(bytes, from, to);
        boolean plain = fits(readings);
        return facts | Facts.VALUE | (readings & ~Facts.READINGS) | (plain ? 0 : Facts.IRREGULAR);
      };
    }
    return (bytes, from, to, facts) ->
        facts | Facts.VALUE | (isPlainOther(bytes, from, to) ? 0 : Facts.IRREGULAR);
  }

  private boolean fits(long readings) {
    return Facts.has(readings, type == SimpleType.DATE ? Facts.DATE : Facts.TIMESTAMP)
        && !(type == SimpleType.TIMESTAMP_NTZ && Facts.has(readings, Facts.OFFSET));
  }

  /** Whether the type holds a number of some shape, whichever its decimal mark is. */
  boolean holds(int shape, byte[] bytes, int from, int to) {
    if (type.isWhole()) {
      return (shape & Numbers.LONG) != 0
          && (type == SimpleType.LONG || isInRange(Numbers.wholeValue(bytes, from, to)));
    }
    if (shape == 0) {
      return false;
    }
    if (type instanceof DecimalType decimal) {
      return !Facts.has(shape, Numbers.EXPONENT) && hasRoom(decimal, bytes, from, to);
    }
    return (!Facts.has(shape, Numbers.EXPONENT) && to - from < DecimalType.MAX_PRECISION)
        || (type == SimpleType.DOUBLE && Facts.has(shape, Numbers.EXACT))
        || isFinite(
            new String(bytes, from, to - from, StandardCharsets.US_ASCII).replace(',', '.'));
  }

  private static boolean hasRoom(DecimalType decimal, byte[] bytes, int from, int to) {
    int first = from;
    while (first < to && (bytes[first] == '0' || bytes[first] == '-' || bytes[first] == '+')) {
      first++;
    }
    int point = Numbers.skipDigits(bytes, first, to);
    int end = to;
    while (end > point && bytes[end - 1] == '0') {
      end--;
    }
    return point - first <= decimal.precision() - decimal.scale()
        && end - point - 1 <= decimal.scale();
  }

  private boolean isFinite(String number) {
    return type == SimpleType.FLOAT
        ? Float.isFinite(Float.parseFloat(number))
        : Double.isFinite(Double.parseDouble(number));
  }

  private boolean isPlainOther(byte[] bytes, int from, int to) {
    if (type == SimpleType.BOOLEAN) {
      return AsciiWords.isBoolean(bytes, from, to);
    }
    if (type == SimpleType.TIME) {
      return IsoDates.endOfTime(bytes, from, to) == to;
    }
    return type == SimpleType.STRING
        || (type == SimpleType.BINARY && isBase64(Arrays.copyOfRange(bytes, from, to)));
  }

  private boolean isInRange(long value) {
    return switch ((SimpleType) type) {
      case BYTE -> value == (byte) value;
      case SHORT -> value == (short) value;
      case INTEGER -> value == (int) value;
      default -> true;
    };
  }

  private static boolean isBase64(byte[] text) {
    try {
      return Arrays.equals(Base64.getEncoder().encode(Base64.getDecoder().decode(text)), text);
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  /**
   * The plain spelling of a value, or null if the type cannot hold it exactly. A number or boolean
   * comes out as JSON spells it, unless it is not finite.
   */
  public @Nullable String plain(String written) {
    if (type == SimpleType.STRING) {
      return written;
    }
    String text = written.strip();
    if (type.isNumeric()) {
      return plainNumber(text);
    }
    if (type.isDateOrTimestamp()) {
      return moment(text).map(this::plainMoment).orElse(null);
    }
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (!isPlainOther(bytes, 0, bytes.length)) {
      return null;
    }
    return type == SimpleType.BOOLEAN ? text.toLowerCase(Locale.ROOT) : text;
  }

  private @Nullable String plainNumber(String text) {
    String number = notation.plain(text);
    if (number == null) {
      return !type.isFloating()
          ? null
          : switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> "NaN";
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            default -> null;
          };
    }
    int shape = Numbers.shape(number);
    if (type.isWhole()) {
      return Facts.has(shape, Numbers.LONG) && isInRange(Long.parseLong(number))
          ? Long.toString(Long.parseLong(number))
          : null;
    }
    BigDecimal value = new BigDecimal(number);
    if (type instanceof DecimalType decimal) {
      BigDecimal exact = value.stripTrailingZeros();
      boolean fits =
          exact.signum() == 0
              || (exact.scale() <= decimal.scale()
                  && exact.precision() - exact.scale() <= decimal.precision() - decimal.scale());
      return fits ? exact.toPlainString() : null;
    }
    if (Facts.has(shape, Numbers.EXPONENT) || text.length() >= DecimalType.MAX_PRECISION) {
      if (!isFinite(number)) {
        return null;
      }
    }
    return value.signum() == 0 && text.startsWith("-") ? "-0.0" : value.toString();
  }

  /** The date or timestamp that a text spells, in UTC, if the type holds it exactly. */
  public Optional<LocalDateTime> moment(String written) {
    byte[] bytes = written.strip().getBytes(StandardCharsets.UTF_8);
    LocalDateTime moment;
    TimeOfDay time = anyTime ? TimeOfDay.in(bytes, 0, bytes.length) : null;
    if (time != null) {
      LocalDateTime day = pattern.orElseThrow().parse(bytes, 0, time.dateEnd(), false);
      moment = day == null ? null : day.plus(time.sinceMidnight());
    } else if (pattern.isPresent()) {
      moment = pattern.get().parse(bytes, 0, bytes.length, type == SimpleType.TIMESTAMP);
    } else {
      moment = fits(IsoDates.readings(bytes, 0, bytes.length)) ? IsoDates.parse(bytes) : null;
    }
    return Optional.ofNullable(moment)
        .filter(read -> read.getYear() >= 1 && read.getYear() <= 9999);
  }

  private String plainMoment(LocalDateTime moment) {
    if (type == SimpleType.DATE) {
      return moment.toLocalDate().toString();
    }
    // A formatter takes several times as long.
    return moment + (moment.getSecond() == 0 && moment.getNano() == 0 ? ":00" : "");
  }

  /** What a value should have been, to follow "is not". */
  public String expected() {
    String name =
        type == SimpleType.BINARY
            ? "Base64 text"
            : (type == SimpleType.INTEGER || type instanceof ArrayType ? "an " : "a ") + type;
    return name
        + pattern
            .map(spelling -> " spelled " + spelling)
            .orElse(notation == Notation.COMMA ? " with a decimal comma" : "");
  }

  /** What to do about a value that is not {@link #expected}. */
  public String remedy(String value) {
    if (type.isDateOrTimestamp()) {
      return "give its spelling as `"
          + (type == SimpleType.DATE ? "dateFormat" : "timestampFormat")
          + "`, or declare the column as string";
    }
    if (type.isNumeric()
        && Stream.of(Notation.values()).anyMatch(other -> of(type, other).plain(value) != null)) {
      return "say which mark comes before a fraction, with `decimalSeparator: \""
          + (of(type, Notation.COMMA).plain(value) == null ? "." : ",")
          + "\"`";
    }
    return "declare a type that holds it, or set `nullValue` if it stands for no value";
  }
}
