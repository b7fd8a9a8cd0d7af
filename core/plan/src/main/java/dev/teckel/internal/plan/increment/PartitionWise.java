package dev.teckel.internal.plan.increment;

import static dev.teckel.internal.plan.scalar.ScalarFacts.conjuncts;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds where the rows of a partition enter a tree. Above those places, rows meet only rows with
 * the same values of the partition's columns, or inputs that are looked up.
 */
public final class PartitionWise {
  /**
   * Rows of single files, and the symbols that tell which partition each one feeds.
   *
   * @param grouping the first that these rows alone go into
   */
  public record Entry(RowWise rows, List<Symbol> partition, Optional<Grouping> grouping) {}

  /** A grouping, and the keys of it that tell the partition. */
  public record Grouping(Plan.Aggregate node, List<Symbol> partition) {}

  private final RowWise.Weights weights;

  private PartitionWise(RowWise.Weights weights) {
    this.weights = weights;
  }

  /** The entries of a tree, from left to right. */
  public static List<Entry> of(Plan tree, List<Symbol> partition, RowWise.Weights weights)
      throws Obstacle {
    return new PartitionWise(weights).entries(tree, partition);
  }

  /** The lowest entries, since they cost the least to look through. */
  private List<Entry> entries(Plan node, List<Symbol> partition) throws Obstacle {
    try {
      return below(node, partition);
    } catch (Obstacle obstacle) {
      try {
        return List.of(new Entry(RowWise.of(node, weights), partition, Optional.empty()));
      } catch (Obstacle second) {
        throw node instanceof Plan.Leaf ? second : obstacle;
      }
    }
  }

  private List<Entry> below(Plan node, List<Symbol> partition) throws Obstacle {
    if (node instanceof Plan.Project project) {
      return belowProject(project, partition);
    } else if (node instanceof Plan.Join || node instanceof Plan.AsOfJoin) {
      return belowJoin(node, partition);
    } else if (node instanceof Plan.SetOperation operation) {
      List<Entry> all = new ArrayList<>();
      for (Query branch : operation.branches()) {
        List<Symbol> own =
            partition.stream()
                .map(operation.outputs()::indexOf)
                .map(branch.columns()::get)
                .toList();
        all.addAll(entries(branch.plan(), own));
      }
      return all;
    } else if (node instanceof Plan.Aggregate aggregate
        && !aggregate.sets().stream().allMatch(set -> set.containsAll(partition))) {
      throw new Obstacle("groups rows of several partitions");
    } else if (node instanceof Plan.Window window
        && !window.measures().values().stream()
            .allMatch(over -> over.partition().containsAll(partition))) {
      throw new Obstacle("has a window over rows of several partitions");
    } else if (node instanceof Plan.Limit) {
      throw new Obstacle("counts off rows of several partitions");
    }
    if (node instanceof Plan.Unary unary && unary.input().outputs().containsAll(partition)) {
      List<Entry> found = entries(unary.input(), partition);
      Entry first = found.get(0);
      return node instanceof Plan.Aggregate aggregate
              && found.size() == 1
              && first.grouping().isEmpty()
          ? List.of(
              new Entry(
                  first.rows(), first.partition(), Optional.of(new Grouping(aggregate, partition))))
          : found;
    }
    throw computedLate();
  }

  private static Obstacle computedLate() {
    return new Obstacle("computes a partition column after rows have met");
  }

  private List<Entry> belowProject(Plan.Project project, List<Symbol> partition) throws Obstacle {
    List<Scalar> values =
        partition.stream().map(symbol -> project.computed().getOrDefault(symbol, symbol)).toList();
    if (values.stream().allMatch(Symbol.class::isInstance)) {
      return entries(project.input(), values.stream().map(Symbol.class::cast).toList());
    }
    // The keys of an outer join, each from whichever side has it.
    if (project.input() instanceof Plan.Join join) {
      List<Symbol> left = new ArrayList<>();
      List<Symbol> right = new ArrayList<>();
      for (Scalar value : values) {
        if (value instanceof Scalar.Call call
            && call.op() == Op.COALESCE
            && call.arguments().size() == 2
            && call.arguments().get(0) instanceof Symbol first
            && join.left().outputs().contains(first)) {
          left.add(first);
          partner(join, first, join.right())
              .filter(call.arguments()::contains)
              .ifPresent(right::add);
        }
      }
      if (right.size() == partition.size()) {
        return both(join, left, right);
      }
    }
    throw computedLate();
  }

  private List<Entry> belowJoin(Plan join, List<Symbol> partition) throws Obstacle {
    Plan left = join.inputs().get(0);
    Plan right = join.inputs().get(1);
    JoinType type = join instanceof Plan.Join plain ? plain.type() : JoinType.LEFT;
    Plan divided = join instanceof Plan.Join plain ? RowWise.dividedSide(plain, weights) : left;
    boolean isDividedSides = divided.outputs().containsAll(partition);
    // The other side's values are NULL in an unmatched row, so only an inner join's will do.
    if (isDividedSides || type == JoinType.INNER) {
      List<Symbol> ofLeft = onSide(join, partition, left);
      List<Symbol> ofRight = onSide(join, partition, right);
      if (ofLeft.size() == partition.size() && ofRight.size() == partition.size()) {
        try {
          return both(join, ofLeft, ofRight);
        } catch (Obstacle oneSideIsLookedUp) {
          return entries(divided, divided.outputs().containsAll(ofLeft) ? ofLeft : ofRight);
        }
      }
    }
    if (!isDividedSides) {
      throw new Obstacle("joins rows of several partitions");
    }
    return entries(divided, partition);
  }

  private List<Entry> both(Plan join, List<Symbol> left, List<Symbol> right) throws Obstacle {
    List<Entry> all = new ArrayList<>(entries(join.inputs().get(0), left));
    all.addAll(entries(join.inputs().get(1), right));
    return all;
  }

  /** Each symbol, or the one of that side which it equals, as far as there is one. */
  private static List<Symbol> onSide(Plan join, List<Symbol> symbols, Plan side) {
    return symbols.stream()
        .flatMap(
            symbol ->
                side.outputs().contains(symbol)
                    ? Stream.of(symbol)
                    : partner(join, symbol, side).stream())
        .toList();
  }

  private static Optional<Symbol> partner(Plan join, Symbol symbol, Plan side) {
    List<Scalar> conditions =
        join instanceof Plan.Join plain
            ? conjuncts(plain.condition())
            : ((Plan.AsOfJoin) join).keys();
    for (Scalar condition : conditions) {
      if (condition instanceof Scalar.Call call
          && (call.op() == Op.EQUAL || call.op() == Op.SAME)
          && call.arguments().contains(symbol)
          && call.arguments().get(1 - call.arguments().indexOf(symbol)) instanceof Symbol other
          && other.type().equals(symbol.type())
          && side.outputs().contains(other)) {
        return Optional.of(other);
      }
    }
    return Optional.empty();
  }
}
