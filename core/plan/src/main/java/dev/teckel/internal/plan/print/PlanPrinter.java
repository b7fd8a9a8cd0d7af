package dev.teckel.internal.plan.print;

import static dev.teckel.internal.plan.print.ScalarPrinter.escaped;
import static dev.teckel.internal.plan.print.ScalarPrinter.word;

import dev.teckel.internal.plan.compile.Program;
import dev.teckel.internal.plan.compile.Statement;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints a plan with one operator to a line, each above its inputs. */
public final class PlanPrinter implements Plan.Visitor<String> {
  private final ScalarPrinter scalars = new ScalarPrinter();

  private PlanPrinter() {}

  public static String of(Program program) {
    PlanPrinter printer = new PlanPrinter();
    return program.statements().stream().map(printer::statement).collect(Collectors.joining("\n"));
  }

  public static String of(Query query) {
    return new PlanPrinter().query("query", query);
  }

  private String statement(Statement statement) {
    return query(word(statement.kind()) + " " + escaped(statement.subject()), statement.query());
  }

  private String query(String title, Query query) {
    List<String> lines = new ArrayList<>();
    add(query.plan(), "  ", lines);
    return title + ": " + scalars.list(query.columns()) + "\n" + String.join("", lines);
  }

  /** Inputs are printed first, so that a symbol is named where it is made. */
  private void add(Plan plan, String indent, List<String> lines) {
    int own = lines.size();
    lines.add("");
    plan.inputs().forEach(input -> add(input, indent + "  ", lines));
    lines.set(own, indent + plan.accept(this).strip() + "\n");
  }

  private <V> String assigned(Map<Symbol, V> values, Function<V, String> print) {
    return each(
        values.entrySet(),
        entry -> {
          String value = print.apply(entry.getValue());
          return scalars.of(entry.getKey()) + " := " + value;
        });
  }

  private static <T> String each(Collection<T> items, Function<T, String> print) {
    return items.stream().map(print).collect(Collectors.joining(", "));
  }

  /** Nothing, if there is nothing to follow the word. */
  private static String clause(String word, String text) {
    return text.isEmpty() ? "" : " " + word + " " + text;
  }

  private String keys(List<SortKey> keys) {
    return each(
        keys,
        key ->
            scalars.of(key.symbol())
                + (key.descending() ? " desc" : "")
                + (key.nullsFirst() ? " nulls first" : ""));
  }

  private String numbered(Optional<Symbol> ordinal) {
    return clause("numbered", ordinal.map(scalars::of).orElse(""));
  }

  private String measure(Measure measure) {
    return word(measure.reducer())
        + ("(" + (measure.distinct() ? "distinct " : "") + scalars.list(measure.arguments()))
        + (clause("by", keys(measure.order())) + (measure.ignoreNulls() ? " ignore nulls)" : ")"))
        + clause("if", measure.filter().equals(Scalars.TRUE) ? "" : scalars.of(measure.filter()));
  }

  private String windowed(Windowed over) {
    return measure(over.measure())
        + clause("per", scalars.list(over.partition()))
        + clause("by", keys(over.order()))
        + over.extent()
            .map(
                frame ->
                    " "
                        + word(frame.unit())
                        + " "
                        + bound(frame.start())
                        + " to "
                        + bound(frame.end()))
            .orElse("");
  }

  private String bound(Windowed.Bound bound) {
    return bound.offset().map(offset -> scalars.of(offset) + " ").orElse("") + word(bound.edge());
  }

  @Override
  public String visitScan(Plan.Scan node) {
    List<String> names = node.table().schema().names();
    node.columns().forEach((symbol, position) -> scalars.name(symbol, names.get(position)));
    return "scan "
        + (node.table().origin().asset() + ": " + scalars.list(node.columns().keySet()))
        + numbered(node.ordinal())
        + clause(
            "where", node.conditions().isEmpty() ? "" : scalars.of(Scalars.and(node.conditions())))
        + clause("limit", node.limit().isPresent() ? "" + node.limit().getAsLong() : "");
  }

  @Override
  public String visitStored(Plan.Stored node) {
    return "read " + node.table() + ": " + scalars.list(node.columns().keySet());
  }

  @Override
  public String visitValues(Plan.Values node) {
    return "values "
        + (scalars.list(node.outputs()) + ": ")
        + each(node.rows(), row -> "(" + scalars.list(row) + ")");
  }

  @Override
  public String visitProject(Plan.Project node) {
    String kept = scalars.list(node.kept());
    String computed = assigned(node.computed(), scalars::of);
    return "project " + kept + (kept.isEmpty() || computed.isEmpty() ? "" : ", ") + computed;
  }

  @Override
  public String visitFilter(Plan.Filter node) {
    return "filter " + scalars.of(node.condition());
  }

  @Override
  public String visitAggregate(Plan.Aggregate node) {
    boolean plain = node.sets().equals(List.of(node.keys()));
    return ("aggregate " + assigned(node.measures(), this::measure)).strip()
        + clause(
            "per",
            plain
                ? scalars.list(node.keys())
                : each(node.sets(), set -> "(" + scalars.list(set) + ")"));
  }

  @Override
  public String visitWindow(Plan.Window node) {
    return "window " + assigned(node.measures(), this::windowed);
  }

  @Override
  public String visitJoin(Plan.Join node) {
    return word(node.type()) + " join on " + scalars.of(node.condition());
  }

  @Override
  public String visitAsOfJoin(Plan.AsOfJoin node) {
    return "as-of join at "
        + scalars.of(node.closeness())
        + clause("on", scalars.list(node.keys()));
  }

  @Override
  public String visitSetOperation(Plan.SetOperation node) {
    String branches = each(node.branches(), branch -> "(" + scalars.list(branch.columns()) + ")");
    return word(node.kind()) + " " + scalars.list(node.outputs()) + " of " + branches;
  }

  @Override
  public String visitSort(Plan.Sort node) {
    return "sort" + clause("by", keys(node.keys())) + numbered(node.ordinal());
  }

  @Override
  public String visitLimit(Plan.Limit node) {
    return "limit "
        + (node.count().isPresent() ? node.count().getAsLong() : "all")
        + clause("after", node.offset() == 0 ? "" : String.valueOf(node.offset()))
        + clause("by", keys(node.keys()));
  }

  @Override
  public String visitUnnest(Plan.Unnest node) {
    return "unnest "
        + (scalars.of(node.array()) + " as " + scalars.of(node.element()))
        + numbered(node.position())
        + clause("keeping", scalars.list(node.kept()));
  }

  @Override
  public String visitHint(Plan.Hint node) {
    return "hint " + node.name() + " " + scalars.list(node.parameters());
  }

  @Override
  public String visitRawSql(Plan.RawSql node) {
    return "native query " + scalars.list(node.outputs()) + ": " + escaped(node.text().strip());
  }

  @Override
  public String visitShared(Plan.Shared node) {
    return "shared";
  }
}
