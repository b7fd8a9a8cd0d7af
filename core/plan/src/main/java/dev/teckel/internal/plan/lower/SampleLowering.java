package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Composites.upTo;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.atMost;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.rows.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Gives each row a draw from the seed and the row's own place, so that a sample does not depend on
 * how threads divide the work.
 */
final class SampleLowering {
  /** With a mean of at most 1, more copies of a row are less likely than 1 in 10^14. */
  private static final int MOST_COPIES = 16;

  private SampleLowering() {}

  static Relation lower(Sample step, Scope scope) {
    Relation input = scope.relation(step.from());
    List<Scalar> identity =
        new ArrayList<>(
            List.of(whole(step.seed().orElseGet(() -> ThreadLocalRandom.current().nextLong()))));
    if (input.hasTotalOrder()) {
      identity.addAll(SortKey.symbols(input.order()));
    } else {
      // A row without a place is known by its values, and by which of equal rows it is.
      Symbol copy = new Symbol(LONG);
      identity.addAll(input.columns().symbols());
      identity.add(copy);
      input =
          input.window(
              copy, Measure.of(Reducer.ROW_NUMBER), input.columns().symbols(), input.order());
    }
    Scalar draw = op(Op.DRAW, DOUBLE, identity);
    Relation rows =
        step.withReplacement()
            ? input.unnest(
                upTo(copies(draw, step.upperBound() - step.lowerBound())),
                new Symbol(LONG),
                new Symbol(LONG))
            : input.filter(
                let(
                    draw,
                    value ->
                        and(
                            atMost(real(step.lowerBound()), value),
                            less(value, real(step.upperBound())))));
    return step.deterministicOrder() && rows.order().isEmpty()
        ? rows.orderedBy(
            rows.columns().symbols().stream().distinct().map(SortKey::ascending).toList())
        : rows;
  }

  /** The draw as a count from the Poisson distribution. */
  private static Scalar copies(Scalar draw, double mean) {
    return let(
        draw,
        value -> {
          List<Scalar.When> branches = new ArrayList<>();
          double chance = Math.exp(-mean);
          double below = 0;
          for (int count = 0; count < MOST_COPIES; count++) {
            below += chance;
            chance *= mean / (count + 1);
            branches.add(new Scalar.When(less(value, real(below)), whole(count)));
          }
          return new Scalar.Case(branches, whole(MOST_COPIES));
        });
  }
}
