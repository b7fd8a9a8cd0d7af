package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.common.DateSlips;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Java date pattern such as {@code yyyy-MM-dd}, in English and UTC, as primitives that read and
 * write it alike on every engine.
 */
public final class DatePattern {
  static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");
  static final List<String> WEEKDAYS =
      List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
  static final String LETTERS = "yuMLdDEQqHkhKamsSXxZzVOG";

  private static final Pattern TOKEN =
      Pattern.compile("(?s)([A-Za-z])\\1*|''|'((?:[^']|'')+)'|[^A-Za-z']");

  /** A run of one letter, or with the letter {@link #LITERAL}, text that stands for itself. */
  public record Token(char letter, int width, String text) {
    public boolean isLiteral() {
      return letter == LITERAL;
    }

    public String letters() {
      return String.valueOf(letter).repeat(width);
    }
  }

  static final char LITERAL = '\'';

  private final String pattern;
  private final List<Token> tokens;

  public DatePattern(String pattern, Origin at) {
    this.pattern = pattern;
    this.tokens = tokens(pattern, reason -> refused(pattern, reason, at));
    DateSlips.in(pattern)
        .ifPresent(
            slip -> {
              throw refused(pattern, slip, at);
            });
  }

  /** The tokens of a pattern that is known to be valid. */
  public static List<Token> tokens(String pattern) {
    return tokens(pattern, IllegalArgumentException::new);
  }

  private static List<Token> tokens(String pattern, Function<String, RuntimeException> refusal) {
    List<Token> tokens = new ArrayList<>();
    Matcher token = TOKEN.matcher(pattern);
    int open = 0;
    for (int from = 0; from < pattern.length(); from = token.end()) {
      if (!token.region(from, pattern.length()).lookingAt()) {
        throw refusal.apply("a quote is not closed");
      }
      String text = token.group();
      char first = text.charAt(0);
      open += first == '[' ? 1 : first == ']' ? -1 : 0;
      if (open < 0) {
        throw refusal.apply("`]` closes nothing");
      }
      if (token.group(1) != null && (LETTERS.indexOf(first) < 0 || text.length() > 9)) {
        throw refusal.apply("`" + text + "` is not supported");
      }
      boolean special = token.group(1) != null || first == '[' || first == ']';
      tokens.add(
          special
              ? new Token(first, text.length(), "")
              : new Token(
                  LITERAL, 0, (token.group(2) == null ? text : token.group(2)).replace("''", "'")));
    }
    tokens.addAll(Collections.nCopies(open, new Token(']', 1, "")));
    return tokens;
  }

  /**
   * The patterns that {@code dateformat} and {@code timestampformat} give, by the type that each
   * reads.
   */
  public static Map<DataType, DatePattern> ofOptions(Map<String, String> options, Origin at) {
    Map<DataType, DatePattern> patterns = new HashMap<>();
    for (DataType type : List.of(DATE, TIMESTAMP, TIMESTAMP_NTZ)) {
      String pattern = options.get(type == DATE ? "dateformat" : "timestampformat");
      if (pattern != null) {
        patterns.put(type, new DatePattern(pattern, at));
      }
    }
    return patterns;
  }

  private static TeckelException refused(String pattern, String reason, Origin at) {
    return Problems.mistyped(
        at,
        "has the date pattern `" + pattern + "`, in which " + reason,
        "patterns are Java's, as in `yyyy-MM-dd HH:mm:ss`; other letters go in single quotes");
  }

  /** Whether it reads the name of a zone. */
  public boolean namesZone() {
    return tokens.stream().anyMatch(token -> token.letter() == 'z' || token.letter() == 'V');
  }

  public Scalar format(Scalar moment) {
    return let(moment, m -> Idiom.WRITE_MOMENT.of(written(m), m, text(pattern)));
  }

  private Scalar written(Scalar moment) {
    return when(
        isNotNull(moment),
        op(
            Op.CONCAT,
            STRING,
            Stream.concat(Stream.of(text("")), tokens.stream().map(token -> write(token, moment)))
                .toList()));
  }

  static Scalar write(Token token, Scalar moment) {
    int width = token.width();
    Scalar hour = Times.onClock(moment, Times.HOUR);
    return switch (token.letter()) {
      case 'y', 'u' ->
          width == 2
              ? Texts.digits(remainder(abs(Times.part(Op.YEAR, moment)), 100), width)
              : let(
                  Times.part(Op.YEAR, moment),
                  year ->
                      ifElse(
                          less(year, whole((long) Math.pow(10, width - 1))),
                          concat(
                              ifElse(less(year, whole(0)), text("-"), text("")),
                              Texts.padded(abs(year), width)),
                          Texts.of(year)));
      case 'M', 'L' ->
          width < 3
              ? Texts.digits(Times.part(Op.MONTH, moment), width)
              : element(names(MONTHS, width), Times.part(Op.MONTH, moment));
      case 'd' -> Texts.digits(Times.part(Op.DAY, moment), width);
      case 'D' -> Texts.padded(Times.part(Op.DAY_OF_YEAR, moment), width);
      case 'E' -> element(names(WEEKDAYS, width), plus(Times.weekday(moment), 1));
      case 'Q', 'q' ->
          width < 3
              ? Texts.digits(Times.quarter(moment), width)
              : element(
                  names(
                      width == 3
                          ? List.of("Q1", "Q2", "Q3", "Q4")
                          : List.of("1st quarter", "2nd quarter", "3rd quarter", "4th quarter"),
                      4),
                  Times.quarter(moment));
      case 'H' -> Texts.digits(hour, width);
      case 'k' -> Texts.digits(plus(remainder(plus(hour, 23), 24), 1), width);
      case 'h' -> Texts.digits(plus(remainder(plus(hour, 11), 12), 1), width);
      case 'K' -> Texts.digits(remainder(hour, 12), width);
      case 'a' -> ifElse(less(hour, whole(12)), text("AM"), text("PM"));
      case 'm' -> Texts.digits(Times.onClock(moment, Times.MINUTE), width);
      case 's' -> Texts.digits(Times.onClock(moment, Times.SECOND), width);
      case 'S' ->
          substring(
              concat(Texts.digits(floorMod(Times.micros(moment), Times.SECOND), 6), text("000")),
              whole(1),
              whole(width));
      case 'X' -> text("Z");
      case 'x' -> text(width == 1 ? "+00" : width % 2 == 0 ? "+0000" : "+00:00");
      case 'Z' -> text(width < 4 ? "+0000" : width == 4 ? "GMT" : "Z");
      case 'z', 'V' -> text("UTC");
      case 'O' -> text("GMT");
      case 'G' -> text(era(width));
      default -> text(token.text());
    };
  }

  static String era(int width) {
    return width == 4 ? "Anno Domini" : "AD";
  }

  private static Scalar names(List<String> names, int width) {
    return array(STRING, names.stream().map(name -> text(spelled(name, width))).toList());
  }

  static String spelled(String name, int width) {
    return width < 4 ? name.substring(0, 3) : name;
  }

  /** The string as a date or timestamp, or NULL if it does not follow the pattern. */
  public Scalar parse(Scalar string, DataType type) {
    return let(
        string,
        s -> Idiom.READ_MOMENT.of(new PatternParse(tokens).parsed(s, type), s, text(pattern)));
  }
}
