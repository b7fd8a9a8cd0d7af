package dev.teckel.internal.plan.increment;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.divide;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.common.Widening;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * A grouping in two stages: partial results of each file, and their merge. A table of partial
 * results has the keys, and then the partial measures. Merging some gives another such table.
 */
public final class Partials {
  /** No number of rows makes a sum of values with so few digits overflow. */
  private static final int SAFE_PRECISION = 19;

  /** A measure of a file's rows. A sum that may overflow has the count of its values after it. */
  private record Partial(Measure measure, DataType type, boolean mayOverflow) {}

  private final Plan.Aggregate node;
  private final RowWise rows;
  private final List<Partial> partials = new ArrayList<>();

  /** Where the partial measures of each of the grouping's own start. */
  private final Map<Symbol, Integer> starts = new HashMap<>();

  private Partials(Plan.Aggregate node, RowWise rows) {
    this.node = node;
    this.rows = rows;
  }

  public static Partials of(Plan.Aggregate node, RowWise.Weights weights) throws Obstacle {
    Partials found = new Partials(node, RowWise.of(node.input(), weights));
    RowPlaces.of(new Query(node, node.outputs()));
    for (Map.Entry<Symbol, Measure> entry : node.measures().entrySet()) {
      found.starts.put(entry.getKey(), found.partials.size());
      found.split(entry.getValue(), entry.getKey().type());
    }
    return found;
  }

  public Plan.Aggregate node() {
    return node;
  }

  public RowWise rows() {
    return rows;
  }

  public List<DataType> types() {
    return Stream.concat(
            node.keys().stream().map(Symbol::type), partials.stream().map(Partial::type))
        .toList();
  }

  /** Whether the partial results show values that come from certain columns of inputs. */
  public boolean shows(BiPredicate<String, String> columns) {
    Set<Symbol> shown = new HashSet<>(node.keys());
    partials.stream()
        .filter(partial -> partial.measure().reducer() != Reducer.COUNT)
        .flatMap(partial -> partial.measure().arguments().stream())
        .forEach(value -> shown.addAll(ScalarFacts.columns(value)));
    return reaches(node.input(), shown, columns);
  }

  private static boolean reaches(
      Plan plan, Set<Symbol> shown, BiPredicate<String, String> columns) {
    if (plan instanceof Plan.Scan scan) {
      List<String> names = scan.table().schema().names();
      return scan.columns().entrySet().stream()
          .filter(column -> shown.contains(column.getKey()))
          .anyMatch(
              column -> columns.test(scan.table().origin().asset(), names.get(column.getValue())));
    }
    if (plan instanceof Plan.Project project) {
      project.computed().entrySet().stream()
          .filter(column -> shown.contains(column.getKey()) && column.getKey().type() != BOOLEAN)
          .forEach(column -> shown.addAll(ScalarFacts.columns(column.getValue())));
    } else if (!(plan instanceof Plan.Filter
        || plan instanceof Plan.Join
        || plan instanceof Plan.Sort)) {
      plan.inputs().forEach(input -> shown.addAll(input.outputs()));
    }
    return plan.inputs().stream().anyMatch(input -> reaches(input, shown, columns));
  }

  private void split(Measure measure, DataType type) throws Obstacle {
    Reducer reducer = measure.reducer();
    if (measure.distinct() && reducer != Reducer.MIN && reducer != Reducer.MAX) {
      throw new Obstacle("has an aggregate of distinct values, which cannot be merged");
    }
    switch (reducer) {
      case GROUPING -> {}
      case COUNT, MIN, MAX, ALL, ANY -> partials.add(new Partial(measure, type, false));
      case SUM -> addSum(measure, type, false);
      case AVERAGE -> {
        Scalar value = measure.arguments().get(0);
        if (value.type().isFloating() || mayOverflow(value)) {
          addSum(as(measure, Reducer.SUM, asDouble(value)), DOUBLE, true);
        } else {
          int scale = Widening.asDecimal(value.type()).scale();
          addSum(
              as(measure, Reducer.SUM, value),
              new DecimalType(DecimalType.MAX_PRECISION, scale),
              true);
        }
      }
      default -> throw new Obstacle("has an aggregate that cannot be merged");
    }
  }

  private void addSum(Measure sum, DataType type, boolean counted) {
    Scalar value = sum.arguments().get(0);
    partials.add(new Partial(sum, type, mayOverflow(value)));
    if (counted || mayOverflow(value)) {
      partials.add(new Partial(as(sum, Reducer.COUNT, value), LONG, false));
    }
  }

  private static boolean mayOverflow(Scalar value) {
    return value.type() instanceof DecimalType decimal && decimal.precision() > SAFE_PRECISION;
  }

  private static Measure as(Measure measure, Reducer reducer, Scalar value) {
    return Measure.of(reducer, value).where(measure.filter());
  }

  private static Scalar asDouble(Scalar value) {
    return value.type() == DOUBLE ? value : op(Op.WIDEN, DOUBLE, value);
  }

  /** The partial results of each file, with its key as the last column. */
  public Query ofFiles(RowWise.Keyed files) {
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    partials.forEach(partial -> measures.put(new Symbol(partial.type()), partial.measure()));
    List<Symbol> keys = RowWise.with(node.keys(), files.key());
    List<Symbol> columns = new ArrayList<>(node.keys());
    columns.addAll(measures.keySet());
    return new Query(
        new Plan.Aggregate(files.plan(), keys, List.of(keys), measures),
        RowWise.with(columns, files.key()));
  }

  /** One partial result for each group. Further columns of the table are passed over. */
  public Query merged(Query table) {
    List<Symbol> keys = table.columns().subList(0, node.keys().size());
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    merge(table, measures).forEach(value -> computed.put(new Symbol(value.type()), value));
    Plan merged =
        new Plan.Project(
            new Plan.Aggregate(table.plan(), keys, List.of(keys), measures), keys, computed);
    return new Query(merged, merged.outputs());
  }

  /** What stands in the place of the grouping, and has its symbols. */
  public Plan finished(Query table) {
    Map<Symbol, Scalar> keys = new LinkedHashMap<>();
    node.keys().forEach(key -> keys.put(key, table.columns().get(keys.size())));
    Map<Symbol, Measure> measures = new LinkedHashMap<>();
    List<Scalar> merged = merge(table, measures);
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    List<Symbol> kept = new ArrayList<>(node.keys());
    node.measures()
        .forEach(
            (symbol, measure) -> {
              int start = Objects.requireNonNull(starts.get(symbol));
              switch (measure.reducer()) {
                case GROUPING -> {
                  measures.put(symbol, measure);
                  kept.add(symbol);
                }
                case AVERAGE ->
                    computed.put(symbol, mean(merged.get(start), merged.get(start + 1)));
                default -> computed.put(symbol, merged.get(start));
              }
            });
    Plan named = new Plan.Project(table.plan(), table.columns(), keys);
    return new Plan.Project(
        new Plan.Aggregate(named, node.keys(), node.sets(), measures), kept, computed);
  }

  private static Scalar mean(Scalar sum, Scalar count) {
    return when(less(whole(0), count), divide(asDouble(sum), asDouble(count)));
  }

  /** Adds the measures that merge a table, and gives each merged partial in terms of them. */
  private List<Scalar> merge(Query table, Map<Symbol, Measure> measures) {
    List<Scalar> merged = new ArrayList<>();
    for (Partial partial : partials) {
      int position = node.keys().size() + merged.size();
      Symbol column = table.columns().get(position);
      boolean counts = partial.measure().reducer() == Reducer.COUNT;
      Symbol result =
          new Symbol(counts ? new DecimalType(DecimalType.MAX_PRECISION, 0) : partial.type());
      measures.put(result, Measure.of(counts ? Reducer.SUM : partial.measure().reducer(), column));
      if (partial.mayOverflow()) {
        Symbol overflowed = new Symbol(BOOLEAN);
        Scalar hasValues = less(whole(0), table.columns().get(position + 1));
        measures.put(overflowed, Measure.of(Reducer.ANY, and(isNull(column), hasValues)));
        merged.add(when(not(overflowed), result));
      } else {
        merged.add(counts ? coalesce(op(Op.NARROW, LONG, result), whole(0)) : result);
      }
    }
    return merged;
  }
}
