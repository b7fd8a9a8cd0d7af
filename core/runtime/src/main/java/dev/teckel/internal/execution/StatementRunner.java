package dev.teckel.internal.execution;

import dev.teckel.internal.plan.compile.Statement;
import dev.teckel.internal.plan.node.Query;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Runs statements on an engine, each after the stores that it reads. A store runs once. */
final class StatementRunner {
  private final PlanEngine engine;
  private final PlanInputs inputs;

  /** For each store, whether its table is there. */
  private final Map<Statement, AtomicBoolean> stored = new ConcurrentHashMap<>();

  StatementRunner(PlanEngine engine, PlanInputs inputs) {
    this.inputs = inputs;
    this.engine = engine;
  }

  /** Hands a statement's query to a call of the engine. */
  <T> T run(Statement statement, Function<Query, T> call) {
    return InputChecks.run(ready(statement), call);
  }

  /** The query of a statement, once all that it reads is there. */
  Query ready(Statement statement) {
    statement.reads().forEach(this::store);
    Query query = inputs.read(statement.query());
    InputChecks.requireReadable(query.plan());
    return query;
  }

  /**
   * A reader waits while another stores the table. Locks are taken down the plan only, so none
   * waits in a circle.
   */
  private void store(Statement store) {
    AtomicBoolean present = presence(store);
    synchronized (present) {
      if (!present.get()) {
        run(
            store,
            query -> {
              engine.store(store.subject(), query);
              return store;
            });
        present.set(true);
        for (Statement spent : store.usesUp()) {
          if (presence(spent).getAndSet(false)) {
            engine.drop(spent.subject());
          }
        }
      }
    }
  }

  private AtomicBoolean presence(Statement store) {
    return stored.computeIfAbsent(store, unused -> new AtomicBoolean());
  }
}
