package dev.teckel.internal.plan.emulate;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.expr.Frame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An as-of join for an engine that has none: both sides are sorted together, and each left row
 * takes the last right row before it.
 */
public final class AsOfWindow {
  public static final PlanRule RULE =
      PlanRule.ofOperators(
          "as-of-window", plan -> plan instanceof Plan.AsOfJoin join ? of(join) : plan);

  private AsOfWindow() {}

  public static Plan of(Plan.AsOfJoin join) {
    List<Symbol> right = join.right().outputs();
    Scalar match =
        Composites.struct(
            IntStream.range(0, right.size()).mapToObj(i -> "r" + i).toList(), List.copyOf(right));
    List<Scalar> leftRow = new ArrayList<>();
    List<Scalar> rightRow = new ArrayList<>();
    List<Scalar> matchable = new ArrayList<>();
    for (Scalar comparison :
        Stream.concat(join.keys().stream(), Stream.of(join.closeness())).toList()) {
      List<Scalar> sides = comparison.children();
      int rightSide = right.contains(sides.get(0)) ? 0 : 1;
      leftRow.add(sides.get(1 - rightSide));
      rightRow.add(sides.get(rightSide));
      if (((Scalar.Call) comparison).op() != Op.SAME) {
        matchable.add(Scalars.isNotNull(sides.get(rightSide)));
      }
    }
    leftRow.addAll(List.of(Scalars.TRUE, Scalars.nullOf(match.type())));
    rightRow.addAll(List.of(Scalars.FALSE, match));
    List<Symbol> both =
        new ArrayList<>(leftRow.stream().map(value -> new Symbol(value.type())).toList());
    for (Symbol column : join.left().outputs()) {
      both.add(column);
      leftRow.add(column);
      rightRow.add(Scalars.nullOf(column.type()));
    }
    Plan union =
        new Plan.SetOperation(
            Plan.SetKind.UNION_ALL,
            List.of(
                Branches.of(join.left(), leftRow),
                Branches.of(new Plan.Filter(join.right(), Scalars.and(matchable)), rightRow)),
            both,
            List.of());

    int keys = join.keys().size();
    Symbol isLeft = both.get(keys + 1);
    Symbol found = new Symbol(match.type());
    Windowed latest =
        latest(
            both.get(keys + 2),
            both.subList(0, keys),
            both.get(keys),
            isLeft,
            ((Scalar.Call) join.closeness()).op());
    Map<Symbol, Scalar> fields = new LinkedHashMap<>();
    right.forEach(column -> fields.put(column, Composites.field(found, fields.size())));
    return new Plan.Project(
        new Plan.Filter(new Plan.Window(union, Map.of(found, latest)), isLeft),
        join.left().outputs(),
        fields);
  }

  /** A left row without a time comes first, and so finds nothing. */
  private static Windowed latest(
      Symbol match, List<Symbol> keys, Symbol time, Symbol isLeft, Op closeness) {
    boolean forward = closeness == Op.LESS || closeness == Op.LESS_OR_EQUAL;
    boolean strict = closeness == Op.LESS || closeness == Op.GREATER;
    return new Windowed(
        new Measure(Reducer.LAST, List.of(match), false, Scalars.TRUE, List.of(), true),
        keys,
        List.of(new SortKey(time, forward, true), new SortKey(isLeft, strict, false)),
        Optional.of(
            new Windowed.Extent(
                Frame.Unit.ROWS,
                new Windowed.Bound(Frame.Edge.UNBOUNDED_PRECEDING, Optional.empty()),
                new Windowed.Bound(Frame.Edge.CURRENT_ROW, Optional.empty()))));
  }
}
