package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.withGroups;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.common.DateSlips;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A Java date pattern such as {@code yyyy-MM-dd}, in English and UTC, as primitives that read and
 * write it alike on every engine.
 */
public final class DatePattern {
  private static final List<String> MONTHS =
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
  private static final List<String> WEEKDAYS =
      List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
  private static final String LETTERS = "yuMLdDEQqHkhKamsSXxZzVOG";

  /** Letters of which any two may contradict each other. */
  private static final List<String> OVERLAPS =
      List.of("yu", "MLQqD", "dD", "HkhK", "Hka", "m", "s", "S", "E");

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

  private static final char LITERAL = '\'';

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

  private static Scalar write(Token token, Scalar moment) {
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

  private static String era(int width) {
    return width == 4 ? "Anno Domini" : "AD";
  }

  private static Scalar names(List<String> names, int width) {
    return array(STRING, names.stream().map(name -> text(spelled(name, width))).toList());
  }

  private static String spelled(String name, int width) {
    return width < 4 ? name.substring(0, 3) : name;
  }

  /** The string as a date or timestamp, or NULL if it does not follow the pattern. */
  public Scalar parse(Scalar string, DataType type) {
    return let(string, s -> Idiom.READ_MOMENT.of(parsed(s, type), s, text(pattern)));
  }

  private Scalar parsed(Scalar string, DataType type) {
    List<Token> fields =
        tokens.stream().filter(token -> LETTERS.indexOf(token.letter()) >= 0).toList();
    String regex =
        tokens.stream().map(DatePattern::regex).collect(Collectors.joining("", "(?i)^(", ")$"));

    if (!fields.isEmpty() && tokens.stream().allMatch(DatePattern::hasFixedWidth)) {
      return when(matches(string, regex), moment(fields, byPlace(string), type));
    }
    return withGroups(
        string,
        regex,
        fields.size() + 1,
        groups ->
            when(
                less(whole(0), length(groups.get(0))),
                moment(fields, groups.subList(1, groups.size()), type)));
  }

  private static boolean hasFixedWidth(Token token) {
    return token.isLiteral() || token.letters().matches("yy|yyyy|uuuu|MM|MMM|dd|HH|hh|mm|ss");
  }

  /** The text of each field. Cutting it out takes a fraction of the time of capturing it. */
  private List<Scalar> byPlace(Scalar string) {
    List<Scalar> parts = new ArrayList<>();
    long place = 1;
    for (Token token : tokens) {
      if (!token.isLiteral()) {
        parts.add(substring(string, whole(place), whole(token.width())));
      }
      place += token.isLiteral() ? token.text().codePoints().count() : token.width();
    }
    return parts;
  }

  private static Scalar moment(List<Token> fields, List<Scalar> parts, DataType type) {
    // Of several optional sections with one letter, the one that is there counts.
    Map<Character, Scalar> found = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      found.merge(fields.get(i).letter(), read(fields.get(i), parts.get(i)), Scalars::coalesce);
    }
    Scalar local = agreeing(plus(Times.micros(date(found)), clock(found)), fields, parts);
    Optional<Scalar> zone = first(found, "XxZzVO");
    Scalar micros =
        zone.isEmpty() || type == TIMESTAMP_NTZ
            ? local
            : Zones.toUtc(local, coalesce(zone.get(), text("Z")));
    Scalar moment = Times.fromMicros(micros, type == DATE ? TIMESTAMP : type);
    return type == DATE ? Times.date(moment) : moment;
  }

  /** The local time, or NULL if fields that tell the same thing do not all fit it. */
  private static Scalar agreeing(Scalar local, List<Token> fields, List<Scalar> parts) {
    List<Integer> repeated =
        IntStream.range(0, fields.size()).filter(i -> isRepeated(i, fields)).boxed().toList();
    if (repeated.isEmpty()) {
      return local;
    }
    return let(
        Times.fromMicros(local, TIMESTAMP),
        moment -> {
          List<Scalar> fits = new ArrayList<>();
          for (int i : repeated) {
            Token field = fields.get(i);
            // A quarter is read in only one spelling.
            Token plain = "Qq".indexOf(field.letter()) < 0 ? field : new Token('Q', 1, "");
            fits.add(
                coalesce(
                    equal(read(field, parts.get(i)), read(plain, write(plain, moment))), TRUE));
          }
          return when(and(fits), Times.micros(moment));
        });
  }

  private static boolean isRepeated(int index, List<Token> fields) {
    return OVERLAPS.stream()
        .filter(letters -> letters.indexOf(fields.get(index).letter()) >= 0)
        .anyMatch(
            letters ->
                fields.stream().filter(field -> letters.indexOf(field.letter()) >= 0).count() > 1);
  }

  private static String regex(Token token) {
    int width = token.width();
    String digits = width == 1 ? "[0-9]{1,2}" : "[0-9]{" + width + "}";
    return switch (token.letter()) {
      case LITERAL -> Regexes.quote(token.text());
      case '[' -> "(?:";
      case ']' -> ")?";
      case 'y', 'u' -> width == 1 || width == 3 ? "([0-9]{" + width + ",6})" : "(" + digits + ")";
      case 'M', 'L' -> "(" + (width < 3 ? digits : alternatives(MONTHS, width)) + ")";
      case 'E' -> "(" + alternatives(WEEKDAYS, width) + ")";
      case 'D' -> "([0-9]{" + Math.min(width, 3) + ",3})";
      case 'a' -> "(AM|PM)";
      case 'G' -> "(" + era(width) + ")";
      case 'Q', 'q' -> "(Q?0?[1-4])";
      case 'S' -> "([0-9]{1," + width + "})";
      case 'X', 'x', 'Z' -> "(Z|[+-][0-9]{2}(?::?[0-9]{2})?)";
      case 'z', 'V', 'O' -> "([A-Za-z+-][A-Za-z0-9_/:+-]*)";
      default -> "(" + digits + ")";
    };
  }

  private static String alternatives(List<String> names, int width) {
    return names.stream().map(name -> spelled(name, width)).collect(Collectors.joining("|"));
  }

  /**
   * A number for most fields and a name for a zone, or NULL in an optional section that is absent.
   */
  private static Scalar read(Token token, Scalar group) {
    Scalar digits = op(Op.PARSE, LONG, group);
    Function<List<String>, Scalar> named =
        names ->
            Sequences.indexOf(
                array(
                    STRING,
                    names.stream()
                        .map(
                            name ->
                                text(
                                    name.toLowerCase(Locale.ROOT)
                                        .substring(0, Math.min(3, name.length()))))
                        .toList()),
                op(Op.LOWER, STRING, substring(group, whole(1), whole(3))));
    return switch (token.letter()) {
      case 'y', 'u' -> token.width() == 2 ? plus(digits, 2000) : digits;
      case 'M', 'L' -> token.width() < 3 ? digits : named.apply(MONTHS);
      case 'E' -> named.apply(WEEKDAYS);
      case 'a' -> named.apply(List.of("AM", "PM"));
      case 'Q', 'q' -> op(Op.PARSE, LONG, substring(group, length(group), whole(1)));
      case 'S' -> when(less(whole(0), length(group)), Readers.fraction(group));
      case 'X', 'x', 'Z', 'z', 'V', 'O' ->
          when(less(whole(0), length(group)), ifElse(equal(group, text("z")), text("Z"), group));
      default -> digits;
    };
  }

  private static Optional<Scalar> first(Map<Character, Scalar> found, String letters) {
    return letters
        .chars()
        .mapToObj(letter -> found.get((char) letter))
        .filter(Objects::nonNull)
        .reduce(Scalars::coalesce);
  }

  private static Scalar valueOr(Map<Character, Scalar> found, String letters, long otherwise) {
    return first(found, letters)
        .map(value -> coalesce(value, whole(otherwise)))
        .orElse(whole(otherwise));
  }

  private static Scalar date(Map<Character, Scalar> found) {
    Scalar year = valueOr(found, "yu", 1970);
    Scalar month =
        first(found, "Qq")
            .map(quarter -> coalesce(plus(times(quarter, 3), -2), whole(1)))
            .orElse(whole(1));
    Scalar byMonth =
        op(
            Op.MAKE_DATE,
            DATE,
            year,
            first(found, "ML").map(given -> coalesce(given, month)).orElse(month),
            valueOr(found, "d", 1));
    Scalar date =
        preferring(
            first(found, "D"),
            day ->
                let(
                    Times.fromDays(
                        plus(
                            Times.days(op(Op.MAKE_DATE, DATE, year, whole(1), whole(1))),
                            plus(day, -1))),
                    d -> when(equal(Times.part(Op.YEAR, d), year), d)),
            byMonth);
    return first(found, "E")
        .map(
            weekday ->
                let(date, d -> when(coalesce(equal(plus(Times.weekday(d), 1), weekday), TRUE), d)))
        .orElse(date);
  }

  /** What a field gives where it is there, and otherwise another value. */
  private static Scalar preferring(
      Optional<Scalar> field, UnaryOperator<Scalar> meaning, Scalar otherwise) {
    return field
        .map(
            given -> let(given, value -> ifElse(isNotNull(value), meaning.apply(value), otherwise)))
        .orElse(otherwise);
  }

  private static Scalar clock(Map<Character, Scalar> found) {
    Scalar noon = times(plus(valueOr(found, "a", 1), -1), 12);
    Scalar hour =
        preferring(first(found, "K"), h -> when(within(h, 0, 11), plus(h, noon)), whole(0));
    hour =
        preferring(
            first(found, "h"), h -> when(within(h, 1, 12), plus(remainder(h, 12), noon)), hour);
    hour = preferring(first(found, "k"), h -> when(within(h, 1, 24), remainder(h, 24)), hour);
    hour =
        first(found, "khK").isEmpty()
            ? valueOr(found, "H", 0)
            : preferring(first(found, "H"), h -> h, hour);
    return Times.clock(
        hour,
        valueOr(found, "m", 0),
        plus(times(valueOr(found, "s", 0), Times.SECOND), valueOr(found, "S", 0)));
  }
}
