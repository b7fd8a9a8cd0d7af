package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Times;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads and writes dates with the engine's functions, where text and year are of the usual kind.
 */
final class BuiltinDates {
  static final PlanRule RULE = PlanRule.ofCalls("builtin-dates", BuiltinDates::rewrite);

  private static final long FIRST_DAY = LocalDate.of(1000, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private static final long SHORTEST_MONTH = 28;

  private BuiltinDates() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (Idiom.READ_MOMENT.is(call)) {
      return TimeFormats.reading(pattern(call), call.type())
          .map(way -> read(call, way))
          .orElse(call);
    }
    if (Idiom.WRITE_MOMENT.is(call)) {
      return TimeFormats.writing(pattern(call))
          .map(
              format ->
                  inUsualYears(
                      call, Builtin.STRFTIME.of(STRING, Idiom.operand(call, 0), text(format))))
          .orElse(call);
    }
    if (Idiom.TIMESTAMP_TEXT.is(call)) {
      return inUsualYears(call, Builtin.TIMESTAMP_TEXT.of(STRING, Idiom.operand(call, 0)));
    }
    if (call.op() == Op.MAKE_DATE) {
      return ofExistingDay(call);
    }
    return Idiom.LAST_DAY.is(call)
        ? inUsualYears(call, Builtin.LAST_DAY.of(DATE, Idiom.operand(call, 0)))
        : call;
  }

  /** The engine throws and catches an exception for each day that its month lacks. */
  private static Scalar ofExistingDay(Scalar.Call call) {
    Scalar month = call.arguments().get(1);
    Scalar day = call.arguments().get(2);
    if (ScalarFacts.wholeConstant(day).orElse(Long.MAX_VALUE) <= SHORTEST_MONTH
        || !Stream.of(month, day)
            .allMatch(part -> part.children().stream().allMatch(Symbol.class::isInstance))) {
      return call;
    }
    List<Scalar> lengths = Stream.of(Month.values()).map(each -> whole(each.maxLength())).toList();
    Scalar last = element(array(LONG, lengths), resize(month, LONG));
    return when(
        and(within(month, 1, lengths.size()), within(day, 1, 31), atMost(resize(day, LONG), last)),
        call);
  }

  private static List<DatePattern.Token> pattern(Scalar.Call call) {
    return DatePattern.tokens(ScalarFacts.textConstant(Idiom.operand(call, 1)).orElseThrow());
  }

  /** A NULL takes the quick way, since the other has a cost for each batch that enters it. */
  private static Scalar read(Scalar.Call call, TimeFormats.Reading way) {
    Scalar string = Idiom.operand(call, 0);
    Scalar format = text(way.format());
    Scalar spelled =
        way.format().endsWith("%z")
            ? ifElse(
                op(Op.ENDS_WITH, BOOLEAN, string, text("Z")), replace(string, "Z", "+00"), string)
            : string;
    return ifElse(
        not(matches(string, way.shape())),
        Idiom.plain(call),
        Builtin.STRPTIME.of(call.type(), spelled, format));
  }

  private static Scalar inUsualYears(Scalar.Call call, Scalar quick) {
    Scalar moment = Idiom.operand(call, 0);
    Scalar usual =
        moment.type() == DATE
            ? within(Times.days(moment), FIRST_DAY, LAST_DAY)
            : within(Times.micros(moment), FIRST_DAY * Times.DAY, LAST_DAY * Times.DAY);
    return ifElse(not(usual), Idiom.plain(call), quick);
  }
}
