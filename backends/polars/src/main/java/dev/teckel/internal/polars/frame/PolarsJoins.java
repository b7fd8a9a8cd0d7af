package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.named;

import dev.teckel.internal.plan.scalar.JoinKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Joins on equal keys. */
final class PolarsJoins {
  private PolarsJoins() {}

  static Tree of(JoinType type, Tree left, Tree right, List<JoinKey> given, Labels names) {
    if (given.isEmpty() && how(type).equals("inner")) {
      return left.call("join", right, named("how", "cross"));
    }
    boolean nullsEqual = given.stream().anyMatch(JoinKey::nullsEqual);
    List<JoinKey> pairs = new ArrayList<>(given);
    // Polars treats NULL alike in all keys, so another key keeps apart those that must not meet.
    List<Scalar> strict =
        given.stream().filter(pair -> !pair.nullsEqual()).map(JoinKey::left).toList();
    if (given.isEmpty() || (nullsEqual && !strict.isEmpty())) {
      pairs.add(new JoinKey(Scalars.allPresent(strict), Scalars.TRUE, true));
    }
    Block leftBlock = new Block(names);
    Block rightBlock = new Block(names);
    List<Tree> leftKeys = keys(pairs.stream().map(JoinKey::left).toList(), leftBlock);
    List<Tree> rightKeys = keys(pairs.stream().map(JoinKey::right).toList(), rightBlock);
    return leftBlock
        .over(left)
        .call(
            "join",
            rightBlock.over(right),
            named("left_on", leftKeys),
            named("right_on", rightKeys),
            named("how", how(type)),
            named("nulls_equal", nullsEqual),
            named("coalesce", false));
  }

  /** Polars takes a column as a key only once. */
  private static List<Tree> keys(List<Scalar> values, Block block) {
    Set<Scalar> used = new HashSet<>();
    return values.stream()
        .map(value -> used.add(value) ? block.column(value) : block.copy(block.compile(value)))
        .toList();
  }

  private static String how(JoinType type) {
    return switch (type) {
      case INNER, CROSS -> "inner";
      case LEFT -> "left";
      case RIGHT -> "right";
      case OUTER -> "full";
      case LEFT_SEMI -> "semi";
      case LEFT_ANTI -> "anti";
    };
  }
}
