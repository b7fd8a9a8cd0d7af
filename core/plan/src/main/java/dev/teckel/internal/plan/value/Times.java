package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.quotient;
import static dev.teckel.internal.plan.scalar.Scalars.remainder;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.DataType;
import java.util.List;

/** Dates and timestamps as counts from 1970, in UTC. */
public final class Times {
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /** 1 January 1970 was a Thursday, and this Monday lies before every date. */
  private static final long DAYS_AFTER_MONDAY = 3 + (7L << 29);

  private Times() {}

  public static Scalar micros(Scalar moment) {
    if (moment instanceof Scalar.Call call && call.op() == Op.FROM_MICROS) {
      return call.arguments().get(0);
    }
    return op(Op.TO_MICROS, LONG, moment);
  }

  public static Scalar fromMicros(Scalar micros, DataType type) {
    return op(Op.FROM_MICROS, type, micros);
  }

  public static Scalar days(Scalar moment) {
    return moment.type() == DATE ? op(Op.TO_DAYS, LONG, moment) : floorDiv(micros(moment), DAY);
  }

  public static Scalar fromDays(Scalar days) {
    return op(Op.FROM_DAYS, DATE, days);
  }

  public static Scalar date(Scalar moment) {
    if (moment.type() == DATE) {
      return moment;
    }
    if (micros(moment) instanceof Scalar.Call call
        && call.op() == Op.TO_MICROS
        && call.arguments().get(0).type() == DATE) {
      return call.arguments().get(0);
    }
    return fromDays(days(moment));
  }

  public static Scalar timeOfDay(Scalar moment) {
    return floorMod(micros(moment), DAY);
  }

  /** One of {@link Op#YEAR} and its like. */
  public static Scalar part(Op op, Scalar moment) {
    return op(op, LONG, date(moment));
  }

  public static Scalar quarter(Scalar moment) {
    return quotient(plus(part(Op.MONTH, moment), 2), 3);
  }

  /** 0 for Monday to 6 for Sunday. */
  public static Scalar weekday(Scalar moment) {
    return weekday(moment, 0);
  }

  /** From 0 to 6, in weeks that start so many days before Monday. */
  public static Scalar weekday(Scalar moment, int earlier) {
    return remainder(plus(days(moment), DAYS_AFTER_MONDAY + earlier), 7);
  }

  /** The hours, minutes or seconds on the clock. */
  public static Scalar onClock(Scalar moment, long unit) {
    return remainder(quotient(timeOfDay(moment), unit), unit == HOUR ? 24 : 60);
  }

  /** Microseconds from midnight, or NULL if a part is out of range. */
  public static Scalar clock(Scalar hours, Scalar minutes, Scalar micros) {
    return letAll(
        List.of(hours, minutes, micros),
        parts ->
            when(
                and(
                    within(parts.get(0), 0, 23),
                    within(parts.get(1), 0, 59),
                    within(parts.get(2), 0, MINUTE - 1)),
                plus(plus(times(parts.get(0), HOUR), times(parts.get(1), MINUTE)), parts.get(2))));
  }

  public static Scalar addMonths(Scalar moment, Scalar months) {
    if (moment.type() == DATE) {
      return op(Op.ADD_MONTHS, DATE, moment, months);
    }
    return let(
        moment, m -> fromMicros(plus(micros(addMonths(date(m), months)), timeOfDay(m)), m.type()));
  }

  public static Scalar firstOfMonth(Scalar moment) {
    return let(date(moment), d -> fromDays(plus(minus(days(d), part(Op.DAY, d)), 1)));
  }

  public static Scalar lastOfMonth(Scalar moment) {
    return fromDays(plus(days(addMonths(firstOfMonth(moment), whole(1))), -1));
  }

  /** Months from the start of year 0. */
  public static Scalar monthNumber(Scalar moment) {
    return let(date(moment), d -> plus(times(part(Op.YEAR, d), 12), plus(part(Op.MONTH, d), -1)));
  }

  public static Scalar fromMonthNumber(Scalar months) {
    return let(
        months, m -> op(Op.MAKE_DATE, DATE, floorDiv(m, 12), plus(floorMod(m, 12), 1), whole(1)));
  }
}
