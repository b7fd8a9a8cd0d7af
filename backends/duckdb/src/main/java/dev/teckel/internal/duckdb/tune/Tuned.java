package dev.teckel.internal.duckdb.tune;

import dev.teckel.internal.duckdb.fence.DuckDbFences;
import dev.teckel.internal.duckdb.read.NumberedScans;
import dev.teckel.internal.duckdb.sql.DuckDbDialect;
import dev.teckel.internal.plan.emulate.WholeDraws;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.AsciiCase;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.SharedWindows;
import dev.teckel.internal.plan.shortcut.Shortcuts;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.plan.sql.SqlRenderer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** What makes a query quicker on DuckDB: its rules, and the sizes that it is told. */
public final class Tuned {
  private Tuned() {}

  /** The rules of a run. One whose memory is limited leaves out what cannot spill. */
  public static List<PlanRule> rules(boolean memoryIsLimited) {
    List<PlanRule> rules =
        new ArrayList<>(List.of(WholeDraws.RULE, SharedWindows.RULE, AsciiCase.RULE));
    rules.addAll(Shortcuts.RULES);
    if (!memoryIsLimited) {
      rules.add(Shortcuts.TOP_ROWS);
    }
    return List.copyOf(rules);
  }

  /** The rules here come last, since only the files tell whether they apply. */
  public static RenderedQuery render(
      Query scanned, NumberedScans numbered, Runnable checkCancelled) {
    Query query =
        DuckDbFences.apply(PlanRule.apply(List.of(UsedFields.RULE, ShortOrdinals.RULE), scanned));
    Set<InputTable> joined = Collections.newSetFromMap(new IdentityHashMap<>());
    findJoined(query.plan(), false, joined);
    return SqlRenderer.render(query, new DuckDbDialect(joined::contains, numbered, checkCancelled));
  }

  /** The most columns that an operator of the plan has. */
  public static int width(Plan plan) {
    return plan.inputs().stream().mapToInt(Tuned::width).reduce(plan.outputs().size(), Math::max);
  }

  /** The inputs whose size decides which side of a join is held in memory. */
  private static void findJoined(Plan plan, boolean belowJoin, Set<InputTable> found) {
    if (belowJoin && plan instanceof Plan.Scan scan) {
      found.add(scan.table());
    }
    boolean matters = isJoin(plan) || (belowJoin && !(plan instanceof Plan.Limit));
    plan.inputs().forEach(input -> findJoined(input, matters, found));
  }

  private static boolean isJoin(Plan plan) {
    return plan.inputs().size() > 1
        && !(plan instanceof Plan.SetOperation set && set.kind() == Plan.SetKind.UNION_ALL);
  }
}
