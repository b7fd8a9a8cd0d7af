package dev.teckel.internal.plan.value;

import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.minus;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.oneOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.withGroups;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.common.ZoneNames;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Moves between UTC and the clock of a zone, in microseconds. An unknown or ambiguous zone gives
 * NULL.
 */
public final class Zones {
  private Zones() {}

  public static Scalar toLocal(Scalar instant, Scalar zone) {
    return let(instant, certain(zone), (i, z) -> plus(i, coalesce(fixedOffset(z), offset(i, z))));
  }

  /**
   * As in Java and Spark, a clock time that occurs twice or not at all takes the offset from before
   * the change.
   */
  public static Scalar toUtc(Scalar local, Scalar zone) {
    return let(
        local,
        certain(zone),
        (l, z) ->
            minus(
                l,
                coalesce(
                    fixedOffset(z),
                    let(
                        offset(plus(l, -Times.DAY), z),
                        offset(plus(l, Times.DAY), z),
                        (before, after) ->
                            ifElse(
                                or(
                                    equal(before, after),
                                    equal(offset(minus(l, before), z), before)),
                                before,
                                ifElse(
                                    equal(offset(minus(l, after), z), after), after, before))))));
  }

  /** A constant is checked by the caller. */
  private static Scalar certain(Scalar zone) {
    return zone instanceof Scalar.Constant
        ? zone
        : let(zone, z -> when(not(oneOf(z, ZoneNames.AMBIGUOUS.toArray(String[]::new))), z));
  }

  private static Scalar offset(Scalar instant, Scalar zone) {
    return op(Op.ZONE_OFFSET, LONG, instant, zone);
  }

  /** The offset of a zone that is written as one, such as {@code +02:00}. */
  static Scalar fixedOffset(Scalar zone) {
    Optional<String> name = ScalarFacts.textConstant(zone);
    if (name.isPresent()) {
      return parse(name.get())
          .filter(id -> id.getRules().isFixedOffset())
          .map(id -> whole(id.getRules().getOffset(Instant.EPOCH).getTotalSeconds() * Times.SECOND))
          .orElse(nullOf(LONG));
    }
    Scalar written =
        withGroups(
            zone,
            "^(?:UTC|GMT)?([+-])([0-9]{1,2}?):?([0-5][0-9])?$",
            3,
            parts ->
                let(
                    op(Op.PARSE, LONG, parts.get(1)),
                    hours ->
                        when(
                            within(hours, 0, 18),
                            times(
                                plus(
                                    times(hours, Times.HOUR),
                                    times(Readers.digitsOr(parts.get(2), 0), Times.MINUTE)),
                                ifElse(equal(parts.get(0), text("-")), whole(-1), whole(1))))));
    return ifElse(oneOf(zone, "Z", "UTC", "GMT"), whole(0), written);
  }

  public static Optional<ZoneId> parse(String name) {
    try {
      return Optional.of(ZoneId.of(name, ZoneId.SHORT_IDS));
    } catch (DateTimeException unknown) {
      return Optional.empty();
    }
  }
}
