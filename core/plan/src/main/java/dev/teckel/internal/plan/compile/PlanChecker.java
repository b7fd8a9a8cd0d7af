package dev.teckel.internal.plan.compile;

import static dev.teckel.model.type.SimpleType.BOOLEAN;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DataType;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds faults in a lowering or a pass. It runs where assertions are on, and so in every test. */
final class PlanChecker {
  private static final Set<Op> OF_ONE_TYPE =
      EnumSet.of(
          Op.COALESCE,
          Op.EQUAL,
          Op.NOT_EQUAL,
          Op.LESS,
          Op.LESS_OR_EQUAL,
          Op.GREATER,
          Op.GREATER_OR_EQUAL,
          Op.SAME,
          Op.IN,
          Op.GREATEST,
          Op.LEAST,
          Op.ARRAY,
          Op.CONCAT,
          Op.DIVIDE,
          Op.QUOTIENT,
          Op.REMAINDER);

  private PlanChecker() {}

  /** True, or throws with the fault. */
  static boolean accepts(Query query) {
    check(query.plan());
    require(
        new HashSet<>(query.plan().outputs()).containsAll(query.columns()),
        "a query names a symbol that its plan lacks");
    return true;
  }

  private static void check(Plan plan) {
    plan.inputs().forEach(PlanChecker::check);
    String operator = plan.getClass().getSimpleName();
    Set<Symbol> available = new HashSet<>();
    plan.inputs().forEach(input -> available.addAll(input.outputs()));
    for (Scalar operand : operands(plan)) {
      require(
          available.containsAll(ScalarFacts.columns(operand)),
          operator + " reads a symbol that its inputs lack");
      checkTypes(operand);
    }
    require(
        new HashSet<>(plan.outputs()).size() == plan.outputs().size(),
        operator + " gives a symbol twice");
    if (plan instanceof Plan.Project project) {
      project
          .computed()
          .forEach(
              (symbol, value) ->
                  require(
                      symbol.type().equals(value.type()),
                      "a symbol of " + symbol.type() + " holds " + value.type()));
    }
    if (plan instanceof Plan.Filter filter) {
      require(ScalarFacts.isPure(filter.condition()), "a filter can fail");
    }
  }

  private static List<? extends Scalar> operands(Plan plan) {
    if (plan instanceof Plan.Project node) {
      return Stream.concat(node.kept().stream(), node.computed().values().stream()).toList();
    }
    if (plan instanceof Plan.Aggregate node) {
      return Stream.concat(
              node.keys().stream(),
              node.measures().values().stream().flatMap(measure -> measure.operands().stream()))
          .toList();
    }
    if (plan instanceof Plan.Window node) {
      return node.measures().values().stream()
          .flatMap(measure -> measure.operands().stream())
          .toList();
    }
    if (plan instanceof Plan.SetOperation node) {
      return node.branches().stream().flatMap(branch -> branch.columns().stream()).toList();
    }
    if (plan instanceof Plan.AsOfJoin node) {
      return Stream.concat(node.keys().stream(), Stream.of(node.closeness())).toList();
    }
    if (plan instanceof Plan.Filter node) {
      return List.of(node.condition());
    }
    if (plan instanceof Plan.Join node) {
      return List.of(node.condition());
    }
    if (plan instanceof Plan.Unnest node) {
      return List.of(node.array());
    }
    if (plan instanceof Plan.Sort node) {
      return SortKey.symbols(node.keys());
    }
    return plan instanceof Plan.Limit node ? SortKey.symbols(node.keys()) : List.of();
  }

  private static void checkTypes(Scalar scalar) {
    scalar.children().forEach(PlanChecker::checkTypes);
    if (scalar instanceof Scalar.Call call && OF_ONE_TYPE.contains(call.op())) {
      List<DataType> types = call.arguments().stream().map(Scalar::type).distinct().toList();
      require(types.size() <= 1, call.op() + " mixes " + types);
    }
    if (scalar instanceof Scalar.Case choice) {
      choice
          .branches()
          .forEach(
              branch ->
                  require(
                      branch.condition().type() == BOOLEAN
                          && branch.value().type().equals(choice.type()),
                      "a branch of "
                          + branch.value().type()
                          + " stands in a CASE of "
                          + choice.type()));
    }
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalStateException("invalid plan: " + fault);
    }
  }
}
