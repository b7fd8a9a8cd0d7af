package dev.teckel.internal.plan.stream;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells the plans that read a stream from those that do not, and refuses the operators that cannot
 * stream. An operator is refused unless it is known here to be sound.
 */
public final class Flows {
  /** A stream is never stored, so each step that reads one twice doubles the plan. */
  private static final int LARGEST_PLAN = 10_000;

  private static final String USE_A_BATCH =
      "write the stream to files, and do this step in a batch pipeline that reads them";

  private final IdentityHashMap<Plan, Optional<Flow>> known = new IdentityHashMap<>();
  private final Map<String, Flow> sources = new HashMap<>();

  /** Declares that a table is a streaming input. */
  public synchronized void source(String table) {
    sources.put(table, Flow.SOURCE);
  }

  /** Declares that a table is what a step leaves of a stream when it removes repeats. */
  public synchronized void deduplicated(String table, Plan stream, Origin step) {
    Flow flow = of(stream, step).orElseThrow();
    refuseGrouped(flow, step, "removes repeats from");
    if (flow.query().isPresent()) {
      throw refusal(
          step,
          "removes repeats from a stream that comes from the SQL of `"
              + flow.query().get().asset()
              + "`",
          "remove them before that step");
    }
    sources.put(table, flow.through(step));
  }

  public synchronized boolean isStream(Plan plan) {
    return !sources.isEmpty() && reads(plan, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private boolean reads(Plan plan, Set<Plan> seen) {
    Optional<Flow> judged = known.get(plan);
    if (judged != null) {
      return judged.isPresent();
    }
    return plan instanceof Plan.Stored stored
        ? sources.containsKey(stored.table())
        : seen.add(plan) && plan.inputs().stream().anyMatch(input -> reads(input, seen));
  }

  /** Refuses the result of a step unless it can stream. Its inputs must have passed before. */
  public synchronized void check(Relation result, Origin step) {
    if (of(result.plan(), step).filter(flow -> flow.size() > LARGEST_PLAN).isPresent()) {
      throw Problems.failed(
          step,
          ErrorCode.LIMIT,
          "needs more than " + LARGEST_PLAN + " operators on its stream",
          "a stream is computed anew for each step that reads it; branch and unite it less often");
    }
    if (!result.order().isEmpty()) {
      throw refusal(step, "sorts a stream, which has no last row", USE_A_BATCH);
    }
  }

  /** Refuses an output whose mode or trigger does not suit its stream. */
  public synchronized void check(Plan stream, StreamingOutput output) {
    Origin at = output.origin();
    Flow flow = of(stream, at).orElseThrow();
    if (flow.grouping().isPresent() && output.outputMode() == StreamingOutput.Mode.APPEND) {
      throw refusal(
          flow.grouping().get(),
          "groups a stream, so its rows keep changing, but output `"
              + at.asset()
              + "` only appends",
          "give the output `outputMode: update` or `outputMode: complete`");
    }
    if (flow.grouping().isEmpty()
        && flow.query().isEmpty()
        && output.outputMode() == StreamingOutput.Mode.COMPLETE) {
      throw refusal(
          at,
          "has `outputMode: complete`, but does not group its stream",
          "use `outputMode: append`");
    }
    if (flow.beyondRows().isPresent()
        && output.trigger().orElseThrow().kind() == Trigger.Kind.CONTINUOUS) {
      throw refusal(
          flow.beyondRows().get(),
          "does more than compute and filter single rows, which the `continuous` trigger of output `"
              + at.asset()
              + "` does not allow",
          "use a `processingTime` trigger");
    }
  }

  /** An operator that is seen for the first time belongs to the step. */
  private Optional<Flow> of(Plan plan, Origin step) {
    Optional<Flow> flow = known.get(plan);
    if (flow == null) {
      flow =
          plan instanceof Plan.Stored stored
              ? Optional.ofNullable(sources.get(stored.table()))
              : plan.inputs().stream()
                  .flatMap(input -> of(input, step).stream())
                  .reduce(Flow::and)
                  .map(below -> above(below, plan, step));
      known.put(plan, flow);
    }
    return flow;
  }

  private Flow above(Flow below, Plan plan, Origin step) {
    if (plan instanceof Plan.Project
        || plan instanceof Plan.Filter
        || plan instanceof Plan.Shared) {
      return below.rowWise();
    }
    if (plan instanceof Plan.Unnest || plan instanceof Plan.Hint) {
      return below.through(step);
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      refuseGrouped(below, step, "groups");
      if (aggregate.measures().values().stream().anyMatch(Measure::distinct)) {
        throw refusal(
            step,
            "aggregates the distinct values of a stream",
            "remove the repeats with a `distinct` step first");
      }
      return below.groupedBy(step);
    }
    if (plan instanceof Plan.Join join) {
      checkJoin(join, step);
      return below.through(step);
    }
    if (plan instanceof Plan.SetOperation union && union.kind() == Plan.SetKind.UNION_ALL) {
      if (!union.inputs().stream().allMatch(this::isStream)) {
        throw refusal(step, "unites a stream with a batch asset", "read both as streams");
      }
      refuseGrouped(below, step, "unites");
      return below.through(step);
    }
    if (plan instanceof Plan.RawSql) {
      return below.queriedBy(step);
    }
    throw refusal(
        step,
        plan instanceof Plan.Window
            ? "compares each row of a stream with all the others"
            : "needs all the rows of a stream",
        USE_A_BATCH);
  }

  private void checkJoin(Plan.Join join, Origin step) {
    boolean left = isStream(join.left());
    if (left && isStream(join.right())) {
      throw refusal(
          step,
          "joins two streams, which would mean keeping both for ever",
          "read one of them as a batch `input`");
    }
    boolean sound =
        switch (join.type()) {
          case INNER, CROSS -> true;
          case LEFT, LEFT_SEMI, LEFT_ANTI -> left;
          case RIGHT -> !left;
          case OUTER -> false;
        };
    if (!sound) {
      throw refusal(
          step,
          "has to know which rows of a batch asset a stream will ever match",
          "put the stream on the left of an `inner`, `left`, `left_semi` or `left_anti` join");
    }
  }

  private static void refuseGrouped(Flow flow, Origin step, String verb) {
    if (flow.grouping().isPresent()) {
      throw refusal(
          step,
          verb
              + " a stream whose rows keep changing, since `"
              + flow.grouping().get().asset()
              + "` groups it",
          "make the grouping the last such step");
    }
  }

  /** The refusal of a step that needs the whole of a stream, for the given purpose. */
  public static TeckelException needsAll(Origin step, String purpose) {
    return refusal(step, "needs all the rows of a stream " + purpose, USE_A_BATCH);
  }

  private static TeckelException refusal(Origin at, String problem, String help) {
    return Problems.failed(at, ErrorCode.UNSUPPORTED, problem, help);
  }
}
