package dev.teckel.internal.duckdb.tune;

import dev.teckel.internal.duckdb.sql.DuckDbDialect;
import dev.teckel.internal.io.read.Dataset;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.SharedWindows;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.plan.sql.SqlRenderer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** A query's SQL, after every rewrite. */
public final class Tuned {
  private Tuned() {}

  public static RenderedQuery render(Query query) {
    Query tuned = AsciiCase.apply(UsedFields.apply(SharedWindows.apply(query)));
    Set<Dataset> joined = Collections.newSetFromMap(new IdentityHashMap<>());
    findJoined(tuned.plan(), false, joined);
    return SqlRenderer.render(tuned, new DuckDbDialect(joined::contains));
  }

  /** The inputs whose size decides which side of a join is held in memory. */
  private static void findJoined(Plan plan, boolean belowJoin, Set<Dataset> found) {
    if (belowJoin && plan instanceof Plan.Scan scan) {
      found.add(scan.dataset());
    }
    boolean matters = isJoin(plan) || (belowJoin && !(plan instanceof Plan.Limit));
    plan.inputs().forEach(input -> findJoined(input, matters, found));
  }

  private static boolean isJoin(Plan plan) {
    return plan.inputs().size() > 1
        && !(plan instanceof Plan.SetOperation set && set.kind() == Plan.SetKind.UNION_ALL);
  }
}
