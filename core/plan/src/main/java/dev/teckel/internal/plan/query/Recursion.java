package dev.teckel.internal.plan.query;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A common table that reads itself. Each level is computed and stored while the query is planned,
 * until one is empty.
 */
final class Recursion {
  /** Bounds on the search for types, which only a value that nests itself reaches. */
  private static final int MOST_WIDENINGS = 100;

  private static final int LONGEST_TYPES = 100_000;

  private final QueryPlanner planner;
  private final QueryScope scope;
  private final QueryTree.CommonTable table;
  private final Origin at;

  Recursion(QueryPlanner planner, QueryScope scope, QueryTree.CommonTable table) {
    this.planner = planner;
    this.scope = scope.inside(Optional.empty());
    this.table = table;
    this.at = planner.at(table.span());
  }

  Relation plan() {
    if (!(table.query() instanceof QueryTree.Compound union)
        || union.operator() != QueryTree.Compound.Operator.UNION) {
      throw Problems.invalid(
          at,
          ErrorCode.UNSUPPORTED,
          "has the recursive table `" + table.name() + "`, which is no union",
          "write its first rows, then `UNION ALL`, then the query that reads it");
    }
    List<QueryTree> first =
        union.branches().stream().filter(branch -> !readsItself(branch)).toList();
    List<QueryTree> steps = union.branches().stream().filter(this::readsItself).toList();
    if (first.isEmpty()) {
      throw Problems.invalid(
          at,
          ErrorCode.CYCLE,
          "has the recursive table `" + table.name() + "`, which has no rows to start from",
          "let the query before `UNION` read other tables only");
    }
    Relation start = union(first, scope);
    List<Column> columns = Relations.renamed(start.columns().all(), table.columns(), at);
    List<String> names = columns.stream().map(Column::name).toList();
    List<DataType> types = types(start, names, steps);
    int most = Math.min(table.levels().orElseThrow(), Limits.RECURSION_LEVELS);
    List<Relation> levels = new ArrayList<>();
    Relation rows = start;
    while (true) {
      rows = Stacking.cast(rows.unordered(), types, at);
      if (!union.all()) {
        rows =
            levels.isEmpty()
                ? rows.distinct()
                : SetOperations.combine(Plan.SetKind.EXCEPT, List.of(rows, all(levels)), false);
      }
      Relation level = stored(Relations.copy(named(rows, names)));
      levels.add(level);
      // The second level stays even if it is empty, for the lineage of what it reads.
      if (levels.size() > 1 && !planner.hasRows(level)) {
        return all(levels);
      }
      if (levels.size() > most) {
        throw Problems.failed(
            at,
            ErrorCode.LIMIT,
            "has the recursive table `"
                + table.name()
                + "`, which still grows after "
                + most
                + " levels",
            "look for a cycle in the rows, or write `"
                + table.name()
                + " MAX RECURSION LEVEL 1000 AS (…)`");
      }
      rows = next(steps, level);
    }
  }

  /**
   * The types that hold every level. One column may pass a wider type to another, so they widen
   * until a further level changes none.
   */
  private List<DataType> types(Relation start, List<String> names, List<QueryTree> steps) {
    List<DataType> types = Stacking.types(List.of(start), at);
    for (int round = 0;
        round < MOST_WIDENINGS && types.toString().length() < LONGEST_TYPES;
        round++) {
      Relation level = named(Stacking.cast(start, types, at), names);
      List<DataType> wider =
          new ArrayList<>(Stacking.types(List.of(level, next(steps, Relations.shared(level))), at));
      for (int i = 0; i < wider.size(); i++) {
        if (round > 0 && differInDigitsOnly(types.get(i), wider.get(i))) {
          wider.set(i, types.get(i));
        }
      }
      if (wider.equals(types)) {
        return types;
      }
      types = wider;
    }
    throw Problems.mistyped(
        at,
        "has the recursive table `" + table.name() + "`, whose types change at every level",
        "cast the columns of its first rows to the types that all levels have");
  }

  /** A decimal would grow at each level, and at 38 digits arithmetic drops some of its fraction. */
  private static boolean differInDigitsOnly(DataType from, DataType to) {
    if (TypeTrees.isNested(from) && from.getClass() == to.getClass()) {
      List<DataType> before = TypeTrees.parts(from);
      List<DataType> after = TypeTrees.parts(to);
      return IntStream.range(0, before.size())
          .allMatch(i -> differInDigitsOnly(before.get(i), after.get(i)));
    }
    return from.equals(to) || (from instanceof DecimalType && to instanceof DecimalType);
  }

  private Relation named(Relation rows, List<String> names) {
    return rows.showing(Relations.renamed(rows.columns().all(), names, at));
  }

  private boolean readsItself(QueryTree branch) {
    return QueryParts.deep(branch).stream()
        .flatMap(parts -> parts.tables().stream())
        .anyMatch(
            read -> read instanceof TableTree.Common common && common.name().equals(table.name()));
  }

  private Relation next(List<QueryTree> steps, Relation level) {
    return union(steps, scope.with(table.name(), new QueryScope.Defined(level, Optional.empty())));
  }

  private Relation union(List<QueryTree> branches, QueryScope seen) {
    List<Relation> planned =
        branches.stream().map(branch -> planner.plan(branch, seen).unordered()).toList();
    return planned.size() == 1
        ? planned.get(0)
        : Stacking.combine(Plan.SetKind.UNION_ALL, planned, seen, at);
  }

  private static Relation stored(Relation rows) {
    return Relation.of(
        new Plan.Shared(rows.plan(), rows.columns().symbols(), true),
        rows.columns().all(),
        List.of());
  }

  private static Relation all(List<Relation> levels) {
    return levels.size() == 1 ? levels.get(0) : SetOperations.unionAll(levels);
  }
}
