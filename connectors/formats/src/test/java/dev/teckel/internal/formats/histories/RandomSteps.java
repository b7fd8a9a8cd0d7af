package dev.teckel.internal.formats.histories;

import java.util.ArrayList;
import java.util.List;

/**
 * Steps from `t`, `other` and `dim` to `r`, which has the columns `day` and `k` unless it says so.
 *
 * @param ordered whether the order of its rows is defined
 */
record RandomSteps(List<String> entries, boolean ordered, boolean hasKeys) {
  /** Each keeps the columns `id`, `day`, `k` and `n`. Those that keep the order come first. */
  private static final List<String> ROW_BY_ROW =
      List.of(
          "where: {from: @, filter: 'n > 0'}",
          "addColumns: {from: @, columns: [{name: n, expression: 'n * 2 + id'}]}",
          "addColumns: {from: @, columns: [{name: day, expression: 'date_add(day, 1)'}]}",
          "castColumns: {from: @, columns: [{name: n, targetType: 'decimal(30,2)'}]}",
          "assertion: {from: @, onFailure: drop, checks: [{column: k, rule: not_null}]}",
          sql("SELECT id, day, k, n + x AS n FROM @ LATERAL VIEW explode(array(1, 2)) e AS x"),
          sql("SELECT id, day, k, n FROM @ UNION ALL SELECT id, day, k, n FROM other#"),
          sql("SELECT id, day, k, n FROM @ UNION ALL SELECT id, day, upper(k), n FROM @"),
          sql("SELECT id, day, label AS k, n FROM @ s LEFT JOIN dim# dim ON s.k = dim.k"),
          sql("SELECT id, day, label AS k, n FROM dim# dim JOIN @ s ON s.k = dim.k"),
          sql("SELECT * FROM @ WHERE k NOT IN (SELECT k FROM dim# WHERE label = 'one')"));

  private static final int KEEPING_ORDER = 6;

  private static final List<String> WITH_KEYS =
      List.of(
          sql(
              "SELECT day, k, count(*) AS rows, sum(n) AS total, avg(n) AS mean FROM @ GROUP BY day, k"),
          sql("SELECT day, min(k) AS k, max(n) AS most FROM @ GROUP BY day HAVING count(*) > 1"),
          sql("SELECT k, max(day) AS day, count(n) FILTER (WHERE n > 2) AS big FROM @ GROUP BY k"),
          sql(
              "SELECT day, k, sum(n) AS total, grouping(k) AS level FROM @ GROUP BY ROLLUP (day, k)"),
          sql(
              "SELECT day, min(k) AS k, count(DISTINCT n) AS kinds, median(n) AS middle FROM @ GROUP BY day"),
          sql("SELECT id, day, k, sum(n) OVER (PARTITION BY day) AS total FROM @"),
          sql("SELECT id, day, k, rank() OVER (PARTITION BY k, day ORDER BY n) AS place FROM @"),
          sql("SELECT id, day, k, n FROM @ WHERE n > (SELECT avg(n) FROM t#)"),
          sql("SELECT s.id, s.day, s.k, o.n FROM @ s JOIN other# o ON s.day = o.day"),
          sql("SELECT s.id, o.day, s.k, o.n FROM @ s LEFT JOIN other# o ON s.day = o.day"),
          sql("SELECT day, k, s.n, o.id FROM @ s FULL JOIN other# o USING (day, k)"),
          sql("SELECT day, k, 1 AS one FROM @ EXCEPT SELECT day, k, 1 FROM other#"),
          sql("SELECT DISTINCT day, k, 1 AS one FROM @"),
          sql("SELECT id, day, k FROM @ ORDER BY id DESC, k LIMIT 3"),
          "distinct: {from: @, columns: [day, id]}",
          "orderBy: {from: @, columns: [n]}");

  private static final List<String> WITHOUT_KEYS =
      List.of(
          sql(
              "SELECT count(*) AS rows, sum(n) AS total, min(day) AS first, bool_or(n > 5) AS big FROM @"),
          "pivot: {from: @, groupBy: [day], pivotColumn: k, agg: ['sum(n)']}");

  private static String sql(String query) {
    return "sql: {query: \"" + query + "\"}";
  }

  static RandomSteps of(RandomHistory history) {
    List<String> steps = new ArrayList<>();
    boolean ordered = true;
    for (int i = history.random.nextInt(3); i > 0; i--) {
      int step = history.random.nextInt(ROW_BY_ROW.size());
      steps.add(ROW_BY_ROW.get(step));
      ordered &= step < KEEPING_ORDER;
    }
    boolean hasKeys = !history.oneIn(10);
    if (!hasKeys || !history.oneIn(3)) {
      steps.add(history.any(hasKeys ? WITH_KEYS : WITHOUT_KEYS));
      String last = steps.get(steps.size() - 1);
      ordered &= last.startsWith("orderBy");
      if (!ordered && last.startsWith("distinct")) {
        steps.remove(last);
      }
    }
    steps.add("where: {from: @, filter: 'true'}");
    List<String> entries = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      String name = i == steps.size() - 1 ? "r#" : "s" + (i + 1) + "#";
      entries.add(
          "name: " + name + ", " + steps.get(i).replace("@", i == 0 ? "t#" : "s" + i + "#"));
    }
    return new RandomSteps(entries, ordered, hasKeys);
  }
}
