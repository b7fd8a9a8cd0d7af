package dev.teckel.model.expr;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node of a parsed expression, neither resolved nor typed. */
public sealed interface Expr {
  /** Where the node stands in the document. */
  Span span();

  /** Calls the method of the visitor for this kind of node. */
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of node. */
  interface Visitor<R> {
    R visitLiteral(Literal node);

    R visitName(Name node);

    R visitStar(Star node);

    R visitUnary(Unary node);

    R visitBinary(Binary node);

    R visitLogical(Logical node);

    R visitIsNull(IsNull node);

    R visitIn(In node);

    R visitBetween(Between node);

    R visitMatch(Match node);

    R visitCase(Case node);

    R visitCast(Cast node);

    R visitCall(Call node);

    R visitField(Field node);

    R visitIndex(Index node);

    R visitLambda(Lambda node);

    /** Refuses the node, for a visitor that does not know queries. */
    default R visitSubquery(Subquery node) {
      throw TeckelException.failed(
          Diagnostic.error(ErrorCode.UNSUPPORTED, "this backend cannot run a subquery")
              .at(node.span()));
    }
  }

  /**
   * A constant. By type, its value is a {@code Boolean}; a {@code Long} for whole numbers; a {@code
   * BigDecimal} for doubles and decimals, with the digits as written; a {@code String}, of
   * hexadecimal digits for binary; a {@code LocalDate}; an {@code Instant}; a {@code
   * LocalDateTime}; an {@link IntervalValue}; or null.
   */
  record Literal(@Nullable Object value, DataType type, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLiteral(this);
    }
  }

  /**
   * A dotted path: a column, with the asset before it or fields after it, or the parameter of a
   * lambda.
   */
  record Name(List<String> parts, Span span) implements Expr {
    public Name {
      parts = List.copyOf(parts);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitName(this);
    }
  }

  /** All columns, or those of one asset or struct, but for some. */
  record Star(List<String> qualifier, List<Name> except, Span span) implements Expr {
    public Star {
      qualifier = List.copyOf(qualifier);
      except = List.copyOf(except);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitStar(this);
    }
  }

  /** A prefix operator. */
  record Unary(Operator operator, Expr operand, Span span) implements Expr {
    /** The operators before a value. */
    public enum Operator {
      NEGATE,
      BITWISE_NOT,
      NOT
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnary(this);
    }
  }

  /** Arithmetic, concatenation or a comparison. */
  record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {
    /** The operators between two values. */
    public enum Operator {
      ADD("+"),
      SUBTRACT("-"),
      MULTIPLY("*"),
      DIVIDE("/"),
      MODULO("%"),
      CONCAT("||"),
      EQUAL("="),
      NOT_EQUAL("<>"),
      LESS("<"),
      LESS_OR_EQUAL("<="),
      GREATER(">"),
      GREATER_OR_EQUAL(">="),
      NULL_SAFE_EQUAL("<=>");
      private final String symbol;

      Operator(String symbol) {
        this.symbol = symbol;
      }

      /** The canonical spelling. */
      public String symbol() {
        return symbol;
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBinary(this);
    }
  }

  /** A run of two or more operands joined by one of {@code AND} and {@code OR}. */
  record Logical(Operator operator, List<Expr> operands, Span span) implements Expr {
    public Logical {
      operands = List.copyOf(operands);
    }

    /** The connectives. */
    public enum Operator {
      AND,
      OR
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLogical(this);
    }
  }

  /** {@code IS [NOT] NULL}. */
  record IsNull(Expr operand, boolean negated, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIsNull(this);
    }
  }

  /** {@code [NOT] IN (…)}. */
  record In(Expr operand, List<Expr> values, boolean negated, Span span) implements Expr {
    public In {
      values = List.copyOf(values);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIn(this);
    }
  }

  /** {@code [NOT] BETWEEN … AND …}. */
  record Between(Expr operand, Expr low, Expr high, boolean negated, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBetween(this);
    }
  }

  /** A test against a pattern. */
  record Match(Operator operator, Expr operand, Expr pattern, boolean negated, Span span)
      implements Expr {
    /** The kinds of pattern. */
    public enum Operator {
      LIKE,
      ILIKE,
      RLIKE
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMatch(this);
    }
  }

  /** {@code CASE}, with an operand if the branches hold values to compare with it. */
  record Case(Optional<Expr> operand, List<When> branches, Optional<Expr> otherwise, Span span)
      implements Expr {
    public Case {
      branches = List.copyOf(branches);
    }

    /** One branch. */
    public record When(Expr condition, Expr value) {}

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCase(this);
    }
  }

  /** {@code CAST}, or {@code TRY_CAST} if lenient. */
  record Cast(Expr operand, DataType type, boolean lenient, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCast(this);
    }
  }

  /**
   * A call of a function, named in lower case. {@code extract(f FROM x)} passes the field as a
   * string, and {@code struct(x AS f)} passes a named argument.
   */
  record Call(
      String name,
      List<Argument> arguments,
      boolean distinct,
      List<SortItem> orderBy,
      boolean ignoreNulls,
      Optional<Expr> filter,
      Optional<WindowSpec> window,
      Span span)
      implements Expr {
    public Call {
      arguments = List.copyOf(arguments);
      orderBy = List.copyOf(orderBy);
    }

    /** A value given by position or by name. */
    public record Argument(Optional<String> name, Expr value) {}

    /** A call with positional arguments and no clauses. */
    public static Call of(String name, List<Expr> arguments, Span span) {
      return new Call(
          name,
          arguments.stream().map(value -> new Argument(Optional.empty(), value)).toList(),
          false,
          List.of(),
          false,
          Optional.empty(),
          Optional.empty(),
          span);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }
  }

  /** A field of a struct that is not reached by a {@link Name}. */
  record Field(Expr operand, String name, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitField(this);
    }
  }

  /** An element of an array, or a value of a map. */
  record Index(Expr operand, Expr index, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIndex(this);
    }
  }

  /** A function given to a higher-order function. */
  record Lambda(List<String> parameters, Expr body, Span span) implements Expr {
    public Lambda {
      parameters = List.copyOf(parameters);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLambda(this);
    }
  }

  /**
   * A query as a value or a test.
   *
   * @param operands what stands before {@code IN}
   * @param comparison how they are compared with a row, which only {@code ANY} makes other than
   *     equality
   * @param text the query as written
   */
  record Subquery(
      Kind kind,
      List<Expr> operands,
      Binary.Operator comparison,
      QueryTree query,
      String text,
      Span span)
      implements Expr {
    public Subquery {
      operands = List.copyOf(operands);
    }

    /** What is asked of its rows. */
    public enum Kind {
      SCALAR,
      EXISTS,
      IN
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSubquery(this);
    }
  }
}
