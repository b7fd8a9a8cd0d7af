package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.allPresent;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a subquery in an expression into a join with the rows of the query around it. */
final class Subqueries {
  /** The rows of a subquery, and the conditions that tell which of them belong to an outer row. */
  record Linked(Relation rows, List<Scalar> links) {}

  private final Evaluation host;
  private final Expr.Subquery node;
  private final Scalar reached;
  private final Origin at;

  /** A subquery whose value counts for the outer rows where {@code reached} is true. */
  Subqueries(Evaluation host, Expr.Subquery node, Scalar reached) {
    this.reached = reached;
    this.host = host;
    this.node = node;
    this.at = host.at(node);
  }

  /**
   * Applies {@code [NOT] EXISTS} or {@code IN} as a semi or anti join, and tells whether the
   * condition is one of those.
   */
  static boolean filterByJoin(Evaluation host, Expr condition) {
    boolean negated =
        condition instanceof Expr.Unary not && not.operator() == Expr.Unary.Operator.NOT;
    if (!((negated ? ((Expr.Unary) condition).operand() : condition)
        instanceof Expr.Subquery node)) {
      return false;
    }
    boolean joins =
        node.kind() == Expr.Subquery.Kind.IN
            ? !negated && node.comparison() == Expr.Binary.Operator.EQUAL
            : node.kind() == Expr.Subquery.Kind.EXISTS
                && !host.planner().outerNames(host, node.query()).isEmpty();
    if (joins) {
      new Subqueries(host, node, TRUE).filter(negated ? JoinType.LEFT_ANTI : JoinType.LEFT_SEMI);
    }
    return joins;
  }

  private void filter(JoinType type) {
    host.computeSubqueries(node.operands());
    List<Symbol> operands = host.project(node.operands());
    Linked inner =
        host.planner()
            .linkDirectly(host, node.query())
            .orElseGet(() -> host.planner().correlate(host, node.query(), TRUE));
    List<Scalar> conditions = new ArrayList<>(inner.links());
    conditions.addAll(comparisons(operands, inner.rows()));
    join(type, inner.rows(), conditions);
  }

  /** Joins what the subquery gives to each outer row, and gives its value there. */
  Scalar value() {
    Projection projection = new Projection();
    List<Symbol> operands =
        node.operands().stream()
            .map(host::bind)
            .map(
                value ->
                    projection.symbol(ScalarFacts.canFail(value) ? when(reached, value) : value))
            .toList();
    host.continueWith(projection.applyTo(host.rows()));
    Linked inner = host.planner().correlate(host, node.query(), reached);
    return switch (node.kind()) {
      case SCALAR -> scalar(inner);
      case EXISTS -> {
        Symbol count = new Symbol(LONG);
        Relation rows =
            inner.links().isEmpty()
                ? inner.rows().slice(List.of(), 0, OptionalLong.of(1))
                : inner.rows();
        attach(rows.aggregate(List.of(), Map.of(count, Measure.of(Reducer.COUNT))), inner);
        yield isPositive(count);
      }
      case IN -> in(operands, inner);
    };
  }

  private Scalar scalar(Linked inner) {
    Symbol column = columns(inner.rows(), 1).get(0);
    Symbol count = new Symbol(LONG);
    Symbol first = Symbol.holding(column);
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    measures.put(count, Measure.of(Reducer.COUNT));
    measures.put(first, Measure.of(Reducer.FIRST, column));
    Relation rows = inner.rows().aggregate(List.of(), measures);
    Failure several =
        new Failure(
            at,
            ErrorCode.DUPLICATE,
            "gets",
            "rows from a subquery that stands for one value",
            "aggregate them, add `ORDER BY` and `LIMIT 1`, or use `IN`");
    Scalar value =
        isOneRow(inner.rows().plan(), inner.rows().outerSymbols())
            ? first
            : ifElse(less(whole(1), count), several.raise(Texts.of(count), first.type()), first);
    if (!inner.links().isEmpty() || !reached.equals(TRUE)) {
      attach(rows, inner);
      return value;
    }
    // Checked before the join, a comparison with the value is one that an engine can push down.
    Projection projection = new Projection();
    Symbol checked = projection.symbol(value);
    attach(projection.applyTo(rows), inner);
    return checked;
  }

  /** Whether a plan plainly has at most one row, as a query of aggregates does. */
  private static boolean isOneRow(Plan plan, List<Symbol> outer) {
    if (plan instanceof Plan.Project || plan instanceof Plan.Filter) {
      return isOneRow(((Plan.Unary) plan).input(), outer);
    }
    return plan instanceof Plan.Aggregate totals
        && totals.sets().size() == 1
        && outer.containsAll(totals.keys());
  }

  /** True where a row compares so, otherwise NULL where one might, and otherwise false. */
  private Scalar in(List<Symbol> operands, Linked linked) {
    Relation rows = Relations.shared(linked.rows().unordered());
    Linked inner = new Linked(rows, linked.links());
    List<Scalar> comparisons = comparisons(operands, rows);
    Optional<Scalar> byExtremes = Optional.empty();
    Scalar unknown;
    if (operands.size() == 1) {
      Symbol column = rows.columns().symbols().get(0);
      Symbol all = new Symbol(LONG);
      Symbol present = new Symbol(LONG);
      Map<Symbol, Measure> counts = new LinkedHashMap<>();
      counts.put(all, Measure.of(Reducer.COUNT));
      counts.put(present, Measure.of(Reducer.COUNT, column));
      // Numbers and dates keep their order under any cast, so the two ends stand for all rows.
      if (node.comparison() != Expr.Binary.Operator.EQUAL
          && (column.type().isNumeric() || column.type().isDateOrTimestamp())) {
        Symbol least = Symbol.holding(column);
        Symbol greatest = Symbol.holding(column);
        counts.put(least, Measure.of(Reducer.MIN, column));
        counts.put(greatest, Measure.of(Reducer.MAX, column));
        byExtremes =
            Optional.of(or(compare(operands.get(0), least), compare(operands.get(0), greatest)));
      }
      attach(rows.aggregate(List.of(), counts), inner);
      unknown = and(isPositive(all), or(isNull(operands.get(0)), less(present, all)));
    } else {
      List<Scalar> possible = comparisons.stream().map(equal -> coalesce(equal, TRUE)).toList();
      Relation partial = rows.filter(not(allPresent(rows.columns().symbols())));
      // Only a NULL on one side or the other leaves it open, so only those pairs are tried.
      unknown =
          or(
              meetsAny(partial, TRUE, operands, inner, possible),
              meetsAny(rows, not(allPresent(operands)), operands, inner, possible));
    }
    return ifElse(
        byExtremes.orElseGet(() -> meetsAny(rows, TRUE, operands, inner, comparisons)),
        TRUE,
        ifElse(unknown, nullOf(BOOLEAN), FALSE));
  }

  /**
   * Whether any row meets conditions with an outer row, tried for each distinct one that is
   * eligible.
   */
  private Scalar meetsAny(
      Relation rows,
      Scalar eligible,
      List<Symbol> operands,
      Linked inner,
      List<Scalar> conditions) {
    List<Scalar> all = Stream.concat(inner.links().stream(), conditions.stream()).toList();
    Set<Symbol> own = new HashSet<>(rows.plan().outputs());

    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    List<Scalar> on = new ArrayList<>();
    for (Scalar condition : all) {
      if (condition instanceof Scalar.Call call
          && (call.op() == Op.EQUAL || call.op() == Op.SAME)) {
        int side = Collections.disjoint(own, ScalarFacts.columns(call.arguments().get(0))) ? 1 : 0;
        Symbol key = Symbol.holding(call.arguments().get(side));
        copies.put(key, call.arguments().get(side));
        on.add(op(call.op(), BOOLEAN, call.arguments().get(1 - side), key));
      }
    }
    Relation matched = rows.within(Optional.empty());
    if (on.size() < all.size()) {
      List<Symbol> outer =
          Stream.concat(
                  operands.stream(),
                  all.stream().flatMap(condition -> ScalarFacts.columns(condition).stream()))
              .filter(symbol -> !own.contains(symbol))
              .distinct()
              .toList();
      host.continueWith(Relations.shared(host.rows()));
      matched =
          Relations.join(
              JoinType.LEFT_SEMI,
              host.rows().within(Optional.empty()).filter(eligible).aggregate(outer, Map.of()),
              matched,
              all);
      copies.clear();
      outer.forEach(symbol -> copies.put(Symbol.holding(symbol), symbol));
      on = Relations.pairs(outer, List.copyOf(copies.keySet()));
    }
    Symbol count = new Symbol(LONG);
    join(
        JoinType.LEFT,
        matched
            .extend(copies)
            .aggregate(List.copyOf(copies.keySet()), Map.of(count, Measure.of(Reducer.COUNT))),
        on);
    return isNotNull(count);
  }

  private static Scalar isPositive(Symbol count) {
    return less(whole(0), coalesce(count, whole(0)));
  }

  private List<Scalar> comparisons(List<Symbol> operands, Relation rows) {
    List<Symbol> columns = operands.isEmpty() ? List.of() : columns(rows, operands.size());
    return IntStream.range(0, operands.size())
        .mapToObj(i -> compare(operands.get(i), columns.get(i)))
        .flatMap(equal -> ScalarFacts.conjuncts(equal).stream())
        .toList();
  }

  private Scalar compare(Symbol operand, Symbol column) {
    return Operators.binary(node.comparison(), operand, column, at);
  }

  private List<Symbol> columns(Relation rows, int count) {
    List<Symbol> columns = rows.columns().symbols();
    if (columns.size() != count) {
      throw Problems.mistyped(
          at,
          "has a subquery of "
              + columns.size()
              + (columns.size() == 1 ? " column" : " columns")
              + " where it needs "
              + count,
          "select one column for each value that it is compared with or stands for");
    }
    return columns;
  }

  /** Joins totals, of which there is one row in all, or at most one for each outer value. */
  private void attach(Relation totals, Linked inner) {
    join(inner.links().isEmpty() ? JoinType.INNER : JoinType.LEFT, totals, inner.links());
  }

  private void join(JoinType type, Relation rows, List<Scalar> conditions) {
    host.continueReordered(Relations.join(type, host.rows(), rows, conditions));
  }
}
