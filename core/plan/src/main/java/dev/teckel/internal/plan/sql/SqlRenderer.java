package dev.teckel.internal.plan.sql;

import static dev.teckel.internal.plan.scalar.Scalars.and;

import dev.teckel.internal.plan.emulate.AsOfWindow;
import dev.teckel.internal.plan.node.InputTable;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renders a pruned plan as one query, in which every name is generated. */
public final class SqlRenderer implements Plan.Visitor<String> {
  private final Dialect dialect;
  private final ScalarRenderer scalars;
  private final List<InputTable> tables = new ArrayList<>();
  private final List<Origin> userQueries = new ArrayList<>();
  private int depth;
  private int aliasCount;

  private SqlRenderer(Dialect dialect) {
    this.dialect = dialect;
    this.scalars = new ScalarRenderer(dialect);
  }

  /** The query, with its columns named {@code c0}, {@code c1} and so on. */
  public static RenderedQuery render(Query query, Dialect dialect) {
    return render(query, dialect, List.of());
  }

  /** A query that runs together with earlier statements, whose failures it numbers on from. */
  public static RenderedQuery render(Query query, Dialect dialect, List<Failure> earlier) {
    SqlRenderer renderer = new SqlRenderer(dialect);
    renderer.scalars.failures().addAll(earlier);
    return new RenderedQuery(
        renderer.positional(query),
        renderer.scalars.failures(),
        renderer.tables,
        renderer.userQueries);
  }

  private String positional(Query query) {
    List<String> items =
        IntStream.range(0, query.columns().size())
            .mapToObj(i -> scalars.render(query.columns().get(i)) + " AS c" + i)
            .toList();
    if (query.plan() instanceof Plan.Sort sort && sort.ordinal().isEmpty()) {
      return select(items, sort.input()) + orderBy(sort.keys());
    }
    return select(items, query.plan());
  }

  private String line() {
    return "\n" + "  ".repeat(depth);
  }

  private String nested(Supplier<String> query) {
    depth++;
    String inner = line() + query.get();
    depth--;
    return "(" + inner + line() + ") t" + ++aliasCount;
  }

  private String nested(Plan plan) {
    return nested(() -> plan.accept(this));
  }

  /** SQL has no empty select list, so rows without columns carry a constant. */
  private String items(List<String> items) {
    return "SELECT " + (items.isEmpty() ? "1 AS none" + ++aliasCount : String.join(", ", items));
  }

  private String select(List<String> items, Plan from) {
    if (from instanceof Plan.Filter filter) {
      return items(items)
          + line()
          + "FROM "
          + nested(filter.input())
          + line()
          + "WHERE "
          + scalars.renderInPlace(filter.condition());
    }
    return items(items) + line() + "FROM " + nested(from);
  }

  private <V> List<String> named(
      List<Symbol> passed, Map<Symbol, V> computed, BiFunction<Symbol, V, String> render) {
    List<String> items = new ArrayList<>(scalars.render(passed));
    computed.forEach(
        (symbol, value) ->
            items.add(render.apply(symbol, value) + " AS " + scalars.render(symbol)));
    return items;
  }

  private String orderBy(List<SortKey> keys) {
    return keys.isEmpty() ? "" : line() + scalars.orderBy(keys);
  }

  private String list(List<? extends Scalar> values) {
    return String.join(", ", scalars.render(values));
  }

  @Override
  public String visitScan(Plan.Scan node) {
    tables.add(node.table());
    List<String> items = named(List.of(), node.columns(), (symbol, position) -> "c" + position);
    node.ordinal().ifPresent(ordinal -> items.add("ord AS " + scalars.render(ordinal)));
    return items(items)
        + line()
        + "FROM "
        + nested(
            () ->
                dialect.scan(
                    node.table(),
                    List.copyOf(node.columns().values()),
                    node.ordinal().isPresent()));
  }

  @Override
  public String visitStored(Plan.Stored node) {
    return items(named(List.of(), node.columns(), (symbol, position) -> "c" + position))
        + " FROM "
        + node.table();
  }

  @Override
  public String visitValues(Plan.Values node) {
    return node.rows().stream()
        .map(row -> "(" + list(row) + ")")
        .collect(
            Collectors.joining(
                ", ",
                "SELECT * FROM (VALUES ",
                ") t" + ++aliasCount + "(" + list(node.outputs()) + ")"));
  }

  @Override
  public String visitProject(Plan.Project node) {
    return select(
        named(node.kept(), node.computed(), (symbol, value) -> scalars.renderInPlace(value)),
        node.input());
  }

  @Override
  public String visitFilter(Plan.Filter node) {
    return select(List.of("*"), node);
  }

  @Override
  public String visitAggregate(Plan.Aggregate node) {
    String sql =
        select(
            named(
                node.keys(),
                node.measures(),
                (symbol, measure) -> measure(measure, symbol.type(), Optional.empty())),
            node.input());
    if (node.sets().size() == 1) {
      return node.keys().isEmpty() ? sql : sql + line() + "GROUP BY " + list(node.keys());
    }
    return sql
        + line()
        + node.sets().stream()
            .map(set -> "(" + list(set) + ")")
            .collect(Collectors.joining(", ", "GROUP BY GROUPING SETS (", ")"));
  }

  @Override
  public String visitWindow(Plan.Window node) {
    List<String> items =
        named(
            List.of(),
            node.measures(),
            (symbol, windowed) ->
                measure(windowed.measure(), symbol.type(), Optional.of(windowed)));
    items.add(0, "*");
    return select(items, node.input());
  }

  private String measure(Measure measure, DataType type, Optional<Windowed> window) {
    MeasureRenderer application = new MeasureRenderer(dialect, scalars, measure, window);
    return dialect.measure(
        measure.reducer(), scalars.render(measure.arguments()), type, application);
  }

  @Override
  public String visitJoin(Plan.Join node) {
    String kind =
        switch (node.type()) {
          case INNER, CROSS -> "";
          case LEFT -> "LEFT ";
          case RIGHT -> "RIGHT ";
          case OUTER -> "FULL ";
          case LEFT_SEMI -> dialect.existenceJoin("SEMI") + " ";
          case LEFT_ANTI -> dialect.existenceJoin("ANTI") + " ";
        };
    return join(node, kind, node.condition());
  }

  @Override
  public String visitAsOfJoin(Plan.AsOfJoin node) {
    if (!dialect.hasAsOfJoin()) {
      return AsOfWindow.of(node).accept(this);
    }
    return join(
        node,
        "ASOF LEFT ",
        and(Stream.concat(node.keys().stream(), Stream.of(node.closeness())).toList()));
  }

  private String join(Plan node, String kind, Scalar condition) {
    return "SELECT *"
        + line()
        + "FROM "
        + nested(node.inputs().get(0))
        + line()
        + kind
        + "JOIN "
        + nested(node.inputs().get(1))
        + " ON "
        + scalars.renderInJoin(condition);
  }

  @Override
  public String visitSetOperation(Plan.SetOperation node) {
    return byPosition(node, () -> combined(node.kind(), node.branches()));
  }

  /** Names the columns of a query that has a node's outputs as {@code c0}, {@code c1} and so on. */
  private String byPosition(Plan node, Supplier<String> query) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    node.outputs().forEach(symbol -> positions.put(symbol, positions.size()));
    return items(named(List.of(), positions, (symbol, position) -> "c" + position))
        + line()
        + "FROM "
        + nested(query);
  }

  /** Halves a long union, since an engine's parser recurses once for each operator in a row. */
  private String combined(Plan.SetKind kind, List<Query> branches) {
    if (branches.size() == 1) {
      return "(" + positional(branches.get(0)) + ")";
    }
    int half = branches.size() / 2;
    return "("
        + combined(kind, branches.subList(0, half))
        + line()
        + kind.name().replace('_', ' ')
        + line()
        + combined(kind, branches.subList(half, branches.size()))
        + ")";
  }

  @Override
  public String visitSort(Plan.Sort node) {
    Optional<String> number =
        node.ordinal()
            .flatMap(
                ordinal ->
                    dialect
                        .rowNumber(node.keys().isEmpty() ? "" : scalars.orderBy(node.keys()))
                        .map(sql -> sql + " AS " + scalars.render(ordinal)));
    if (number.isPresent()) {
      return select(List.of("*", number.get()), node.input());
    }
    Supplier<String> sorted = () -> select(List.of("*"), node.input()) + orderBy(node.keys());
    return node.ordinal()
        .map(
            ordinal ->
                "SELECT *, row_number() OVER () AS "
                    + scalars.render(ordinal)
                    + line()
                    + "FROM "
                    + (node.keys().isEmpty() ? nested(node.input()) : nested(sorted)))
        .orElseGet(sorted);
  }

  @Override
  public String visitLimit(Plan.Limit node) {
    return select(List.of("*"), node.input())
        + orderBy(node.keys())
        + (node.count().isPresent()
                && node.count().getAsLong() <= dialect.largestLimit() - node.offset()
            ? line() + "LIMIT " + node.count().getAsLong()
            : "")
        + (node.offset() > 0
            ? line() + "OFFSET " + Math.min(node.offset(), dialect.largestLimit())
            : "");
  }

  @Override
  public String visitUnnest(Plan.Unnest node) {
    String array = scalars.render(node.array());
    List<String> items = new ArrayList<>(scalars.render(node.kept()));
    items.addAll(
        dialect.unnest(
            array, scalars.render(node.element()), node.position().map(scalars::render)));
    return select(items, node.input());
  }

  @Override
  public String visitHint(Plan.Hint node) {
    String parameters = node.parameters().isEmpty() ? "" : "(" + list(node.parameters()) + ")";
    return select(List.of("/*+ " + node.name() + parameters + " */ *"), node.input());
  }

  @Override
  public String visitRawSql(Plan.RawSql node) {
    userQueries.add(node.origin());
    return byPosition(
        node,
        () ->
            dialect.rawSql(
                node, node.views().stream().map(view -> positional(view.query())).toList()));
  }

  @Override
  public String visitShared(Plan.Shared node) {
    throw new IllegalStateException("shared nodes are resolved before a plan is rendered");
  }
}
