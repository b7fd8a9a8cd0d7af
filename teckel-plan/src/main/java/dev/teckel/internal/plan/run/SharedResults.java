package dev.teckel.internal.plan.run;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides how each shared node is read: repeated where that is cheap and gives the same rows, and
 * otherwise stored on first demand, once, with the columns that its readers use.
 */
final class SharedResults {
  /** The most parts, summed over its expressions, that a plan may have and still be repeated. */
  private static final int CHEAP_SIZE = 40;

  /** What the announced readers of a node need, and how many they are. */
  private record Expectation(Demand demand, int readers) {
    Expectation and(Expectation other) {
      return new Expectation(demand.and(other.demand), readers + other.readers);
    }
  }

  /** A stored result. */
  private record Table(String name, Demand held, Map<Symbol, Integer> positions) {}

  private final PlanEngine engine;
  private final int alwaysStoreFrom;
  private final Map<Plan.Shared, Expectation> expected =
      Collections.synchronizedMap(new IdentityHashMap<>());
  private final AtomicInteger tableCount = new AtomicInteger();
  private final List<String> explanation = new ArrayList<>();
  private final Store real;
  private final Store explained;

  SharedResults(PlanEngine engine, OptionalInt alwaysStoreFrom) {
    this.engine = engine;
    this.alwaysStoreFrom = Math.max(2, alwaysStoreFrom.orElse(Integer.MAX_VALUE));
    this.real =
        new Store((table, query) -> InputChecks.store(engine, table, checked(query)), engine::drop);
    this.explained =
        new Store(
            (table, query) -> explanation.add(engine.explain(Optional.of(table), query)),
            table -> {});
  }

  /** Learns what the queries will ask of each shared node, readers before what they read. */
  void expect(List<Query> queries) {
    queries.forEach(query -> announce(query.plan(), demandOf(query), 1));
    Deque<Plan.Shared> nodes = new ArrayDeque<>();
    Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    queries.forEach(query -> gather(query.plan(), seen, nodes));
    for (Plan.Shared node : nodes) {
      Expectation expectation = expected.get(node);
      if (expectation != null && real.slot(node).get() == null) {
        announce(
            node.input(),
            expectation.demand(),
            isRepeated(node) ? Math.min(expectation.readers(), Limits.ASSETS) : 1);
      }
    }
  }

  /** The query as a tree that the engine can run, once what it reads has been stored. */
  Query resolve(Query query) {
    return checked(real.resolve(query));
  }

  private static Query checked(Query query) {
    UsedColumns.check(query.plan());
    return query;
  }

  /**
   * The statements that running the query would lead to, after those of the queries explained
   * before.
   */
  synchronized String explain(Query query) {
    explanation.clear();
    Query last = explained.resolve(query);
    explanation.add(engine.explain(Optional.empty(), last));
    return String.join(";\n\n", explanation) + ";";
  }

  private static Demand demandOf(Query query) {
    return Demand.only(query.columns()).ordered(query.plan() instanceof Plan.Sort);
  }

  private static void gather(Plan plan, Set<Plan> seen, Deque<Plan.Shared> readersFirst) {
    if (plan instanceof Plan.Shared && !seen.add(plan)) {
      return;
    }
    plan.inputs().forEach(input -> gather(input, seen, readersFirst));
    if (plan instanceof Plan.Shared node) {
      readersFirst.addFirst(node);
    }
  }

  private void announce(Plan plan, Demand demand, int readers) {
    engine.expect(
        Pruner.prune(
            plan,
            demand,
            engine.ordering(),
            (node, needed) -> {
              expected.merge(node, new Expectation(needed, readers), Expectation::and);
              return new Plan.Values(needed.among(node.outputs()), List.of());
            }));
  }

  /** A node that nobody announced may have any number of readers. */
  private int readers(Plan.Shared node) {
    return Optional.ofNullable(expected.get(node)).map(Expectation::readers).orElse(2);
  }

  private boolean isRepeated(Plan.Shared node) {
    return !node.cut()
        && (readers(node) == 1
            || (readers(node) < alwaysStoreFrom && cost(node.input()) <= CHEAP_SIZE));
  }

  /**
   * The size of the row-wise work above a columnar file or another shared node; beyond any bound
   * for what costs more or may vary.
   */
  private static long cost(Plan plan) {
    if (plan instanceof Plan.Scan scan && !scan.dataset().isCheapToRepeat()) {
      return Integer.MAX_VALUE;
    }
    if (plan instanceof Plan.Leaf || plan instanceof Plan.Shared) {
      return 0;
    }
    if (plan instanceof Plan.Filter filter) {
      return cost(filter.condition()) + cost(filter.input());
    }
    if (plan instanceof Plan.Project project) {
      return project.computed().values().stream().mapToLong(SharedResults::cost).sum()
          + cost(project.input());
    }
    return Integer.MAX_VALUE;
  }

  private static long cost(Scalar value) {
    return value instanceof Scalar.Call call && call.op() == Op.UUID
        ? Integer.MAX_VALUE
        : 1 + value.children().stream().mapToLong(SharedResults::cost).sum();
  }

  /** The tables of a run, or those that an explanation only speaks of. */
  private final class Store {
    private final BiConsumer<String, Query> create;
    private final Consumer<String> drop;
    private final Map<Plan.Shared, AtomicReference<@Nullable Table>> slots =
        Collections.synchronizedMap(new IdentityHashMap<>());

    Store(BiConsumer<String, Query> create, Consumer<String> drop) {
      this.create = create;
      this.drop = drop;
    }

    AtomicReference<@Nullable Table> slot(Plan.Shared node) {
      return slots.computeIfAbsent(node, unused -> new AtomicReference<>());
    }

    Query resolve(Query query) {
      return prune(query, demandOf(query), new ArrayList<>());
    }

    private Query prune(Query query, Demand demand, List<Plan.Shared> usedUp) {
      Query pruned =
          new Query(
              Pruner.prune(
                  query.plan(),
                  demand,
                  engine.ordering(),
                  (node, needed) -> read(node, needed, usedUp)),
              query.columns());
      assert PlanChecker.accepts(pruned);
      return pruned;
    }

    /**
     * A reader waits while another stores the node. Locks are taken down the plan only, so none
     * waits in a circle.
     */
    private Plan read(Plan.Shared node, Demand demand, List<Plan.Shared> usedUp) {
      AtomicReference<@Nullable Table> slot = slot(node);
      if (slot.get() == null && isRepeated(node)) {
        return Pruner.prune(
            node.input(),
            demand,
            engine.ordering(),
            (below, needed) -> read(below, needed, usedUp));
      }
      synchronized (slot) {
        Table table = slot.get();
        if (table == null || !table.held().covers(demand)) {
          table =
              store(
                  node,
                  Optional.ofNullable(expected.get(node))
                      .map(expectation -> expectation.demand().and(demand))
                      .orElseGet(() -> Demand.only(node.outputs()).ordered(true)));
          slot.set(table);
        }
        if (readers(node) == 1) {
          usedUp.add(node);
        }
        Map<Symbol, Integer> positions = table.positions();
        return new Plan.Stored(table.name(), demand.among(positions));
      }
    }

    private Table store(Plan.Shared node, Demand demand) {
      List<Plan.Shared> usedUp = new ArrayList<>();
      Query query = prune(new Query(node.input(), demand.among(node.outputs())), demand, usedUp);
      String name = "teckel_shared" + tableCount.incrementAndGet();
      create.accept(name, query);
      // A long chain is cut many times, and would otherwise hold a copy of its data for each cut.
      for (Plan.Shared below : usedUp) {
        Optional.ofNullable(slot(below).getAndSet(null))
            .ifPresent(table -> drop.accept(table.name()));
      }
      Map<Symbol, Integer> positions = new LinkedHashMap<>();
      query.columns().forEach(symbol -> positions.put(symbol, positions.size()));
      return new Table(name, demand, positions);
    }
  }
}
