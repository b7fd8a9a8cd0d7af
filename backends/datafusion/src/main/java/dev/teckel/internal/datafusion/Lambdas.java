package dev.teckel.internal.datafusion;

import static dev.teckel.internal.plan.scalar.Composites.field;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.real;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.model.type.SimpleType.DOUBLE;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Fits lambdas, and the lambdas that stand for a {@code Let}, to DataFusion 55. */
final class Lambdas {
  /** A draw of nothing is the engine's own random number, which it takes for volatile. */
  private static final Scalar RANDOM = op(Op.DRAW, DOUBLE);

  /** Their SQL holds a lambda where they order arrays or structs. */
  private static final Set<Op> ORDERING =
      EnumSet.of(
          Op.LESS,
          Op.LESS_OR_EQUAL,
          Op.GREATER,
          Op.GREATER_OR_EQUAL,
          Op.GREATEST,
          Op.LEAST,
          Op.SORT);

  static final PlanRule FIT =
      new PlanRule(
          "fit-lambdas",
          query -> Rewriter.calls(query, call -> withNamedRepeats(withOneParameter(call))));

  static final PlanRule PIN =
      new PlanRule("pin-lambdas", query -> Rewriter.operators(query, Lambdas::pinned));

  private Lambdas() {}

  /** The same value, of which the optimiser knows nothing. */
  static Scalar opaque(Scalar value) {
    return when(less(RANDOM, real(2)), value);
  }

  /**
   * A lambda gets no position, so one that uses it takes a struct of the element and the position.
   */
  private static Scalar.Call withOneParameter(Scalar.Call call) {
    if (call.op() != Op.TRANSFORM && call.op() != Op.FILTER) {
      return call;
    }
    Scalar.Lambda lambda = (Scalar.Lambda) call.arguments().get(1);
    Symbol element = lambda.parameters().get(0);
    Symbol position = lambda.parameters().get(1);
    Symbol parameter = element;
    // The type of its result is fixed before that of the body is coerced.
    Scalar body = op(Op.RETYPE, lambda.type(), lambda.body());
    if (ScalarFacts.columns(body).contains(position)) {
      parameter = new Symbol(struct(List.of("1", "2"), List.of(element, position)).type());
      body =
          new Scalar.Let(
              element,
              field(parameter, 0),
              new Scalar.Let(position, field(parameter, 1), body, body.type()),
              body.type());
    }
    return new Scalar.Call(
        call.op(),
        List.of(
            op(Op.RETYPE, call.arguments().get(0).type(), call.arguments().get(0)),
            new Scalar.Lambda(List.of(parameter), body)),
        call.type());
  }

  /** Names each argument that the SQL for a call repeats. */
  private static Scalar withNamedRepeats(Scalar.Call call) {
    if (call.op() == Op.REDUCE) {
      return call;
    }
    int[] uses = new DataFusionPrimitives(call).template().uses(call.arguments().size());
    List<Integer> repeated =
        IntStream.range(0, call.arguments().size())
            .filter(i -> uses[i] > 1 && !(call.arguments().get(i) instanceof Scalar.Lambda))
            .boxed()
            .toList();
    return letAll(
        repeated.stream().map(call.arguments()::get).toList(),
        names -> {
          List<Scalar> arguments = new ArrayList<>(call.arguments());
          repeated.forEach(i -> arguments.set(i, names.get(repeated.indexOf(i))));
          return op(call.op(), call.type(), arguments);
        });
  }

  /**
   * A lambda's variable is numbered after the input's columns, and keeps that number when the
   * optimiser moves it onto a wider input. Nothing moves through a volatile column that it reads
   * twice.
   */
  private static Plan pinned(Plan plan) {
    Symbol pin = new Symbol(DOUBLE);
    Scalar always = and(less(real(-1), pin), less(pin, real(2)));
    if (plan instanceof Plan.Filter filter && holdsLambda(filter.condition())) {
      return new Plan.Project(
          new Plan.Filter(withPin(filter.input(), pin), when(always, filter.condition())),
          plan.outputs(),
          Map.of());
    }
    if (plan instanceof Plan.Project project
        && project.computed().values().stream().anyMatch(Lambdas::holdsLambda)) {
      Map<Symbol, Scalar> computed = new LinkedHashMap<>(project.computed());
      computed.replaceAll((column, value) -> holdsLambda(value) ? when(always, value) : value);
      return new Plan.Project(withPin(project.input(), pin), project.kept(), computed);
    }
    return plan;
  }

  private static Plan withPin(Plan input, Symbol pin) {
    return new Plan.Project(input, input.outputs(), Map.of(pin, RANDOM));
  }

  private static boolean holdsLambda(Scalar value) {
    return value instanceof Scalar.Lambda
        || (value instanceof Scalar.Call call
            && ORDERING.contains(call.op())
            && TypeTrees.isNested(call.arguments().get(0).type()))
        || value.children().stream().anyMatch(Lambdas::holdsLambda);
  }
}
