package dev.teckel.internal.plan.stream;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Refuses a random column of a stream that is read twice. A stream is computed anew for each
 * reader, so the column would have two values for one row.
 */
public final class Draws {
  private static final Pattern RANDOM_SQL =
      Pattern.compile("(?i)\\b(?:uuid|rand|randn|random|randstr|shuffle|uniform)\\s*\\(");

  private final Map<String, Plan> views = new HashMap<>();
  private final Set<Symbol> drawn = new HashSet<>();

  /** Declares that reading a table computes a pruned plan. */
  public synchronized void view(String table, Plan plan) {
    views.put(table, plan);
  }

  /** Notes the pruned plan of an output. What is still shared in it is a batch, which is stored. */
  public synchronized void run(Plan plan, Origin output) {
    if (plan instanceof Plan.Shared) {
      return;
    }
    if (!random(plan).stream().allMatch(drawn::add)) {
      throw Problems.failed(
          output,
          ErrorCode.UNSUPPORTED,
          "reads a random column of a stream, such as `uuid()`, that another branch reads too, and each would get values of its own",
          "compute it after the stream branches, or derive it from the row, as with `sha2`");
    }
    if (plan instanceof Plan.Stored stored && views.containsKey(stored.table())) {
      run(views.get(stored.table()), output);
    }
    plan.inputs().forEach(input -> run(input, output));
  }

  private static List<Symbol> random(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return project.computed().entrySet().stream()
          .filter(column -> ScalarFacts.varies(column.getValue()))
          .map(Map.Entry::getKey)
          .toList();
    }
    return plan instanceof Plan.RawSql sql && RANDOM_SQL.matcher(sql.text()).find()
        ? sql.outputs()
        : List.of();
  }
}
