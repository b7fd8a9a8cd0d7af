package dev.teckel.internal.plan.lower;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.TIMESTAMP;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Joiner;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Types;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.combine.AsOfJoin;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * One as-of join for a direction, or one each way for the nearest row; then the tolerance blanks
 * what is too far.
 */
final class AsOfJoinLowering {
  /** The right side's as-of value and columns, beside a left row. */
  private record Match(Scalar time, List<? extends Scalar> values) {}

  private final AsOfJoin step;
  private final Scope scope;
  private final Relation left;
  private final Relation right;
  private Relation rows;

  private AsOfJoinLowering(AsOfJoin step, Scope scope) {
    this.step = step;
    this.scope = scope;
    this.left = scope.relation(step.left());
    this.right =
        step.direction() == AsOfJoin.Direction.NEAREST
            ? scope.relation(step.right()).shared()
            : scope.relation(step.right());
    this.rows = left;
  }

  static Relation lower(AsOfJoin step, Scope scope) {
    return new AsOfJoinLowering(step, scope).lower();
  }

  private Relation lower() {
    Origin at = scope.at(step.leftAsOf().span());
    Scalar given = Types.orderable(scope.value(left, step.leftAsOf()), at);
    DataType type =
        measurable(
            Coercion.meet(given.type(), scope.value(right, step.rightAsOf()).type(), at), at);
    Projection times = new Projection();
    Symbol time = times.symbol(Casts.cast(given, type, at));
    rows = times.applyTo(rows);
    Match match =
        switch (step.direction()) {
          case BACKWARD -> match(time, true);
          case FORWARD -> match(time, false);
          case NEAREST -> nearer(time, match(time, true), match(time, false), at);
        };
    if (step.tolerance().isPresent()) {
      match = choose(isClose(time, match.time(), step.tolerance().get()), match, Optional.empty());
    }
    List<Column> found = new ArrayList<>();
    Projection projection = new Projection();
    for (int i = 0; i < match.values().size(); i++) {
      found.add(right.columns().all().get(i).with(projection.symbol(match.values().get(i))));
    }
    Relation kept = step.type() == JoinType.INNER ? rows.filter(isNotNull(match.time())) : rows;
    return projection
        .applyTo(kept)
        .showing(Columns.ofJoin(left.columns(), new Columns(found, right.columns().asset())))
        .unordered();
  }

  /** Strings have an order and no distance, so they are read as what the tolerance measures. */
  private DataType measurable(DataType type, Origin at) {
    if (type == STRING && step.tolerance().isPresent()) {
      return scope.compute(left).bind(step.tolerance().get().tree()).type().isInterval()
          ? TIMESTAMP
          : DOUBLE;
    }
    if (type == STRING && step.direction() == AsOfJoin.Direction.NEAREST) {
      throw Problems.mistyped(
          at,
          "looks for the nearest of strings, which have no distance",
          "cast both as-of columns to a number, date or timestamp first");
    }
    return type;
  }

  private Match match(Symbol time, boolean backward) {
    Relation candidates = right.freshInOrder();
    Joiner.Side first = new Joiner.Side(rows);
    Joiner.Side second = new Joiner.Side(candidates);
    List<Scalar> keys = new ArrayList<>();
    for (Scalar condition : Joins.conditions(left, candidates, step.on(), scope)) {
      if (first.gives(condition) || second.gives(condition)) {
        first.note(condition);
        second.note(condition);
      } else {
        keys.add(
            Joiner.asKeys(condition, first, second)
                .orElseThrow(
                    () ->
                        scope.invalid(
                            step.on().get(0).span(),
                            ErrorCode.EXPRESSION_TYPE,
                            "has a condition between its sides that is no equality",
                            "an as-of join takes equalities, and conditions on one side; use a `lateralJoin` for others")));
      }
    }
    Symbol otherTime =
        second.key(
            Casts.cast(
                scope.value(candidates, step.rightAsOf()),
                time.type(),
                scope.at(step.rightAsOf().span())));
    Op closeness =
        step.allowExactMatches()
            ? (backward ? Op.GREATER_OR_EQUAL : Op.LESS_OR_EQUAL)
            : backward ? Op.GREATER : Op.LESS;
    Scalar comparison = op(closeness, BOOLEAN, first.key(time), otherTime);
    Relation a = first.relation();
    Relation b = firstOfTies(second.relation(), keys, otherTime);
    rows = a.on(new Plan.AsOfJoin(a.plan(), b.plan(), keys, comparison), b.depth());
    return new Match(otherTime, candidates.columns().symbols());
  }

  /** Of the right rows with the same keys and time, only the first can be chosen. */
  private static Relation firstOfTies(Relation candidates, List<Scalar> keys, Symbol time) {
    if (candidates.order().isEmpty()) {
      return candidates;
    }
    List<Symbol> alike = new ArrayList<>(ScalarFacts.columns(and(keys)));
    alike.retainAll(candidates.plan().outputs());
    alike.add(time);
    return candidates.firstOfEach(alike);
  }

  private Match nearer(Scalar time, Match before, Match after, Origin at) {
    Scalar behind = Operators.binary(Expr.Binary.Operator.SUBTRACT, time, before.time(), at);
    Scalar ahead = Operators.binary(Expr.Binary.Operator.SUBTRACT, after.time(), time, at);
    return choose(
        coalesce(Comparisons.compare(Op.LESS_OR_EQUAL, behind, ahead, at), isNull(after.time())),
        before,
        Optional.of(after));
  }

  private Scalar isClose(Scalar time, Scalar found, Expression tolerance) {
    Origin at = scope.at(tolerance.span());
    Scalar distance = scope.compute(left).bind(tolerance.tree());
    return and(
        Comparisons.compare(
            Op.GREATER_OR_EQUAL,
            found,
            Operators.binary(Expr.Binary.Operator.SUBTRACT, time, distance, at),
            at),
        Comparisons.compare(
            Op.LESS_OR_EQUAL,
            found,
            Operators.binary(Expr.Binary.Operator.ADD, time, distance, at),
            at));
  }

  private Match choose(Scalar condition, Match then, Optional<Match> otherwise) {
    Projection projection = new Projection();
    Symbol chosen = projection.symbol(condition);
    rows = projection.applyTo(rows);
    BiFunction<Scalar, Optional<Scalar>, Scalar> pick =
        (value, other) -> ifElse(chosen, value, other.orElse(nullOf(value.type())));
    return new Match(
        pick.apply(then.time(), otherwise.map(Match::time)),
        IntStream.range(0, then.values().size())
            .mapToObj(
                i ->
                    pick.apply(then.values().get(i), otherwise.map(other -> other.values().get(i))))
            .toList());
  }
}
