package dev.teckel.internal.plan.emulate;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An outer, semi or anti join on any condition, for an engine that has those only on equal keys: an
 * inner join of numbered rows finds the pairs, and the numbers find the rows without one.
 */
public final class OuterJoins {
  private record Side(Plan rows, Symbol number) {
    static Side of(Plan input) {
      Symbol number = Symbol.ordinal();
      return new Side(shared(new Plan.Sort(input, List.of(), Optional.of(number))), number);
    }

    /** Its rows that are, or are not, among the pairs. */
    Plan among(Plan pairs, JoinType type) {
      Query found = Branches.of(pairs, List.of(number));
      return new Plan.Join(type, rows, found.plan(), Scalars.equal(number, found.columns().get(0)));
    }
  }

  private OuterJoins() {}

  /** The result holds {@link Plan.Shared} nodes, which the engine must compute once. */
  public static Plan of(Plan.Join join) {
    Side left = Side.of(join.left());
    if (join.type() == JoinType.LEFT_SEMI || join.type() == JoinType.LEFT_ANTI) {
      Plan pairs = new Plan.Join(JoinType.INNER, left.rows(), join.right(), join.condition());
      return new Plan.Project(left.among(pairs, join.type()), join.outputs(), Map.of());
    }
    Side right = Side.of(join.right());
    Plan pairs = shared(new Plan.Join(JoinType.INNER, left.rows(), right.rows(), join.condition()));
    List<Query> branches = new ArrayList<>(List.of(new Query(pairs, join.outputs())));
    if (join.type() != JoinType.RIGHT) {
      branches.add(padded(left.among(pairs, JoinType.LEFT_ANTI), join.outputs()));
    }
    if (join.type() != JoinType.LEFT) {
      branches.add(padded(right.among(pairs, JoinType.LEFT_ANTI), join.outputs()));
    }
    return new Plan.SetOperation(Plan.SetKind.UNION_ALL, branches, join.outputs(), List.of());
  }

  private static Plan shared(Plan plan) {
    return new Plan.Shared(plan, plan.outputs(), false);
  }

  private static Query padded(Plan rows, List<Symbol> columns) {
    List<Symbol> own = rows.outputs();
    return Branches.of(
        rows,
        columns.stream()
            .map(column -> own.contains(column) ? column : Scalars.nullOf(column.type()))
            .toList());
  }
}
