package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.internal.plan.bind.Relation;
import java.util.Map;
import java.util.function.Function;

/** An incremental output of this run. */
interface IncrementalOutput {
  Increments.Target target();

  /** The state that the run goes on from. */
  State before();

  /** As {@link Increments#update}. */
  Increments.Update<Relation> update(
      Map<String, Relation> assets, Function<Map<String, Relation>, Relation> replanned);

  /** As {@link Increments#explain}. */
  String explain(Map<String, Relation> assets);
}
