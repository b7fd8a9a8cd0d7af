package dev.teckel.internal.parser.expr;

import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.expr.Frame.Edge;
import dev.teckel.model.expr.IntervalValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells the window frames that no rows could ever fill. */
public final class EmptyFrames {
  private EmptyFrames() {}

  /** What is wrong with a frame over so many sort keys, as the rest of "a window frame that …". */
  public static Optional<String> flaw(Frame frame, int sortKeys) {
    Edge start = frame.start().edge();
    Edge end = frame.end().edge();
    List<Expr> offsets =
        Stream.concat(frame.start().offset().stream(), frame.end().offset().stream()).toList();
    for (Expr offset : offsets) {
      if (!(offset instanceof Expr.Literal literal) || !isDistance(literal)) {
        return Optional.of("has an offset other than a number or interval of 0 or more");
      }
      if (frame.unit() == Frame.Unit.ROWS && !literal.type().isWhole()) {
        return Optional.of("counts rows by something other than a whole number");
      }
    }
    if (start == Edge.UNBOUNDED_FOLLOWING
        || end == Edge.UNBOUNDED_PRECEDING
        || start.compareTo(end) > 0
        || (start == end
            && offsets.size() == 2
            && isBackwards(start, offsets.get(0), offsets.get(1)))) {
      return Optional.of("ends before it starts");
    }
    if (frame.unit() == Frame.Unit.RANGE && !offsets.isEmpty() && sortKeys != 1) {
      return Optional.of("measures a range of values, which needs exactly one column to order by");
    }
    return Optional.empty();
  }

  private static boolean isDistance(Expr.Literal literal) {
    if (literal.value() instanceof IntervalValue interval) {
      return interval.months() >= 0 && interval.days() >= 0 && interval.micros() >= 0;
    }
    return number(literal).filter(number -> number.signum() >= 0).isPresent();
  }

  private static boolean isBackwards(Edge edge, Expr start, Expr end) {
    int order = number(start).flatMap(from -> number(end).map(from::compareTo)).orElse(0);
    return edge == Edge.PRECEDING ? order < 0 : order > 0;
  }

  private static Optional<BigDecimal> number(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.value() instanceof Number number
        ? Optional.of(new BigDecimal(number.toString()))
        : Optional.empty();
  }
}
