package dev.teckel.internal.plan.compile;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.PlanRules;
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
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes statements of queries: prunes them, applies the rules, and decides how each shared node is
 * read. One is repeated where that is cheap and gives the same rows. Any other is stored once, with
 * the columns that its readers use. It runs nothing.
 */
public final class PlanCompiler {
  /** What the announced readers of a node need, and how many they are. */
  private record Expectation(Demand demand, int readers) {
    Expectation and(Expectation other) {
      return new Expectation(demand.and(other.demand), readers + other.readers);
    }
  }

  /** A stored result. */
  private record Table(Statement store, Demand held, Map<Symbol, Integer> positions) {}

  private final Ordering ordering;
  private final List<PlanRule> rules;
  private final int alwaysStoreFrom;
  private final IdentityHashMap<Plan.Shared, Expectation> expected = new IdentityHashMap<>();
  private final IdentityHashMap<Plan.Shared, Table> tables = new IdentityHashMap<>();
  private int tableCount;

  /**
   * A compiler for one run on one engine.
   *
   * @param engineRules follow the common ones
   * @param alwaysStoreFrom the number of readers from which even a cheap node is stored
   */
  public PlanCompiler(Ordering ordering, List<PlanRule> engineRules, OptionalInt alwaysStoreFrom) {
    this.ordering = ordering;
    this.rules = Stream.concat(PlanRules.COMMON.stream(), engineRules.stream()).toList();
    this.alwaysStoreFrom = Math.max(2, alwaysStoreFrom.orElse(Integer.MAX_VALUE));
  }

  /** Learns what the queries will ask of each shared node, readers before what they read. */
  public synchronized void expect(List<Query> queries) {
    queries.forEach(query -> announce(query.plan(), demandOf(query), 1));
    Deque<Plan.Shared> nodes = new ArrayDeque<>();
    Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    queries.forEach(query -> gather(query.plan(), seen, nodes));
    for (Plan.Shared node : nodes) {
      Expectation expectation = expected.get(node);
      if (expectation != null && !tables.containsKey(node)) {
        int readers = isRepeated(node) ? Math.min(expectation.readers(), Limits.ASSETS) : 1;
        announce(node.input(), expectation.demand(), readers);
      }
    }
  }

  public synchronized Statement compile(Statement.Kind kind, String subject, Query query) {
    Reads reads = new Reads();
    Query rewritten = rewritten(query, demandOf(query), reads);
    return new Statement(kind, subject, rewritten, reads.stores, List.of());
  }

  /** A query with a copy of some shared nodes for each reader, as a stream needs. */
  public static Query repeating(Query query, Predicate<Plan> repeated) {
    return new Query(
        repeating(query.plan(), Demand.only(query.columns()), Ordering.KEPT, repeated),
        query.columns());
  }

  /** A pruned query without shared nodes, which keeps every sort that some engine needs. */
  public static Query asTree(Query query) {
    Ordering none = Ordering.ofScans(table -> false);
    return new Query(repeating(query.plan(), demandOf(query), none, node -> true), query.columns());
  }

  private static Plan repeating(
      Plan plan, Demand demand, Ordering ordering, Predicate<Plan> repeated) {
    return Pruner.prune(
        plan,
        demand,
        ordering,
        (node, needed) ->
            repeated.test(node) ? repeating(node.input(), needed, ordering, repeated) : node);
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
    Pruner.prune(
        plan,
        demand,
        ordering,
        (node, needed) -> {
          expected.merge(node, new Expectation(needed, readers), Expectation::and);
          return new Plan.Values(needed.among(node.outputs()), List.of());
        });
  }

  /** A node that nobody announced may have any number of readers. */
  private int readers(Plan.Shared node) {
    return Optional.ofNullable(expected.get(node)).map(Expectation::readers).orElse(2);
  }

  private boolean isRepeated(Plan.Shared node) {
    return !node.cut()
        && (readers(node) == 1
            || (readers(node) < alwaysStoreFrom
                && Repetition.isCheap(node.input(), readers(node))));
  }

  /** The tables that one statement reads. */
  private static final class Reads {
    final List<Statement> stores = new ArrayList<>();

    /** The nodes among them that have no other reader. */
    final List<Plan.Shared> usedUp = new ArrayList<>();
  }

  private Query rewritten(Query query, Demand demand, Reads reads) {
    Query pruned = new Query(prune(query.plan(), demand, reads), query.columns());
    assert PlanChecker.accepts(pruned);
    return PlanRule.apply(rules, pruned);
  }

  private Plan prune(Plan plan, Demand demand, Reads reads) {
    return Pruner.prune(plan, demand, ordering, (node, needed) -> read(node, needed, reads));
  }

  private Plan read(Plan.Shared node, Demand demand, Reads reads) {
    Table table = tables.get(node);
    if (table == null && isRepeated(node)) {
      return prune(node.input(), demand, reads);
    }
    if (table == null || !table.held().covers(demand)) {
      table =
          store(
              node,
              Optional.ofNullable(expected.get(node))
                  .map(expectation -> expectation.demand().and(demand))
                  .orElseGet(() -> Demand.only(node.outputs()).ordered(true)));
      tables.put(node, table);
    }
    reads.stores.add(table.store());
    if (readers(node) == 1) {
      reads.usedUp.add(node);
    }
    return new Plan.Stored(table.store().subject(), demand.among(table.positions()));
  }

  private Table store(Plan.Shared node, Demand demand) {
    Reads reads = new Reads();
    Query query = rewritten(new Query(node.input(), demand.among(node.outputs())), demand, reads);
    // A long chain is cut many times, and would otherwise hold a copy of its data for each cut.
    List<Statement> spent = new ArrayList<>();
    for (Plan.Shared below : reads.usedUp) {
      Optional.ofNullable(tables.remove(below)).ifPresent(table -> spent.add(table.store()));
    }
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    query.columns().forEach(symbol -> positions.put(symbol, positions.size()));
    String name = "teckel_shared" + ++tableCount;
    return new Table(
        new Statement(Statement.Kind.STORE, name, query, reads.stores, spent), demand, positions);
  }
}
