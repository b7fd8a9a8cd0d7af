package dev.teckel.internal.execution.increment;

import dev.teckel.internal.plan.increment.Obstacle;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.increment.PlanDigest;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The inputs of one destination, as its plans see them. */
final class Sources implements RowWise.Weights {
  private final Function<String, Optional<TrackedInput>> inputs;
  private final State before;

  Sources(Function<String, Optional<TrackedInput>> inputs, State before) {
    this.inputs = inputs;
    this.before = before;
  }

  TrackedInput input(Plan.Scan scan) {
    return inputs.apply(scan.table().origin().asset()).orElseThrow();
  }

  /** Fails unless a later run can tell whether the rows of each scan are the same. */
  void requireVersions(Plan tree) throws Obstacle {
    for (Plan.Scan scan : PlainPlans.scans(tree)) {
      String name = scan.table().origin().asset();
      if (inputs.apply(name).map(TrackedInput::version).orElse("").isEmpty()) {
        throw new Obstacle("does not tell when it has changed");
      }
    }
  }

  /**
   * A folder outweighs a file. Of two folders, the one that changes more often or has more files
   * does.
   */
  @Override
  public long of(Plan.Scan scan) {
    TrackedInput input = input(scan);
    if (!input.hasFiles() || input.isOneFile()) {
      return input.hasFiles() ? 1 : 0;
    }
    return 2 + (input.changes(before.input(input.name())) << Integer.SIZE) + input.files().size();
  }

  /** The digest of some values, and of the rows of each scan of a tree that is not divided. */
  String digest(List<?> values, Plan tree, List<Plan.Scan> divided) {
    List<String> versions =
        PlainPlans.scans(tree).stream()
            .map(scan -> isAmong(divided, scan) ? "" : input(scan).version())
            .toList();
    return digest(List.of(values, versions));
  }

  /** The digest of some values, whatever rows their scans give. */
  String digest(List<?> values) {
    return PlanDigest.of(values, scan -> input(scan).meaning(scan));
  }

  @SuppressWarnings("ReferenceEquality") // Two scans of one input may be equal, and are still two.
  static boolean isAmong(List<Plan.Scan> scans, Plan.Scan wanted) {
    return scans.stream().anyMatch(scan -> scan == wanted);
  }

  boolean isUnchanged(TrackedInput input) {
    return !input.version().isEmpty()
        && before
            .input(input.name())
            .filter(old -> old.version().equals(input.version()))
            .isPresent();
  }

  /** Words for a column of a scan that is not read as it was. */
  Optional<String> changedColumn(Plan.Scan scan) {
    TrackedInput input = input(scan);
    Map<String, String> was = before.input(input.name()).map(State.Input::columns).orElse(Map.of());
    return input.columns(scan).entrySet().stream()
        .filter(column -> !was.isEmpty() && !column.getValue().equals(was.get(column.getKey())))
        .map(
            column ->
                "the column `"
                    + column.getKey()
                    + "` of input `"
                    + input.name()
                    + (was.containsKey(column.getKey())
                        ? "` has another type or spelling"
                        : "` is new"))
        .findFirst();
  }

  FileDifferences changes(List<Plan.Scan> divided, State state, Optional<List<String>> keysBefore) {
    return new FileDifferences(divided, this::input, state, keysBefore);
  }
}
