package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Moves a measure down to an earlier window over the same partitions, if it needs nothing from in
 * between. An engine sorts once for one operator, and again for the next.
 */
public final class SharedWindows {
  public static final PlanRule RULE =
      PlanRule.ofOperators(
          "share-windows", plan -> plan instanceof Plan.Window window ? lowered(window) : plan);

  private SharedWindows() {}

  private static Plan lowered(Plan.Window window) {
    Plan input = window.input();
    Map<Symbol, Windowed> staying = new LinkedHashMap<>();
    for (Map.Entry<Symbol, Windowed> entry : window.measures().entrySet()) {
      Optional<Plan> merged = with(input, entry.getKey(), entry.getValue());
      if (merged.isPresent()) {
        input = merged.get();
      } else {
        staying.put(entry.getKey(), entry.getValue());
      }
    }
    return staying.isEmpty() ? input : new Plan.Window(input, staying);
  }

  /** The plan with one more column, if a window in it can compute that. */
  private static Optional<Plan> with(Plan plan, Symbol result, Windowed measure) {
    if (plan instanceof Plan.Project project) {
      List<Symbol> kept = new ArrayList<>(project.kept());
      kept.add(result);
      return with(project.input(), result, measure)
          .map(input -> new Plan.Project(input, kept, project.computed()));
    }
    if (!(plan instanceof Plan.Window window) || !canCompute(window.input(), measure)) {
      return Optional.empty();
    }
    if (window.measures().values().stream()
        .noneMatch(other -> other.partition().equals(measure.partition()))) {
      return with(window.input(), result, measure)
          .map(input -> new Plan.Window(input, window.measures()));
    }
    Map<Symbol, Windowed> both = new LinkedHashMap<>(window.measures());
    both.put(result, measure);
    return Optional.of(new Plan.Window(window.input(), both));
  }

  private static boolean canCompute(Plan input, Windowed measure) {
    Set<Symbol> there = new HashSet<>(input.outputs());
    return measure.operands().stream()
        .allMatch(operand -> there.containsAll(ScalarFacts.columns(operand)));
  }
}
