package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.internal.parser.lex.Token.Kind;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.IntervalValue;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One interval literal: {@code INTERVAL 1 DAY 2 HOURS}, {@code INTERVAL '5' DAY} or {@code INTERVAL
 * '5 days'}.
 */
final class IntervalGrammar {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final Pattern AMOUNT = Pattern.compile("[-+]?\\d{1,30}(\\.\\d{1,30})?");
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private enum Unit {
    YEAR(12, 0),
    MONTH(1, 0),
    WEEK(0, 7 * MICROS_PER_DAY),
    DAY(0, MICROS_PER_DAY),
    HOUR(0, 3_600_000_000L),
    MINUTE(0, 60_000_000),
    SECOND(0, 1_000_000),
    MILLISECOND(0, 1000),
    MICROSECOND(0, 1);

    private final int months;
    private final long micros;

    Unit(int months, long micros) {
      this.months = months;
      this.micros = micros;
    }

    static Optional<Unit> named(String word) {
      return Arrays.stream(values())
          .filter(
              unit ->
                  word.equalsIgnoreCase(unit.name()) || word.equalsIgnoreCase(unit.name() + "s"))
          .findFirst();
    }
  }

  private static final List<Unit> RANGE_UNITS =
      List.of(Unit.YEAR, Unit.MONTH, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

  private final Tokens tokens;
  private final int start;
  private final Set<Unit> units = EnumSet.noneOf(Unit.class);
  private int months;
  private int days;
  private long micros;

  IntervalGrammar(Tokens tokens) {
    this.tokens = tokens;
    this.start = tokens.peek().start();
  }

  /** Whether a literal comes next, and not a column that is named "interval". */
  static boolean atInterval(Tokens tokens) {
    return tokens.at("INTERVAL") && (isAmount(tokens.peek(1)) || atPart(tokens, 1));
  }

  private static boolean atPart(Tokens tokens, int ahead) {
    int amount = tokens.peek(ahead).is("-") ? ahead + 1 : ahead;
    return isAmount(tokens.peek(amount)) && Unit.named(tokens.peek(amount + 1).key()).isPresent();
  }

  private static boolean isAmount(Token token) {
    return token.kind() == Kind.NUMBER || token.kind() == Kind.STRING;
  }

  Expr interval() {
    tokens.expect("INTERVAL");
    boolean quoted = tokens.peek().kind() == Kind.STRING;
    if (quoted && tokens.peek(2).is("TO") && atPart(tokens, 0)) {
      range();
    } else if (quoted && !atPart(tokens, 0)) {
      partsOfText(tokens.next().text());
    } else {
      do {
        part();
      } while (atPart(tokens, 0));
    }
    if (quoted) {
      tokens.extension("an interval in quotes", start);
    }
    if (!Collections.disjoint(units, EnumSet.of(Unit.WEEK, Unit.MILLISECOND, Unit.MICROSECOND))) {
      tokens.extension("an interval of weeks, milliseconds or microseconds", start);
    }
    return new Expr.Literal(
        new IntervalValue(months, days, micros), type(), tokens.spanFrom(start));
  }

  private void part() {
    boolean negative = tokens.accept("-");
    String amount = tokens.next().text().strip();
    Unit unit =
        Unit.named(tokens.peek().key()).orElseThrow(() -> tokens.expected("a unit such as `DAYS`"));
    tokens.next();
    // SQL's precision of the field, as in `INTERVAL '90' DAY (3)`, changes no value.
    if (tokens.at("(") && tokens.peek(1).kind() == Kind.NUMBER && tokens.peek(2).is(")")) {
      tokens.moveTo(tokens.position() + 3);
    }
    add(amount, negative, unit);
  }

  /** The form in which intervals are printed, as {@code '1-2' YEAR TO MONTH}. */
  private void range() {
    String text = tokens.next().text().strip();
    int first = RANGE_UNITS.indexOf(Unit.named(tokens.next().key()).orElseThrow());
    tokens.expect("TO");
    int last = Unit.named(tokens.peek().key()).map(RANGE_UNITS::indexOf).orElse(-1);
    if (first < 0
        || last <= first
        || (RANGE_UNITS.get(first).months > 0) != (RANGE_UNITS.get(last).months > 0)) {
      throw tokens.expected("a smaller unit of the same kind");
    }
    tokens.next();
    List<Unit> fields = RANGE_UNITS.subList(first, last + 1);
    Matcher parts =
        Pattern.compile(
                fields.stream()
                    .skip(1)
                    .map(IntervalGrammar::fieldPattern)
                    .collect(Collectors.joining("", "([-+]?)(\\d+)", "")))
            .matcher(text);
    if (!parts.matches()) {
      throw invalid("is not written like '1-11' YEAR TO MONTH or '1 23:59:59.5' DAY TO SECOND");
    }
    for (int i = 0; i < fields.size(); i++) {
      add(parts.group(i + 2), parts.group(1).equals("-"), fields.get(i));
    }
  }

  /** A field after the first, with what stands before it. */
  private static String fieldPattern(Unit unit) {
    return switch (unit) {
      case MONTH -> "-(0?\\d|1[01])";
      case HOUR -> " +([01]?\\d|2[0-3])";
      case MINUTE -> ":([0-5]?\\d)";
      default -> ":([0-5]?\\d(?:\\.\\d+)?)";
    };
  }

  private void partsOfText(String text) {
    String[] words = SPACES.split(text.strip(), -1);
    for (int i = 0; i < words.length; i += 2) {
      Unit unit =
          Unit.named(i + 1 < words.length ? words[i + 1] : "")
              .orElseThrow(() -> invalid("needs a unit such as DAYS after each number"));
      add(words[i], false, unit);
    }
  }

  private void add(String written, boolean negative, Unit unit) {
    if (!AMOUNT.matcher(written).matches()) {
      throw invalid("needs a plain number before each unit");
    }
    BigDecimal amount = negative ? new BigDecimal(written).negate() : new BigDecimal(written);
    BigDecimal time = amount.multiply(BigDecimal.valueOf(unit.micros));
    BigDecimal day = BigDecimal.valueOf(MICROS_PER_DAY);
    BigDecimal wholeDays =
        unit.micros >= MICROS_PER_DAY ? time.divideToIntegralValue(day) : BigDecimal.ZERO;
    try {
      months =
          Math.addExact(months, amount.multiply(BigDecimal.valueOf(unit.months)).intValueExact());
      days = Math.addExact(days, wholeDays.intValueExact());
      micros = Math.addExact(micros, time.subtract(wholeDays.multiply(day)).longValueExact());
      // A plan counts the days as microseconds too.
      Math.absExact(Math.addExact(Math.multiplyExact(days, MICROS_PER_DAY), micros));
    } catch (ArithmeticException inexact) {
      throw invalid("is too long, or no whole number of months or microseconds");
    }
    units.add(unit);
  }

  private SimpleType type() {
    boolean hasMonths = units.stream().anyMatch(unit -> unit.months > 0);
    boolean hasTime = units.stream().anyMatch(unit -> unit.micros > 0);
    if (hasMonths) {
      return hasTime ? SimpleType.MIXED_INTERVAL : SimpleType.MONTH_INTERVAL;
    }
    return micros == 0 && units.stream().allMatch(unit -> unit.micros >= MICROS_PER_DAY)
        ? SimpleType.DAY_INTERVAL
        : SimpleType.TIME_INTERVAL;
  }

  private TeckelException invalid(String reason) {
    return tokens.error(
        ErrorCode.INVALID_TEMPORAL_LITERAL,
        "has the literal " + tokens.quoteFrom(start) + ", which " + reason,
        tokens.spanFrom(start));
  }
}
