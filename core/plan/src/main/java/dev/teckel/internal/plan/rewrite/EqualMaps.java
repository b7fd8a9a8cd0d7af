package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.structFrom;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Maps;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.MapType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Makes maps equal whatever the order of their entries, by sorting those wherever values are
 * compared. Left alone, an engine compares them entry by entry.
 */
final class EqualMaps {
  static final PlanRule RULE =
      new PlanRule(
          "equal-maps",
          query ->
              Rewriter.operators(Rewriter.calls(query, EqualMaps::rewrite), EqualMaps::rewrite));

  private static final Set<Op> COMPARING = Set.of(Op.EQUAL, Op.NOT_EQUAL, Op.SAME, Op.INDEX_OF);

  private EqualMaps() {}

  private static Scalar rewrite(Scalar.Call call) {
    return COMPARING.contains(call.op()) && holdsMap(call.arguments().get(0).type())
        ? op(call.op(), call.type(), call.arguments().stream().map(EqualMaps::comparable).toList())
        : call;
  }

  private static Plan rewrite(Plan plan) {
    if (plan instanceof Plan.AsOfJoin join) {
      List<Symbol> keys =
          join.keys().stream().flatMap(key -> ScalarFacts.columns(key).stream()).toList();
      UnaryOperator<Plan> keyed =
          side -> sorted(side, side.outputs().stream().filter(keys::contains).toList());
      return new Plan.AsOfJoin(
          keyed.apply(join.left()), keyed.apply(join.right()), join.keys(), join.closeness());
    }
    return plan instanceof Plan.Window window
        ? rewrite(window)
        : Rewriter.withKeys(plan, EqualMaps::sorted, EqualMaps::rewrite);
  }

  /** The rows keep their maps as they are, so the keys of partitions are further columns. */
  private static Plan rewrite(Plan.Window window) {
    Map<Symbol, Symbol> keys = new LinkedHashMap<>();
    Map<Symbol, Scalar> computed = new LinkedHashMap<>();
    Map<Symbol, Windowed> measures = new LinkedHashMap<>(window.measures());
    for (Windowed old : measures.values()) {
      for (Symbol key : old.partition()) {
        if (holdsMap(key.type()) && !keys.containsKey(key)) {
          Scalar value = comparable(key);
          Symbol column = new Symbol(value.type());
          keys.put(key, column);
          computed.put(column, value);
        }
      }
    }
    measures.replaceAll(
        (column, old) ->
            new Windowed(
                rewrite(old.measure()),
                old.partition().stream().map(key -> keys.getOrDefault(key, key)).toList(),
                old.order(),
                old.extent()));
    if (keys.isEmpty()) {
      return new Plan.Window(window.input(), measures);
    }
    Plan input = new Plan.Project(window.input(), window.input().outputs(), computed);
    return new Plan.Project(new Plan.Window(input, measures), window.outputs(), Map.of());
  }

  private static Measure rewrite(Measure measure) {
    return measure.distinct()
        ? measure.withArguments(
            measure.arguments().stream()
                .map(
                    value -> measure.reducer() == Reducer.COUNT ? comparable(value) : sorted(value))
                .toList())
        : measure;
  }

  private static Plan sorted(Plan plan, List<Symbol> columns) {
    return Rewriter.changing(
        plan,
        columns.stream().filter(column -> holdsMap(column.type())).distinct().toList(),
        EqualMaps::sorted);
  }

  private static Scalar sorted(Scalar value) {
    return rebuilt(value, Maps::of);
  }

  /** With a pair of arrays for each map, since Spark compares no maps. */
  private static Scalar comparable(Scalar value) {
    return rebuilt(
        value, (keys, values) -> struct(List.of("keys", "values"), List.of(keys, values)));
  }

  /** A value in which each map is made anew of its sorted keys and their values. */
  private static Scalar rebuilt(Scalar value, BinaryOperator<Scalar> make) {
    if (!holdsMap(value.type())) {
      return value;
    }
    if (value.type() instanceof StructType type) {
      return structFrom(value, type, (whole, i) -> rebuilt(field(whole, i), make));
    }
    if (value.type() instanceof ArrayType) {
      return transform(value, (element, position) -> rebuilt(element, make));
    }
    MapType type = (MapType) value.type();
    if (type.key() == SimpleType.NULL || holdsMap(type.key())) {
      return value;
    }
    return let(
        value,
        map ->
            let(
                op(Op.SORT, new ArrayType(type.key()), Maps.keys(map)),
                keys ->
                    when(
                        isNotNull(map),
                        make.apply(
                            keys,
                            transform(
                                keys, (key, position) -> rebuilt(Maps.get(map, key), make))))));
  }

  private static boolean holdsMap(DataType type) {
    return TypeTrees.holds(type, MapType.class::isInstance);
  }
}
