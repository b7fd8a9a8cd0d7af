package dev.teckel.internal.datafusion;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Keeps DataFusion 55 from the optimisations that the cases in agreement/steps show to be wrong.
 */
final class Fences {
  static final PlanRule RULE = new PlanRule("fences", Fences::apply);

  private Fences() {}

  private static Query apply(Query query) {
    return Rewriter.operators(Rewriter.expressions(query, Fences::lazy), Fences::fenced);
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
      return withoutUniqueKeys(spread);
    }
    if (plan instanceof Plan.Limit rest
        && !rest.keys().isEmpty()
        && rest.offset() > 0
        && rest.count().orElse(Long.MAX_VALUE) > Long.MAX_VALUE - rest.offset()) {
      return byNumber(rest);
    }
    return plan instanceof Plan.Limit limit
            && !limit.keys().isEmpty()
            && !limit.find(Plan.SetOperation.class).isEmpty()
        ? withOpaqueKeys(limit)
        : plan;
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
   * The keys of a grouping still count as unique once its rows are repeated, so later keys would be
   * dropped.
   */
  private static Plan withoutUniqueKeys(Plan.Unnest spread) {
    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    Map<Symbol, Scalar> restored = new LinkedHashMap<>();
    for (Symbol column : spread.outputs()) {
      Symbol copy = new Symbol(column.type());
      copies.put(copy, Lambdas.opaque(column));
      restored.put(column, copy);
    }
    return new Plan.Project(new Plan.Project(spread, List.of(), copies), List.of(), restored);
  }

  /**
   * The search for the first rows leaves out a key that is constant in each branch of a union, and
   * yet shares its threshold between the branches.
   */
  private static Plan withOpaqueKeys(Plan.Limit limit) {
    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : limit.keys()) {
      Symbol copy = new Symbol(key.symbol().type());
      copies.put(copy, Lambdas.opaque(key.symbol()));
      keys.add(new SortKey(copy, key.descending(), key.nullsFirst()));
    }
    Plan input = new Plan.Project(limit.input(), limit.input().outputs(), copies);
    return new Plan.Project(
        new Plan.Limit(input, keys, limit.offset(), limit.count()), limit.outputs(), Map.of());
  }
}
