package dev.teckel.internal.execution.increment;

import dev.teckel.internal.plan.increment.Obstacle;
import dev.teckel.internal.plan.increment.Partials;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiPredicate;

/** Computes the groupings of a tree from kept partial results, as far as those can be merged. */
final class Groupings {
  private final Sources sources;
  private final KeptResults kept;
  private final StoredState files;
  private final BiPredicate<String, String> isWithheld;

  /**
   * Those of one destination.
   *
   * @param isWithheld tells the columns of inputs whose values it must not keep
   */
  Groupings(
      Sources sources,
      KeptResults kept,
      StoredState files,
      BiPredicate<String, String> isWithheld) {
    this.sources = sources;
    this.kept = kept;
    this.files = files;
    this.isWithheld = isWithheld;
  }

  /** The highest groupings that can be merged. It fails if there are groupings, and none can. */
  List<Partials> of(Plan tree) throws Obstacle {
    List<Partials> found = new ArrayList<>();
    List<Obstacle> obstacles = new ArrayList<>();
    gather(tree, found, obstacles);
    if (!found.isEmpty() || obstacles.isEmpty()) {
      return found;
    }
    throw obstacles.get(obstacles.size() - 1);
  }

  private void gather(Plan plan, List<Partials> found, List<Obstacle> obstacles) {
    if (plan instanceof Plan.Aggregate node) {
      try {
        found.add(partials(node));
        return;
      } catch (Obstacle obstacle) {
        obstacles.add(obstacle);
      }
    }
    plan.inputs().forEach(input -> gather(input, found, obstacles));
  }

  private Partials partials(Plan.Aggregate node) throws Obstacle {
    sources.requireVersions(node);
    Partials partials = Partials.of(node, sources);
    for (DataType type : partials.types()) {
      if (!StoredState.holds(type)) {
        throw new Obstacle("groups values of " + type + ", which cannot be kept");
      }
    }
    if (partials.shows(isWithheld)) {
      throw new Obstacle("groups personal data that the output does not hold");
    }
    return partials;
  }

  /** Brings the results of some groupings up to date, and gives the tree that reads them. */
  Query merged(Query tree, List<Partials> groupings) {
    IdentityHashMap<Plan, Plan> merged = new IdentityHashMap<>();
    for (Partials partials : groupings) {
      String total = kept.totals(partials).kept().total().orElseThrow();
      merged.put(
          partials.node(), partials.finished(files.read(List.of(total), partials.types()).query()));
    }
    return PlainPlans.replace(tree, merged);
  }
}
