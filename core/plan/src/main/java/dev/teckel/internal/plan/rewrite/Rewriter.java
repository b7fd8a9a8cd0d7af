package dev.teckel.internal.plan.rewrite;

import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Walks a pruned plan, and builds it anew where a rule changes something. */
public final class Rewriter {
  private Rewriter() {}

  /** Applies a rule once to each operator, after its inputs. */
  public static Query operators(Query query, UnaryOperator<Plan> rule) {
    return new Query(operators(query.plan(), rule), query.columns());
  }

  private static Plan operators(Plan plan, UnaryOperator<Plan> rule) {
    return rule.apply(withInputs(plan, input -> operators(input, rule)));
  }

  /** The same operator over other inputs. */
  public static Plan withInputs(Plan plan, UnaryOperator<Plan> input) {
    return plan.accept(new Rebuilder(input, UnaryOperator.identity()));
  }

  /** The same operator with other expressions. */
  static Plan withExpressions(Plan plan, UnaryOperator<Scalar> expression) {
    return plan.accept(new Rebuilder(UnaryOperator.identity(), expression));
  }

  /** The same rows and symbols, with other values in some of the columns. */
  public static Plan changing(Plan plan, List<Symbol> columns, UnaryOperator<Scalar> change) {
    if (columns.isEmpty()) {
      return plan;
    }
    Map<Symbol, Scalar> copies = new LinkedHashMap<>();
    Map<Symbol, Scalar> restored = new LinkedHashMap<>();
    for (Symbol column : columns) {
      Symbol copy = new Symbol(column.type());
      copies.put(copy, change.apply(column));
      restored.put(column, copy);
    }
    List<Symbol> kept = plan.outputs().stream().filter(other -> !columns.contains(other)).toList();
    return new Plan.Project(new Plan.Project(plan, kept, copies), kept, restored);
  }

  /** Applies a rule to each whole expression of each operator. */
  public static Query expressions(Query query, UnaryOperator<Scalar> rule) {
    // An expression that is left as it was stays the same object, by which a profile knows its
    // asset.
    UnaryOperator<Scalar> keeping =
        before -> {
          Scalar after = rule.apply(before);
          return after.equals(before) ? before : after;
        };
    return operators(query, plan -> withExpressions(plan, keeping));
  }

  /** Applies a rule once to each call, after its arguments. */
  public static Query calls(Query query, Function<Scalar.Call, Scalar> rule) {
    return expressions(query, scalar -> calls(scalar, rule));
  }

  /** As for a query. */
  public static Scalar calls(Scalar scalar, Function<Scalar.Call, Scalar> rule) {
    Scalar rebuilt = withChildren(scalar, child -> calls(child, rule));
    return rebuilt instanceof Scalar.Call call ? rule.apply(call) : rebuilt;
  }

  public static Scalar substituted(Scalar scalar, Map<Symbol, Scalar> values) {
    return scalar instanceof Symbol symbol
        ? values.getOrDefault(symbol, symbol)
        : withChildren(scalar, child -> substituted(child, values));
  }

  /** The same expression over other children. */
  public static Scalar withChildren(Scalar scalar, UnaryOperator<Scalar> child) {
    return scalar.accept(
        new Scalar.Visitor<Scalar>() {
          @Override
          public Scalar visitSymbol(Symbol symbol) {
            return symbol;
          }

          @Override
          public Scalar visitConstant(Scalar.Constant constant) {
            return constant;
          }

          @Override
          public Scalar visitCall(Scalar.Call call) {
            return new Scalar.Call(
                call.op(), call.arguments().stream().map(child).toList(), call.type());
          }

          @Override
          public Scalar visitCase(Scalar.Case choice) {
            return new Scalar.Case(
                choice.branches().stream()
                    .map(
                        branch ->
                            new Scalar.When(
                                child.apply(branch.condition()), child.apply(branch.value())))
                    .toList(),
                child.apply(choice.otherwise()));
          }

          @Override
          public Scalar visitLet(Scalar.Let let) {
            return new Scalar.Let(
                let.variable(), child.apply(let.value()), child.apply(let.body()), let.type());
          }

          @Override
          public Scalar visitLambda(Scalar.Lambda lambda) {
            return new Scalar.Lambda(lambda.parameters(), child.apply(lambda.body()));
          }

          @Override
          public Scalar visitFail(Scalar.Fail fail) {
            return new Scalar.Fail(fail.failure(), child.apply(fail.shown()), fail.type());
          }
        });
  }

  /**
   * An operator that makes one row of equal ones, with a change to the columns that it compares and
   * to its measures. Any other stays as it is.
   */
  static Plan withKeys(
      Plan plan, BiFunction<Plan, List<Symbol>, Plan> keys, UnaryOperator<Measure> change) {
    if (plan instanceof Plan.Aggregate groups) {
      Map<Symbol, Measure> measures = new LinkedHashMap<>(groups.measures());
      measures.replaceAll((column, measure) -> change.apply(measure));
      return new Plan.Aggregate(
          keys.apply(groups.input(), groups.keys()), groups.keys(), groups.sets(), measures);
    }
    if (plan instanceof Plan.SetOperation set && set.kind() != Plan.SetKind.UNION_ALL) {
      List<Query> branches =
          set.branches().stream()
              .map(
                  branch ->
                      new Query(keys.apply(branch.plan(), branch.columns()), branch.columns()))
              .toList();
      return new Plan.SetOperation(set.kind(), branches, set.outputs(), set.order());
    }
    return plan;
  }
}
