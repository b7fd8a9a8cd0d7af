package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.internal.plan.value.Zones;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.stream.Stream;

/** A zone's offset, by a search of its changes for the usual years, and by Java for the others. */
final class ZoneOffsets {
  private static final Instant FIRST = Instant.parse("2005-01-01T00:00:00Z");
  private static final Instant END = Instant.parse("2037-01-01T00:00:00Z");

  private ZoneOffsets() {}

  static Scalar of(Scalar micros, Scalar zone) {
    Scalar inJava = op(Op.PARSE, LONG, HostFunction.ZONE_OFFSET.of(Texts.of(micros), zone));
    return ScalarFacts.textConstant(zone)
        .flatMap(Zones::parse)
        .map(ZoneId::getRules)
        .map(
            rules ->
                ifElse(
                    within(micros, micros(FIRST), micros(END) - 1),
                    search(micros, rules.getOffset(FIRST), changes(rules)),
                    inJava))
        .orElse(inJava);
  }

  private static List<ZoneOffsetTransition> changes(ZoneRules rules) {
    return Stream.iterate(
            rules.nextTransition(FIRST),
            change -> change != null && change.getInstant().isBefore(END),
            change -> rules.nextTransition(change.getInstant()))
        .toList();
  }

  private static Scalar search(
      Scalar micros, ZoneOffset before, List<ZoneOffsetTransition> changes) {
    if (changes.isEmpty()) {
      return whole(before.getTotalSeconds() * Times.SECOND);
    }
    int middle = changes.size() / 2;
    ZoneOffsetTransition change = changes.get(middle);
    return ifElse(
        less(micros, whole(micros(change.getInstant()))),
        search(micros, before, changes.subList(0, middle)),
        search(micros, change.getOffsetAfter(), changes.subList(middle + 1, changes.size())));
  }

  private static long micros(Instant instant) {
    return instant.getEpochSecond() * Times.SECOND;
  }
}
