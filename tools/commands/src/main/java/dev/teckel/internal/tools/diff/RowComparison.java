package dev.teckel.internal.tools.diff;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.expr.Syntax;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.tools.Unknown;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.execution.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows of two frames in the engine, and fetches only counts and examples. Its queries
 * hold no text of the user's: the columns are {@code c0}, {@code c1} and so on.
 */
final class RowComparison<F> {
  private static final List<String> SIDES = List.of("a", "b");

  private final NamedFrame<F> before;
  private final NamedFrame<F> after;
  private final DiffSettings settings;
  private final Mask mask;
  private final List<ColumnPairs.Pair> pairs;
  private final List<String> names;
  private final List<Integer> all;
  private final List<Integer> key;
  private final Map<String, F> views = new HashMap<>();

  RowComparison(
      NamedFrame<F> before,
      NamedFrame<F> after,
      ColumnPairs columns,
      DiffSettings settings,
      Mask mask) {
    this.before = before;
    this.after = after;
    this.settings = settings;
    this.mask = mask;
    pairs = columns.pairs();
    names = columns.names();
    all = IntStream.range(0, pairs.size()).boxed().toList();
    key = settings.key().stream().map(this::position).distinct().toList();
  }

  private int position(String name) {
    List<Integer> found = Names.matches(name, names);
    if (found.size() != 1) {
      throw TeckelException.invalid(
          Names.suggest(
              Diagnostic.error(
                      ErrorCode.UNKNOWN_COLUMN,
                      "the key `" + name + "` is not a column that both sides have")
                  .withHelp("both have " + Unknown.listed(names)),
              name,
              names));
    }
    return found.get(0);
  }

  Difference.RowChanges run() {
    views.put("a", numbered(before, ColumnPairs.Pair::oldValue));
    views.put("b", numbered(after, ColumnPairs.Pair::newValue));
    return key.isEmpty() ? byWholeRows() : byKey();
  }

  private F numbered(NamedFrame<F> side, Function<ColumnPairs.Pair, Expr> value) {
    Map<String, Expr> columns = new LinkedHashMap<>();
    columns.put("here", new ExprBuilder(Span.NONE).bool(true));
    all.forEach(i -> columns.put("c" + i, value.apply(pairs.get(i))));
    return side.select(columns).frame();
  }

  private Difference.RowChanges byWholeRows() {
    String columns = "here" + each(all, ", c#", "");
    keep(
        "SELECT "
            + columns
            + ", sum(side) AS surplus FROM (SELECT *, -1 AS side FROM a UNION ALL"
            + " SELECT *, 1 AS side FROM b) GROUP BY "
            + columns
            + " HAVING sum(side) <> 0");
    List<Long> counts =
        counts("SELECT sum(greatest(surplus, 0)), sum(greatest(-surplus, 0)) FROM d");
    long old = counts("SELECT count(*) FROM a").get(0);
    String rows = "SELECT " + columns + " FROM d WHERE surplus %s 0 ORDER BY " + columns;
    return new Difference.RowChanges(
        List.of(),
        old,
        old + counts.get(0) - counts.get(1),
        counts.get(0),
        counts.get(1),
        0,
        Map.of(),
        new Difference.Examples(
            examples(rows.formatted(">"), counts.get(0)),
            examples(rows.formatted("<"), counts.get(1)),
            List.of()));
  }

  private Difference.RowChanges byKey() {
    List<Long> sizes = SIDES.stream().map(this::sizeIfUnique).toList();
    List<Integer> values = all.stream().filter(i -> !key.contains(i)).toList();
    keep(
        "SELECT * FROM (SELECT a.here AS was, b.here AS stays"
            + each(all, ", a.c# AS a#, b.c# AS b#", "")
            + values.stream()
                .map(i -> ", a.here AND b.here AND " + differs(i) + " AS d" + i)
                .collect(Collectors.joining())
            + " FROM a FULL JOIN b ON "
            + each(key, "a.c# <=> b.c#", " AND ")
            + ") WHERE was IS NULL OR stays IS NULL"
            + each(values, " OR d#", ""));
    List<Long> counts =
        counts(
            "SELECT count_if(was IS NULL), count_if(stays IS NULL), count_if(was AND stays)"
                + each(values, ", count_if(d#)", "")
                + " FROM d");
    Map<String, Long> changedValues = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      changedValues.put(names.get(values.get(i)), counts.get(3 + i));
    }
    changedValues.values().removeIf(count -> count == 0);
    return new Difference.RowChanges(
        key.stream().map(names::get).toList(),
        sizes.get(0),
        sizes.get(1),
        counts.get(0),
        counts.get(1),
        counts.get(2),
        changedValues,
        new Difference.Examples(
            examples(lacking("was", "b#"), counts.get(0)),
            examples(lacking("stays", "a#"), counts.get(1)),
            counts.get(2) == 0 ? List.of() : changedRows(values)));
  }

  private String differs(int column) {
    String test = "NOT (a.c# <=> b.c#)";
    if (settings.tolerance() > 0 && pairs.get(column).isApproximate()) {
      // Infinity and NaN give NaN, which is greater than any number.
      test +=
          " AND NOT coalesce(abs(a.c# - b.c#) / nullif(greatest(abs(a.c#), abs(b.c#)), 0) <= "
              + settings.tolerance()
              + ", false)";
    }
    return each(List.of(column), test, "");
  }

  private String lacking(String side, String value) {
    return "SELECT true"
        + each(all, ", " + value, "")
        + " FROM d WHERE "
        + side
        + " IS NULL ORDER BY "
        + each(key, value, ", ");
  }

  private long sizeIfUnique(String side) {
    String columns = each(key, "c#", ", ");
    String groups = "SELECT count(*) AS n, " + columns + " FROM " + side + " GROUP BY " + columns;
    List<Long> counts = counts("SELECT sum(n), max(n) FROM (" + groups + ")");
    if (counts.get(1) <= 1) {
      return counts.get(0);
    }
    List<@Nullable Object> row = fetch(groups + " ORDER BY n DESC, " + columns, 1).get(0);
    throw TeckelException.failed(
        Diagnostic.error(
                ErrorCode.DUPLICATE,
                "the "
                    + (side.equals("a") ? "old" : "new")
                    + " side has "
                    + row.get(0)
                    + " rows with the key "
                    + DiffText.key(shown(key, i -> row.get(1 + key.indexOf(i)))))
            .at(after.origin())
            .withHelp("add columns to `--key`, or leave it out to compare whole rows"));
  }

  /** The rows of a query that gives one column more before the pairs. */
  private List<Map<String, @Nullable Object>> examples(String query, long count) {
    return count == 0
        ? List.of()
        : fetch(query, settings.examples()).stream()
            .map(row -> shown(all, i -> row.get(1 + i)))
            .toList();
  }

  private List<Difference.ChangedRow> changedRows(List<Integer> values) {
    String query =
        "SELECT "
            + each(all, "a#, b#", ", ")
            + each(values, ", d#", "")
            + " FROM d WHERE was AND stays ORDER BY "
            + each(key, "a#", ", ");
    List<Difference.ChangedRow> rows = new ArrayList<>();
    for (List<@Nullable Object> row : fetch(query, settings.examples())) {
      List<Integer> changed =
          IntStream.range(0, values.size())
              .filter(i -> Objects.equals(row.get(2 * all.size() + i), true))
              .mapToObj(values::get)
              .toList();
      rows.add(
          new Difference.ChangedRow(
              shown(key, i -> row.get(2 * i)),
              shown(changed, i -> row.get(2 * i)),
              shown(changed, i -> row.get(2 * i + 1))));
    }
    return rows;
  }

  private Map<String, @Nullable Object> shown(
      List<Integer> columns, IntFunction<@Nullable Object> values) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    for (int i : columns) {
      Object value = values.apply(i);
      row.put(names.get(i), value == null ? null : mask.value(after.name(), names.get(i), value));
    }
    return row;
  }

  /** Makes the rows that differ the view {@code d}, which is computed once. */
  private void keep(String query) {
    views.put("d", after.backend().share(select(query).frame()));
  }

  private List<Long> counts(String query) {
    return fetch(query, 1).get(0).stream()
        .map(count -> count instanceof Number number ? number.longValue() : 0L)
        .toList();
  }

  private List<List<@Nullable Object>> fetch(String query, int rows) {
    return rows == 0 ? List.of() : select(query).limit(rows).fetch(rows).values();
  }

  private NamedFrame<F> select(String query) {
    QueryTree tree =
        ExpressionParser.parseQuery(
            PlacedText.at(query, Span.NONE), Subject.ofAsset(after.name()), Syntax.DEFAULT);
    List<AssetRef> read =
        views.keySet().stream().map(name -> new AssetRef(name, Span.NONE)).toList();
    Sql step = new Sql(after.origin(), query, Span.NONE, read, Optional.of(tree));
    return after.with(after.backend().apply(step, views));
  }

  /** A text for each column, with its number in the place of {@code #}. */
  private static String each(List<Integer> columns, String text, String separator) {
    return columns.stream()
        .map(i -> text.replace("#", i.toString()))
        .collect(Collectors.joining(separator));
  }
}
