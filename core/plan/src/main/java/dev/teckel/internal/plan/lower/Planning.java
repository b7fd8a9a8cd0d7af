package dev.teckel.internal.plan.lower;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.Rows;
import dev.teckel.model.type.StructType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a lowering can ask of the run. */
public interface Planning {
  Instant now();

  void report(Diagnostic diagnostic);

  /** Whether the engine has a use for hints on how to divide and join rows. */
  boolean takesHints();

  /** The first rows of a relation, computed now, for a step whose columns depend on the data. */
  Rows fetch(Relation relation, int limit);

  /**
   * Has the first row of a relation judged before anything is written. The judge is not called if
   * there is none.
   */
  void audit(Relation relation, Consumer<List<@Nullable Object>> judge);

  /** Checks a user's query against its views, and gives the columns of its result. */
  SqlResult describe(Sql step, Map<String, StructType> views);

  /** The columns of a query, with the engine's own name for the type of each. */
  record SqlResult(StructType schema, List<String> engineTypes) {}
}
