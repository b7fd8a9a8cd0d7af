package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.least;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Times;

/** The proleptic Gregorian calendar in whole numbers, with years that start in March. */
final class Calendar {
  private static final long DAYS_IN_ERA = 146_097;
  private static final long DAYS_BEFORE_1970 = 719_468;
  private static final long LAST_YEAR = 5_800_000;

  /** Added to a year, so that no division is of a negative number. */
  private static final long ERAS = 15_000;

  private Calendar() {}

  /** NULL where there is no such day. */
  static Scalar date(Scalar year, Scalar month, Scalar day) {
    return when(
        and(
            within(year, -LAST_YEAR, LAST_YEAR),
            within(month, 1, 12),
            atMost(whole(1), day),
            atMost(day, daysIn(year, month))),
        Times.fromDays(days(year, month, day)));
  }

  static Scalar addMonths(Scalar date, Scalar months) {
    return let(
        plus(Times.monthNumber(date), resize(months, LONG)),
        number ->
            let(
                floorDiv(number, 12),
                plus(floorMod(number, 12), 1),
                (year, month) ->
                    when(
                        within(year, -LAST_YEAR, LAST_YEAR),
                        Times.fromDays(
                            days(
                                year,
                                month,
                                least(Times.part(Op.DAY, date), daysIn(year, month)))))));
  }

  private static Scalar daysIn(Scalar year, Scalar month) {
    Scalar leap = and(isMultiple(year, 4), or(not(isMultiple(year, 100)), isMultiple(year, 400)));
    return ifElse(
        equal(month, whole(2)),
        ifElse(leap, whole(29), whole(28)),
        ifElse(
            op(Op.IN, BOOLEAN, month, whole(4), whole(6), whole(9), whole(11)),
            whole(30),
            whole(31)));
  }

  private static Scalar isMultiple(Scalar year, long of) {
    return equal(remainder(year, of), whole(0));
  }

  private static Scalar days(Scalar year, Scalar month, Scalar day) {
    Scalar beforeMonth = quotient(plus(times(remainder(plus(month, 9), 12), 153), 2), 5);
    Scalar beforeYear =
        let(
            plus(year, ifElse(atMost(month, whole(2)), whole(400 * ERAS - 1), whole(400 * ERAS))),
            y ->
                plus(
                    times(y, 365),
                    plus(minus(quotient(y, 4), quotient(y, 100)), quotient(y, 400))));
    return plus(
        beforeYear, plus(day, plus(beforeMonth, -1 - DAYS_BEFORE_1970 - ERAS * DAYS_IN_ERA)));
  }
}
