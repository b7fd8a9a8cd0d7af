package dev.teckel.internal.plan.rewrite;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Turns the {@link Scalar.Let}s of projections and filters into columns of projections below them.
 * Each is computed only for the rows that reach it. Those inside a lambda stay.
 */
public final class LetHoisting {
  private final UnaryOperator<Scalar> deepValue;
  private final List<Map<Symbol, Scalar>> layers = new ArrayList<>();
  private final Map<Symbol, Integer> depths = new HashMap<>();
  private final Map<Symbol, Scalar> names = new HashMap<>();

  private LetHoisting(UnaryOperator<Scalar> deepValue) {
    this.deepValue = deepValue;
  }

  /**
   * Hoists throughout a query.
   *
   * @param deepValue wraps each column that reads one that itself reads another, so that an
   *     optimiser can be kept from writing them all out again in a filter
   */
  public static PlanRule rule(UnaryOperator<Scalar> deepValue) {
    return PlanRule.ofOperators(
        "hoist-lets",
        plan ->
            plan instanceof Plan.Project || plan instanceof Plan.Filter
                ? new LetHoisting(deepValue).hoist(plan)
                : plan);
  }

  private Plan hoist(Plan plan) {
    Set<Symbol> needed = new LinkedHashSet<>(plan.outputs());
    Plan top =
        Rewriter.withExpressions(
            plan,
            value -> {
              Scalar plain = hoist(value, TRUE);
              needed.addAll(ScalarFacts.columns(plain));
              return plain;
            });
    Plan stacked = Rewriter.withInputs(top, input -> stack(input, layers.size(), needed));
    return stacked.outputs().equals(plan.outputs())
        ? stacked
        : new Plan.Project(stacked, plan.outputs(), Map.of());
  }

  private Plan stack(Plan input, int count, Set<Symbol> needed) {
    if (count == 0) {
      return input;
    }
    Map<Symbol, Scalar> layer = layers.get(count - 1);
    Set<Symbol> below = new LinkedHashSet<>(needed);
    layer.values().forEach(value -> below.addAll(ScalarFacts.columns(value)));
    Plan lower = stack(input, count - 1, below);
    return new Plan.Project(
        lower, lower.outputs().stream().filter(needed::contains).toList(), layer);
  }

  private Scalar hoist(Scalar value, Scalar reached) {
    if (value instanceof Symbol symbol) {
      return names.getOrDefault(symbol, symbol);
    }
    if (value instanceof Scalar.Lambda || !holdsLet(value)) {
      return Rewriter.substituted(value, names);
    }
    if (value instanceof Scalar.Let let) {
      names.put(let.variable(), column(hoist(let.value(), reached), reached));
      return hoist(let.body(), reached);
    }
    if (value instanceof Scalar.Case choice) {
      return hoist(choice, reached);
    }
    if (value instanceof Scalar.Call call && call.op() == Op.COALESCE) {
      List<Scalar> values = call.arguments();
      Scalar rest =
          values.size() == 2
              ? values.get(1)
              : op(Op.COALESCE, call.type(), values.subList(1, values.size()));
      return hoist(let(values.get(0), first -> ifElse(isNotNull(first), first, rest)), reached);
    }
    return Rewriter.withChildren(value, child -> hoist(child, reached));
  }

  private Scalar hoist(Scalar.Case choice, Scalar reached) {
    if (choice.branches().size() > 1
        && choice.branches().stream().noneMatch(branch -> holdsLet(branch.condition()))) {
      return hoistByNumber(choice, reached);
    }
    List<Scalar> parts = choice.children();
    List<Scalar.When> branches = new ArrayList<>();
    Scalar open = reached;
    for (Scalar.When branch : choice.branches()) {
      Scalar condition = hoist(branch.condition(), open);
      Scalar taken = open;
      if (parts.subList(2 * branches.size() + 1, parts.size()).stream()
          .anyMatch(LetHoisting::holdsLet)) {
        condition = column(ifElse(condition, TRUE, FALSE), open);
        taken = condition;
        open = not(condition);
      }
      branches.add(new Scalar.When(condition, hoist(branch.value(), taken)));
    }
    return new Scalar.Case(branches, hoist(choice.otherwise(), open));
  }

  /** One column says which branch is taken, so that many branches need no more layers than one. */
  private Scalar hoistByNumber(Scalar.Case choice, Scalar reached) {
    List<Scalar.When> numbers = new ArrayList<>();
    choice
        .branches()
        .forEach(
            branch ->
                numbers.add(
                    new Scalar.When(
                        Rewriter.substituted(branch.condition(), names), whole(numbers.size()))));
    Scalar taken = column(new Scalar.Case(numbers, whole(numbers.size())), reached);
    List<Scalar.When> branches = new ArrayList<>();
    for (Scalar.When branch : choice.branches()) {
      Scalar here = equal(taken, whole(branches.size()));
      branches.add(new Scalar.When(here, hoist(branch.value(), here)));
    }
    return new Scalar.Case(
        branches, hoist(choice.otherwise(), equal(taken, whole(branches.size()))));
  }

  /** A column that is NULL in the rows that do not reach it. */
  private Scalar column(Scalar value, Scalar reached) {
    Scalar masked =
        value.children().isEmpty() && value.type() != BOOLEAN ? value : when(reached, value);
    if (masked.children().isEmpty()) {
      return masked;
    }
    int depth =
        ScalarFacts.columns(masked).stream()
                .mapToInt(read -> depths.getOrDefault(read, -1))
                .max()
                .orElse(-1)
            + 1;
    if (depth == layers.size()) {
      layers.add(new LinkedHashMap<>());
    }
    Symbol column = new Symbol(value.type());
    layers.get(depth).put(column, depth >= 2 ? deepValue.apply(masked) : masked);
    depths.put(column, depth);
    return column;
  }

  private static boolean holdsLet(Scalar value) {
    return value instanceof Scalar.Let
        || (!(value instanceof Scalar.Lambda)
            && value.children().stream().anyMatch(LetHoisting::holdsLet));
  }
}
