package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.concat;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;
import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * For an engine without a {@code strptime} of our kind: cuts the fields out of text in which each
 * has a fixed place, and has the engine read them in ISO's order.
 */
public final class DatesByPlace {
  public static final PlanRule RULE = PlanRule.ofCalls("dates-by-place", DatesByPlace::rewrite);

  private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
  private static final String MONTH_NUMBERS = "01 02 03 04 05 06 07 08 09 10 11 12";

  private static final Map<String, String> SHAPES =
      Map.of(
          "yyyy", "[1-9][0-9]{3}",
          "MM", "[0-9]{2}",
          "MMM", "(?:" + String.join("|", MONTHS.split("(?=[A-Z])")) + ")",
          "dd", "[0-9]{2}",
          "HH", "(?:[01][0-9]|2[0-3])",
          "mm", "[0-5][0-9]",
          "ss", "[0-5][0-9]");

  private DatesByPlace() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (!Idiom.READ_MOMENT.is(call)) {
      return call;
    }
    Scalar string = Idiom.operand(call, 0);
    String pattern = ScalarFacts.textConstant(Idiom.operand(call, 1)).orElseThrow();
    StringBuilder shape = new StringBuilder("^");
    Map<Character, Scalar> fields = new HashMap<>();
    Optional<Scalar> offset = Optional.empty();
    long place = 1;
    for (DatePattern.Token token : DatePattern.tokens(pattern)) {
      String letters = token.letters();
      if (offset.isPresent() || fields.containsKey(token.letter())) {
        return call;
      } else if (token.isLiteral()) {
        shape.append(Regexes.quote(token.text()));
        place += token.text().codePoints().count();
      } else if (SHAPES.containsKey(letters)) {
        shape.append(SHAPES.get(letters));
        Scalar field = cut(string, place, token.width());
        fields.put(token.letter(), letters.equals("MMM") ? monthNumber(field) : field);
        place += token.width();
      } else if (letters.matches("Z{1,3}|XXX?|xxx?") && call.type() == TIMESTAMP) {
        String colon = letters.equalsIgnoreCase("xxx") ? ":" : "";
        shape.append("(?:Z|[+-](?:0[0-9]|1[0-7])" + colon + "[0-5][0-9])");
        offset = Optional.of(offset(string, place, colon.length()));
      } else {
        return call;
      }
    }
    if (!fields.keySet().containsAll(List.of('y', 'M', 'd'))) {
      return call;
    }
    DataType type = call.type() == DATE ? DATE : TIMESTAMP_NTZ;
    String layout = type == DATE ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss";
    Scalar local = op(Op.PARSE, type, pattern.equals(layout) ? string : written(layout, fields));
    Scalar quick =
        call.type() == TIMESTAMP
            ? Times.fromMicros(minus(Times.micros(local), offset.orElse(whole(0))), TIMESTAMP)
            : local;
    return ifElse(not(matches(string, shape + "$")), Idiom.plain(call), quick);
  }

  private static Scalar cut(Scalar string, long place, int width) {
    return substring(string, whole(place), whole(width));
  }

  private static Scalar monthNumber(Scalar name) {
    return substring(text(MONTH_NUMBERS), op(Op.POSITION, LONG, text(MONTHS), name), whole(2));
  }

  private static Scalar written(String layout, Map<Character, Scalar> fields) {
    return concat(
        DatePattern.tokens(layout).stream()
            .map(
                token ->
                    token.isLiteral()
                        ? text(token.text())
                        : fields.getOrDefault(token.letter(), text("00")))
            .toArray(Scalar[]::new));
  }

  /** In microseconds. After a {@code Z} there are no digits. */
  private static Scalar offset(Scalar string, long place, int colon) {
    Scalar minutes = plus(times(number(string, place + 1), 60), number(string, place + 3 + colon));
    Scalar unit =
        ifElse(equal(cut(string, place, 1), text("-")), whole(-Times.MINUTE), whole(Times.MINUTE));
    return coalesce(times(minutes, unit), whole(0));
  }

  private static Scalar number(Scalar string, long place) {
    return resize(op(Op.PARSE, INTEGER, cut(string, place, 2)), LONG);
  }
}
