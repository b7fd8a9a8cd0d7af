package dev.teckel.internal.plan.scalar;

import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed expression. Only {@link Fail} raises, so the plan alone decides what is an error. */
public sealed interface Scalar
    permits Symbol,
        Scalar.Constant,
        Scalar.Call,
        Scalar.Case,
        Scalar.Let,
        Scalar.Lambda,
        Scalar.Fail {
  DataType type();

  /** The expressions directly below this one. */
  List<Scalar> children();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of expression. */
  interface Visitor<R> {
    R visitSymbol(Symbol symbol);

    R visitConstant(Constant constant);

    R visitCall(Call call);

    R visitCase(Case choice);

    R visitLet(Let let);

    R visitLambda(Lambda lambda);

    R visitFail(Fail fail);
  }

  /**
   * A value known before the run, held as in {@link Expr.Literal}, but an interval is a {@code
   * Long}. A double is a {@code BigDecimal} as long as it is the literal that the user wrote, and a
   * {@code Double} otherwise.
   */
  record Constant(@Nullable Object value, DataType type) implements Scalar {
    @Override
    public List<Scalar> children() {
      return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitConstant(this);
    }
  }

  /** A primitive operation. */
  record Call(Op op, List<Scalar> arguments, DataType type) implements Scalar {
    public Call {
      arguments = List.copyOf(arguments);
    }

    @Override
    public List<Scalar> children() {
      return arguments;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }
  }

  /** One branch of a {@link Case}. */
  record When(Scalar condition, Scalar value) {}

  /** The value of the first true branch. Nothing after that branch is evaluated. */
  record Case(List<When> branches, Scalar otherwise) implements Scalar {
    public Case {
      branches = List.copyOf(branches);
    }

    @Override
    public DataType type() {
      return otherwise.type();
    }

    @Override
    public List<Scalar> children() {
      List<Scalar> children = new ArrayList<>();
      for (When branch : branches) {
        children.add(branch.condition());
        children.add(branch.value());
      }
      children.add(otherwise);
      return children;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCase(this);
    }
  }

  /** Names a value that the body uses more than once, so that nested guards stay linear in size. */
  record Let(Symbol variable, Scalar value, Scalar body, DataType type) implements Scalar {
    @Override
    public List<Scalar> children() {
      return List.of(value, body);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLet(this);
    }
  }

  /** An argument of {@link Op#TRANSFORM}, {@link Op#FILTER} or {@link Op#REDUCE}. */
  record Lambda(List<Symbol> parameters, Scalar body) implements Scalar {
    public Lambda {
      parameters = List.copyOf(parameters);
    }

    @Override
    public DataType type() {
      return body.type();
    }

    @Override
    public List<Scalar> children() {
      return List.of(body);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLambda(this);
    }
  }

  /**
   * Stops the run, showing a string. In a projection, an engine must not evaluate it for a row that
   * an operator below has removed.
   */
  record Fail(Failure failure, Scalar shown, DataType type) implements Scalar {
    @Override
    public List<Scalar> children() {
      return List.of(shown);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFail(this);
    }
  }
}
