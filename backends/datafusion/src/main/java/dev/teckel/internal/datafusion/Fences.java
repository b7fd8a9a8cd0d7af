package dev.teckel.internal.datafusion;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.bridge.WireTypes;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.node.Windowed;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Keeps DataFusion 55 from the optimisations that the cases in agreement show to be wrong. */
final class Fences {
  static final PlanRule RULE = new PlanRule("fences", Fences::apply);

  private Fences() {}

  private static Query apply(Query query) {
    Query fenced = Rewriter.operators(Rewriter.expressions(query, Fences::lazy), Fences::fenced);
    return Rewriter.operators(fenced, MergedOrders::hidden);
  }

  /**
   * A choice between booleans would become AND and OR, which evaluate the branches that are not
   * taken. So one that can fail chooses between numbers.
   */
  private static Scalar lazy(Scalar scalar) {
    Scalar inner = Rewriter.withChildren(scalar, Fences::lazy);
    if (inner.type() != BOOLEAN || !ScalarFacts.canFail(inner)) {
      return inner;
    }
    if (inner instanceof Scalar.Case choice) {
      List<Scalar.When> branches =
          choice.branches().stream()
              .map(branch -> new Scalar.When(branch.condition(), bit(branch.value())))
              .toList();
      return equal(new Scalar.Case(branches, bit(choice.otherwise())), whole(1));
    }
    if (inner instanceof Scalar.Call call && call.op() == Op.COALESCE) {
      List<Scalar> bits = call.arguments().stream().map(Fences::bit).toList();
      return equal(op(Op.COALESCE, LONG, bits), whole(1));
    }
    return inner;
  }

  private static Scalar bit(Scalar condition) {
    return op(Op.WIDEN, LONG, condition);
  }

  private static Plan fenced(Plan plan) {
    // A condition that names no column would move below a total, but none moves below a limit.
    if (plan instanceof Plan.Aggregate total && total.keys().isEmpty()) {
      return new Plan.Limit(total, List.of(), 0, OptionalLong.of(1));
    }
    if (plan instanceof Plan.Unnest spread && !spread.find(Plan.Aggregate.class).isEmpty()) {
      // The keys of a grouping still count as unique once its rows are repeated, so later keys
      // would be dropped.
      return opaque(spread, spread.outputs());
    }
    if (plan instanceof Plan.Window window) {
      return withPlainFirstKeys(window);
    }
    if (plan instanceof Plan.Join join) {
      return OuterConstants.hidden(join);
    }
    if (plan instanceof Plan.Limit rest
        && !rest.keys().isEmpty()
        && rest.offset() > 0
        && rest.count().orElse(Long.MAX_VALUE) > Long.MAX_VALUE - rest.offset()) {
      return byNumber(rest);
    }
    return plan;
  }

  /**
   * Below a further sort, that of an OFFSET without a LIMIT is lost (transformations/fused-steps).
   */
  private static Plan byNumber(Plan.Limit rest) {
    Symbol number = Symbol.ordinal();
    Plan numbered = new Plan.Sort(rest.input(), rest.keys(), Optional.of(number));
    return new Plan.Project(
        new Plan.Filter(numbered, less(whole(rest.offset()), number)), rest.outputs(), Map.of());
  }

  /**
   * Bytes, a time or a struct are refused as a window's first sort key. So whether it is NULL comes
   * before, which changes no order.
   */
  private static Plan withPlainFirstKeys(Plan.Window window) {
    Map<Symbol, Scalar> absent = new LinkedHashMap<>();
    Map<Symbol, Windowed> measures = new LinkedHashMap<>(window.measures());
    measures.replaceAll(
        (column, over) -> {
          if (over.order().isEmpty() || !isRefused(over.order().get(0).symbol().type())) {
            return over;
          }
          SortKey first = over.order().get(0);
          Symbol key = new Symbol(BOOLEAN);
          absent.put(key, isNull(first.symbol()));
          List<SortKey> order = new ArrayList<>(over.order());
          order.add(0, new SortKey(key, first.nullsFirst(), false));
          return new Windowed(over.measure(), over.partition(), order, over.extent());
        });
    if (absent.isEmpty()) {
      return window;
    }
    Plan input = new Plan.Project(window.input(), window.input().outputs(), absent);
    return new Plan.Project(new Plan.Window(input, measures), window.outputs(), Map.of());
  }

  private static boolean isRefused(DataType key) {
    return key == SimpleType.BINARY
        || key == SimpleType.TIME
        || WireTypes.physical(key) instanceof StructType;
  }

  /** The same rows, with some columns of which the optimiser knows nothing. */
  static Plan opaque(Plan plan, List<Symbol> columns) {
    return Rewriter.changing(plan, columns, Lambdas::opaque);
  }
}
