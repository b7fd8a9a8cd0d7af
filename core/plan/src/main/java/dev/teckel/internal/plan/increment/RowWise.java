package dev.teckel.internal.plan.increment;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A tree whose rows are those that it gives for each file of some scans, the divided ones. Its
 * other scans are only looked up.
 */
public final class RowWise {
  /** A plan with one more symbol, which tells the file that each row comes from. */
  public record Keyed(Plan plan, Symbol key) {}

  /** How likely an input is to be the one that grows; zero if it has no files. */
  public interface Weights {
    long of(Plan.Scan scan);

    default long heaviest(Plan tree) {
      return PlainPlans.scans(tree).stream().mapToLong(this::of).max().orElse(0);
    }
  }

  private final Plan plan;
  private final Weights weights;
  private final List<Plan.Scan> divided = new ArrayList<>();

  /** The nodes between the top and the divided scans. */
  private final Set<Plan> spine = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The symbols that order rows by their files first. */
  private final Set<Symbol> byFile = new HashSet<>();

  private RowWise(Plan plan, Weights weights) {
    this.plan = plan;
    this.weights = weights;
  }

  public static RowWise of(Plan tree, Weights weights) throws Obstacle {
    RowWise found = new RowWise(tree, weights);
    found.divide(tree);
    return found;
  }

  public Plan plan() {
    return plan;
  }

  /** In the order of their rows. */
  public List<Plan.Scan> divided() {
    return List.copyOf(divided);
  }

  /** Whether rows in this order come file by file. */
  public boolean followsFiles(SortKey key) {
    return !key.descending() && byFile.contains(key.symbol());
  }

  private void divide(Plan node) throws Obstacle {
    spine.add(node);
    for (Plan input : dividedInputs(node)) {
      divide(input);
    }
    if (node instanceof Plan.Scan scan) {
      divided.add(scan);
      scan.ordinal().ifPresent(byFile::add);
    } else if (node instanceof Plan.Sort sort
        && !sort.keys().isEmpty()
        && followsFiles(sort.keys().get(0))) {
      sort.ordinal().ifPresent(byFile::add);
    } else if (node instanceof Plan.Project project) {
      project
          .computed()
          .forEach(
              (copy, value) -> {
                if (value instanceof Symbol symbol && byFile.contains(symbol)) {
                  byFile.add(copy);
                }
              });
    } else if (node instanceof Plan.SetOperation union && !union.order().isEmpty()) {
      int ordinal = union.outputs().indexOf(union.order().get(1));
      if (union.branches().stream().allMatch(one -> byFile.contains(one.columns().get(ordinal)))) {
        byFile.add(union.order().get(0));
      }
    }
  }

  private List<Plan> dividedInputs(Plan node) throws Obstacle {
    if (node instanceof Plan.Scan scan && weights.of(scan) == 0) {
      throw new Obstacle("is not made of files");
    } else if (node instanceof Plan.Values) {
      throw new Obstacle("makes rows that come from no file");
    } else if (node instanceof Plan.Aggregate) {
      throw new Obstacle("groups rows of several files");
    } else if (node instanceof Plan.Window) {
      throw new Obstacle("has a window over rows of several files");
    } else if (node instanceof Plan.Limit) {
      throw new Obstacle("counts off rows of several files");
    } else if (node instanceof Plan.SetOperation set && set.kind() != Plan.SetKind.UNION_ALL) {
      throw new Obstacle("compares rows of several files");
    } else if (node instanceof Plan.AsOfJoin join) {
      return List.of(join.left());
    } else if (node instanceof Plan.Join join) {
      return List.of(dividedSide(join, weights));
    }
    return node.inputs();
  }

  /** The side whose rows are each joined without regard to the others of that side. */
  static Plan dividedSide(Plan.Join join, Weights weights) throws Obstacle {
    return switch (join.type()) {
      case LEFT, LEFT_SEMI, LEFT_ANTI -> join.left();
      case RIGHT -> join.right();
      case INNER, CROSS ->
          weights.heaviest(join.right()) > weights.heaviest(join.left())
              ? join.right()
              : join.left();
      default -> throw new Obstacle("keeps the unmatched rows of both sides of a join");
    };
  }

  /** The plan over other scans, which are asked for in the order of {@link #divided}. */
  public Keyed keyed(Function<Plan.Scan, Keyed> scans) {
    return keyed(plan, scans);
  }

  private Keyed keyed(Plan node, Function<Plan.Scan, Keyed> scans) {
    if (node instanceof Plan.Scan scan) {
      return scans.apply(scan);
    }
    if (node instanceof Plan.SetOperation union) {
      List<Query> branches = new ArrayList<>();
      for (Query branch : union.branches()) {
        Keyed rows = keyed(branch.plan(), scans);
        branches.add(new Query(rows.plan(), with(branch.columns(), rows.key())));
      }
      Symbol key = new Symbol(SimpleType.STRING);
      return new Keyed(
          new Plan.SetOperation(union.kind(), branches, with(union.outputs(), key), union.order()),
          key);
    }
    Plan below = node.inputs().stream().filter(spine::contains).findFirst().orElseThrow();
    Keyed rows = keyed(below, scans);
    Plan copy;
    if (node instanceof Plan.Project project) {
      copy = new Plan.Project(rows.plan(), with(project.kept(), rows.key()), project.computed());
    } else if (node instanceof Plan.Unnest unnest) {
      copy =
          new Plan.Unnest(
              rows.plan(),
              with(unnest.kept(), rows.key()),
              unnest.array(),
              unnest.element(),
              unnest.position());
    } else {
      copy = Rewriter.withInputs(node, input -> spine.contains(input) ? rows.plan() : input);
    }
    return new Keyed(copy, rows.key());
  }

  static <T> List<T> with(List<T> items, T last) {
    return Stream.concat(items.stream(), Stream.of(last)).toList();
  }
}
