package dev.teckel.internal.runtime.steps;

import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds expressions that all stand at one place in the document. */
public record ExprBuilder(Span span) {
  /** The column of exactly this name. */
  public Expr column(String name) {
    return new Expr.Name(List.of(name), span);
  }

  public Expr text(@Nullable String value) {
    return new Expr.Literal(value, value == null ? SimpleType.NULL : SimpleType.STRING, span);
  }

  public Expr bool(boolean value) {
    return new Expr.Literal(value, SimpleType.BOOLEAN, span);
  }

  public Expr number(BigDecimal value) {
    boolean whole = value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE;
    return whole
        ? new Expr.Literal(value.longValueExact(), SimpleType.LONG, span)
        : new Expr.Literal(value, SimpleType.DOUBLE, span);
  }

  public Expr timestamp(Instant value) {
    return new Expr.Literal(value, SimpleType.TIMESTAMP, span);
  }

  public Expr not(Expr condition) {
    return new Expr.Unary(Expr.Unary.Operator.NOT, condition, span);
  }

  /** Whether every condition holds, as it does if there is none. */
  public Expr all(List<Expr> conditions) {
    return switch (conditions.size()) {
      case 0 -> bool(true);
      case 1 -> conditions.get(0);
      default -> new Expr.Logical(Expr.Logical.Operator.AND, conditions, span);
    };
  }

  public Expr either(Expr first, Expr second) {
    return new Expr.Logical(Expr.Logical.Operator.OR, List.of(first, second), span);
  }

  public Expr isNull(Expr value) {
    return new Expr.IsNull(value, false, span);
  }

  public Expr isNotNull(Expr value) {
    return new Expr.IsNull(value, true, span);
  }

  public Expr compare(Expr left, Expr.Binary.Operator operator, Expr right) {
    return new Expr.Binary(operator, left, right, span);
  }

  public Expr equal(Expr left, Expr right) {
    return compare(left, Expr.Binary.Operator.EQUAL, right);
  }

  public Expr in(Expr value, List<Expr> values) {
    return values.isEmpty() ? bool(false) : new Expr.In(value, values, false, span);
  }

  public Expr matches(Expr value, String pattern) {
    return new Expr.Match(Expr.Match.Operator.RLIKE, value, text(pattern), false, span);
  }

  /** The value where the condition is true, and NULL elsewhere. */
  public Expr when(Expr condition, Expr value) {
    return new Expr.Case(
        Optional.empty(), List.of(new Expr.Case.When(condition, value)), Optional.empty(), span);
  }

  public Expr ifElse(Expr condition, Expr value, Expr otherwise) {
    return new Expr.Case(
        Optional.empty(),
        List.of(new Expr.Case.When(condition, value)),
        Optional.of(otherwise),
        span);
  }

  /** The condition, with false for NULL. */
  public Expr isTrue(Expr condition) {
    return ifElse(condition, bool(true), bool(false));
  }

  public Expr cast(Expr value, DataType type) {
    return new Expr.Cast(value, type, false, span);
  }

  public Expr tryCast(Expr value, DataType type) {
    return new Expr.Cast(value, type, true, span);
  }

  public Expr call(String function, Expr... arguments) {
    return Expr.Call.of(function, List.of(arguments), span);
  }

  /** How many different combinations the values take, among the rows where none is NULL. */
  public Expr countDistinct(List<Expr> values) {
    return count(values, true, Optional.empty());
  }

  /** For each row, how many rows have the same keys. */
  public Expr countAlike(List<Expr> keys) {
    return count(
        List.of(bool(true)), false, Optional.of(new WindowSpec(keys, List.of(), Optional.empty())));
  }

  private Expr count(List<Expr> values, boolean distinct, Optional<WindowSpec> window) {
    List<Expr.Call.Argument> arguments = Expr.Call.of("count", values, span).arguments();
    return new Expr.Call(
        "count", arguments, distinct, List.of(), false, Optional.empty(), window, span);
  }

  /** The tree as an expression without an alias. */
  public static Expression expression(Expr tree) {
    return new Expression(tree, Optional.empty(), ExpressionPrinter.print(tree));
  }

  /** Whether any node of a tree passes a test. */
  public static boolean contains(Expr tree, Predicate<Expr> test) {
    return test.test(tree)
        || Exprs.children(tree).stream().anyMatch(child -> contains(child, test));
  }
}
