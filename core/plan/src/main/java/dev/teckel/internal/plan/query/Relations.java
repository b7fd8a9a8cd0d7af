package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.same;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Joiner;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.combine.JoinType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What queries do with relations whose hidden symbols still count. */
final class Relations {
  private Relations() {}

  /** The same rows for every reader, with every symbol. */
  static Relation shared(Relation rows) {
    return rows.plan() instanceof Plan.Shared
        ? rows
        : rows.on(new Plan.Shared(rows.plan(), rows.plan().outputs(), false));
  }

  /**
   * The same rows with new symbols for their columns. The order keeps its own, since the pruner
   * knows a file's order by them.
   */
  static Relation copy(Relation rows) {
    Map<Symbol, Scalar> renamed = new LinkedHashMap<>();
    UnaryOperator<Column> rename =
        column -> {
          Symbol symbol = Symbol.holding(column.symbol());
          renamed.put(symbol, column.symbol());
          return column.with(symbol);
        };
    List<Column> columns = rows.columns().all().stream().map(rename).toList();
    Optional<Relation.Outer> outer =
        rows.outer()
            .map(
                old ->
                    new Relation.Outer(
                        new Columns(old.columns().all().stream().map(rename).toList(), ""),
                        old.values()));
    List<Symbol> order = SortKey.symbols(rows.order()).stream().distinct().toList();
    return rows.on(new Plan.Project(rows.plan(), order, renamed))
        .showing(new Columns(columns, ""))
        .within(outer);
  }

  /** The left relation joined with the right. What they have in common are keys of an order. */
  static Relation join(JoinType type, Relation left, Relation right, List<Scalar> conditions) {
    Set<Symbol> taken = new HashSet<>(left.plan().outputs());
    List<Symbol> own =
        right.plan().outputs().stream().filter(symbol -> !taken.contains(symbol)).toList();
    Relation apart =
        own.size() == right.plan().outputs().size()
            ? right
            : right.on(new Plan.Project(right.plan(), own, Map.of()));
    List<Scalar> parts =
        conditions.stream().flatMap(part -> ScalarFacts.conjuncts(part).stream()).toList();
    return Joiner.join(type, left.showing(List.of()), apart.showing(List.of()), parts)
        .showing(left.columns());
  }

  /** The conditions under which two lists of symbols hold the same values. */
  static List<Scalar> pairs(List<Symbol> left, List<Symbol> right) {
    return IntStream.range(0, Math.min(left.size(), right.size()))
        .mapToObj(i -> same(left.get(i), right.get(i)))
        .toList();
  }

  /** The columns under the listed names, or as they are if none is listed. */
  static List<Column> renamed(List<Column> columns, List<String> names, Origin at) {
    if (names.isEmpty()) {
      return columns;
    }
    if (names.size() != columns.size()) {
      throw Problems.invalid(
          at,
          ErrorCode.INCOMPATIBLE_SCHEMAS,
          "gives " + names.size() + " names to " + columns.size() + " columns",
          "list one name for each column");
    }
    return IntStream.range(0, names.size())
        .mapToObj(i -> Column.of(names.get(i), columns.get(i).symbol()))
        .toList();
  }
}
