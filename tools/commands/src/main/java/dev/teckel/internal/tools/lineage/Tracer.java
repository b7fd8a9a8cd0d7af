package dev.teckel.internal.tools.lineage;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows the symbols of plans back to columns that have been named. */
final class Tracer {
  private record Use(Symbol symbol, Role role) {}

  private final Map<Symbol, List<Use>> definitions = new HashMap<>();
  private final Map<Symbol, ColumnRef> named = new HashMap<>();
  private final Set<Symbol> hidden = new HashSet<>();
  private final Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Makes tracing end at a symbol, with nothing found. */
  void hide(Symbol symbol) {
    hidden.add(symbol);
  }

  /** Makes tracing stop at the columns of this asset. */
  void name(String asset, Relation relation) {
    relation
        .columns()
        .all()
        .forEach(column -> named.put(column.symbol(), new ColumnRef(asset, column.name())));
  }

  /**
   * The named columns behind a relation. An operator that was traced before decides no rows again.
   */
  ColumnSources trace(Relation relation) {
    Reader reader = new Reader();
    Deque<Plan> open = new ArrayDeque<>(List.of(relation.plan()));
    while (!open.isEmpty()) {
      Plan node = open.pop();
      if (seen.add(node)) {
        node.accept(reader);
        open.addAll(node.inputs());
      }
    }

    reader.decide(SortKey.symbols(relation.order()), Role.SORT);
    Map<String, List<Link>> columns = new LinkedHashMap<>();
    relation
        .columns()
        .all()
        .forEach(column -> columns.put(column.name(), resolve(column.symbol())));
    return new ColumnSources(
        columns,
        reader.deciding.stream()
            .flatMap(
                use ->
                    resolve(use.symbol()).stream().map(link -> new Link(link.column(), use.role())))
            .distinct()
            .sorted(Comparator.comparing(Link::role))
            .toList());
  }

  private List<Link> resolve(Symbol start) {
    Map<ColumnRef, Role> found = new LinkedHashMap<>();
    Set<Use> reached = new HashSet<>();
    Deque<Use> open = new ArrayDeque<>(List.of(new Use(start, Role.COPY)));
    while (!open.isEmpty()) {
      Use use = open.remove();
      ColumnRef column = named.get(use.symbol());
      if (column != null) {
        found.merge(column, use.role(), Role::then);
      } else if (reached.add(use) && !hidden.contains(use.symbol())) {
        definitions
            .getOrDefault(use.symbol(), List.of())
            .forEach(next -> open.add(new Use(next.symbol(), use.role().then(next.role()))));
      }
    }
    return found.entrySet().stream().map(link -> new Link(link.getKey(), link.getValue())).toList();
  }

  private static List<Use> uses(Collection<? extends Scalar> values, Role role) {
    return values.stream()
        .flatMap(value -> ScalarFacts.columns(value).stream())
        .map(symbol -> new Use(symbol, role))
        .toList();
  }

  /** Notes what each operator defines, and what it chooses rows by. */
  private final class Reader implements Plan.Visitor<Plan> {
    final List<Use> deciding = new ArrayList<>();

    void decide(Collection<? extends Scalar> values, Role role) {
      deciding.addAll(uses(values, role));
    }

    @Override
    public Plan visitProject(Plan.Project node) {
      node.computed()
          .forEach(
              (symbol, value) ->
                  definitions.put(
                      symbol,
                      uses(List.of(value), value instanceof Symbol ? Role.COPY : Role.DERIVED)));
      return node;
    }

    @Override
    public Plan visitFilter(Plan.Filter node) {
      decide(List.of(node.condition()), Role.FILTER);
      return node;
    }

    @Override
    public Plan visitAggregate(Plan.Aggregate node) {
      node.measures()
          .forEach(
              (symbol, measure) ->
                  definitions.put(symbol, uses(measure.operands(), Role.AGGREGATED)));
      decide(node.keys(), Role.GROUP);
      return node;
    }

    @Override
    public Plan visitWindow(Plan.Window node) {
      node.measures()
          .forEach(
              (symbol, measure) -> definitions.put(symbol, uses(measure.operands(), Role.DERIVED)));
      return node;
    }

    /**
     * A stored table on the right is the responses of {@code enrich}, which follow from the key.
     */
    @Override
    public Plan visitJoin(Plan.Join node) {
      if (node.right() instanceof Plan.Stored responses) {
        responses
            .outputs()
            .forEach(
                symbol -> definitions.put(symbol, uses(List.of(node.condition()), Role.DERIVED)));
      } else {
        decide(List.of(node.condition()), Role.JOIN);
      }
      return node;
    }

    @Override
    public Plan visitAsOfJoin(Plan.AsOfJoin node) {
      decide(node.keys(), Role.JOIN);
      decide(List.of(node.closeness()), Role.JOIN);
      return node;
    }

    @Override
    public Plan visitSetOperation(Plan.SetOperation node) {
      boolean subtracts =
          node.kind() == Plan.SetKind.EXCEPT || node.kind() == Plan.SetKind.EXCEPT_ALL;
      List<Query> giving = subtracts ? node.branches().subList(0, 1) : node.branches();
      for (int i = 0; i < node.outputs().size(); i++) {
        int position = i;
        definitions.put(
            node.outputs().get(i),
            uses(
                giving.stream().map(branch -> branch.columns().get(position)).toList(), Role.COPY));
      }
      if (node.kind() != Plan.SetKind.UNION_ALL) {
        node.branches().forEach(branch -> decide(branch.columns(), Role.FILTER));
      }
      return node;
    }

    @Override
    public Plan visitSort(Plan.Sort node) {
      node.ordinal()
          .ifPresent(
              ordinal ->
                  definitions.put(ordinal, uses(SortKey.symbols(node.keys()), Role.DERIVED)));
      return node;
    }

    @Override
    public Plan visitLimit(Plan.Limit node) {
      decide(SortKey.symbols(node.keys()), Role.SORT);
      return node;
    }

    @Override
    public Plan visitUnnest(Plan.Unnest node) {
      List<Use> array = List.of(new Use(node.array(), Role.DERIVED));
      definitions.put(node.element(), array);
      node.position().ifPresent(position -> definitions.put(position, array));
      decide(List.of(node.array()), Role.JOIN);
      return node;
    }

    @Override
    public Plan visitRawSql(Plan.RawSql node) {
      List<Symbol> visible =
          node.views().stream().flatMap(view -> view.query().columns().stream()).toList();
      List<Use> all = uses(visible, Role.SQL);
      node.outputs().forEach(symbol -> definitions.put(symbol, all));
      decide(visible, Role.SQL);
      return node;
    }

    @Override
    public Plan visitScan(Plan.Scan node) {
      return node;
    }

    @Override
    public Plan visitStored(Plan.Stored node) {
      return node;
    }

    @Override
    public Plan visitValues(Plan.Values node) {
      return node;
    }

    @Override
    public Plan visitHint(Plan.Hint node) {
      return node;
    }

    @Override
    public Plan visitShared(Plan.Shared node) {
      return node;
    }
  }
}
