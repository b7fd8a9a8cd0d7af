package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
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
import static dev.teckel.internal.plan.value.DatePattern.LETTERS;
import static dev.teckel.internal.plan.value.DatePattern.LITERAL;
import static dev.teckel.internal.plan.value.DatePattern.MONTHS;
import static dev.teckel.internal.plan.value.DatePattern.WEEKDAYS;
import static dev.teckel.internal.plan.value.DatePattern.era;
import static dev.teckel.internal.plan.value.DatePattern.spelled;
import static dev.teckel.internal.plan.value.DatePattern.write;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.DatePattern.Token;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The primitives that read a string by the tokens of a {@link DatePattern}. */
record PatternParse(List<Token> tokens) {
  /** Letters of which any two may contradict each other. */
  private static final List<String> OVERLAPS =
      List.of("yu", "MLQqD", "dD", "HkhK", "Hka", "m", "s", "S", "E");

  Scalar parsed(Scalar string, DataType type) {
    List<Token> fields =
        tokens.stream().filter(token -> LETTERS.indexOf(token.letter()) >= 0).toList();
    String regex =
        tokens.stream().map(PatternParse::regex).collect(Collectors.joining("", "(?i)^(", ")$"));

    if (!fields.isEmpty() && tokens.stream().allMatch(PatternParse::hasFixedWidth)) {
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
