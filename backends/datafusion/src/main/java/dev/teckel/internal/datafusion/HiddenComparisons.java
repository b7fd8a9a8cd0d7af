package dev.teckel.internal.datafusion;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BOOLEAN;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * DataFusion 55 combines comparisons wrongly where a constant comes first, or is NULL or a zero of
 * floats, and where NULL is not in a list (agreement/datafusion-optimiser). So it is shown only
 * those by which it can skip rows or join them. Each other is the greatest of itself, of which it
 * knows nothing.
 */
final class HiddenComparisons {
  static final PlanRule RULE = new PlanRule("comparisons", HiddenComparisons::apply);

  /** Each comparison, and the one that says the same of its operands in the other order. */
  private static final Map<Op, Op> MIRRORED =
      Map.of(
          Op.EQUAL, Op.EQUAL,
          Op.NOT_EQUAL, Op.NOT_EQUAL,
          Op.LESS, Op.GREATER,
          Op.GREATER, Op.LESS,
          Op.LESS_OR_EQUAL, Op.GREATER_OR_EQUAL,
          Op.GREATER_OR_EQUAL, Op.LESS_OR_EQUAL);

  /** The other tests that it makes equalities or lists of. */
  private static final Set<Op> TESTS = Set.of(Op.SAME, Op.IN, Op.LIKE, Op.REGEX_TEST);

  private HiddenComparisons() {}

  private static Query apply(Query query) {
    Query hidden =
        Rewriter.calls(
            Rewriter.calls(query, HiddenComparisons::withoutNot),
            call -> isTest(call) ? op(Op.GREATEST, BOOLEAN, call) : call);
    return Rewriter.operators(
        hidden,
        plan -> {
          if (plan instanceof Plan.Filter filter) {
            return new Plan.Filter(filter.input(), shown(filter.condition(), plan));
          }
          return plan instanceof Plan.Join join
              ? new Plan.Join(join.type(), join.left(), join.right(), shown(join.condition(), plan))
              : plan;
        });
  }

  /** Under a NOT, a test would stay hidden, and so be no key. */
  private static Scalar withoutNot(Scalar.Call call) {
    if (call.op() != Op.NOT || !(call.arguments().get(0) instanceof Scalar.Call test)) {
      return call;
    }
    if (test.op() == Op.NOT) {
      return test.arguments().get(0);
    }
    return test.op() == Op.NOT_EQUAL ? op(Op.EQUAL, BOOLEAN, test.arguments()) : call;
  }

  private static boolean isTest(Scalar.Call call) {
    return MIRRORED.containsKey(call.op()) || TESTS.contains(call.op());
  }

  /** Of a part of an operator's condition, in which NULL and false do the same. */
  private static Scalar shown(Scalar part, Plan plan) {
    if (is(part, Op.AND) || is(part, Op.OR)) {
      return Rewriter.withChildren(part, inner -> shown(inner, plan));
    }
    if (!is(part, Op.GREATEST)
        || part.children().size() > 1
        || !(part.children().get(0) instanceof Scalar.Call test && isTest(test))) {
      return part;
    }
    if (isKey(test, plan)) {
      return test;
    }
    List<Scalar> operands = test.arguments();
    if (test.op() == Op.SAME || operands.stream().anyMatch(value -> value.type().isFloating())) {
      return part;
    }
    if (test.op() == Op.IN) {
      return operands.stream().skip(1).allMatch(HiddenComparisons::isPresent) ? test : part;
    }
    if (isFixed(operands.get(1))) {
      return test;
    }
    return isFixed(operands.get(0)) && MIRRORED.containsKey(test.op())
        ? op(MIRRORED.get(test.op()), BOOLEAN, operands.get(1), operands.get(0))
        : part;
  }

  /**
   * Whether it equates the sides of the operator, or of a join below. A key that is added to a join
   * in which NULLs meet would let them meet too.
   */
  private static boolean isKey(Scalar.Call test, Plan plan) {
    if ((test.op() != Op.EQUAL && test.op() != Op.SAME)
        || test.arguments().stream().anyMatch(HiddenComparisons::isFixed)) {
      return false;
    }
    return (plan instanceof Plan.Join own && spans(test, own, plan))
        || (test.op() == Op.EQUAL
            && plan.find(Plan.Join.class).stream()
                .anyMatch(join -> !holds(join.condition(), Op.SAME) && spans(test, join, plan)));
  }

  private static boolean spans(Scalar.Call test, Plan.Join join, Plan plan) {
    return join.inputs().stream()
        .map(side -> madeOf(side, plan))
        .allMatch(side -> test.arguments().stream().anyMatch(value -> isOf(value, side)));
  }

  /** The columns of a side, and those that the plan above computes from them alone. */
  private static Set<Symbol> madeOf(Plan side, Plan plan) {
    Set<Symbol> columns = new HashSet<>(side.outputs());
    List<Plan.Project> steps = plan.find(Plan.Project.class);
    for (int i = steps.size() - 1; i >= 0; i--) {
      steps
          .get(i)
          .computed()
          .forEach(
              (column, value) -> {
                if (isOf(value, columns)) {
                  columns.add(column);
                }
              });
    }
    return columns;
  }

  private static boolean isOf(Scalar value, Set<Symbol> side) {
    return !isFixed(value) && side.containsAll(ScalarFacts.columns(value));
  }

  private static boolean isFixed(Scalar value) {
    return ScalarFacts.columns(value).isEmpty();
  }

  private static boolean isPresent(Scalar value) {
    return value instanceof Scalar.Constant constant && constant.value() != null;
  }

  private static boolean is(Scalar value, Op op) {
    return value instanceof Scalar.Call call && call.op() == op;
  }

  private static boolean holds(Scalar value, Op op) {
    return is(value, op) || value.children().stream().anyMatch(child -> holds(child, op));
  }
}
