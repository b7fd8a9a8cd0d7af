package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.ArrayType;

/** Takes an aggregate of an array's elements, and sorts them, each in one step. */
final class BuiltinArrays {
  static final PlanRule RULE = PlanRule.ofCalls("builtin-arrays", BuiltinArrays::rewrite);

  private BuiltinArrays() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (call.op() != Op.IDIOM
        || !(Idiom.operand(call, 0).type() instanceof ArrayType type)
        || !TypeTrees.isFlat(type.element())) {
      return call;
    }
    Scalar array = Idiom.operand(call, 0);
    if (Idiom.SORTED.is(call)) {
      Scalar up = Idiom.operand(call, 1);
      return ifElse(
          up,
          Builtin.SORT_NULLS_FIRST.of(type, array),
          when(not(up), Builtin.SORT_DESCENDING.of(type, array)));
    }
    if (!Idiom.REDUCED.is(call)) {
      return call;
    }
    Scalar aggregate = Idiom.operand(call, 1);
    return Builtin.REDUCE.of(
        call.type(), aggregate.equals(text("mode")) ? op(Op.SORT, type, array) : array, aggregate);
  }
}
