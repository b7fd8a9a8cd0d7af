package dev.teckel.internal.parser.expr;

import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What stands between operators: names, {@code CASE}, {@code CAST}, and access to nested values.
 */
final class OperandGrammar {
  /** Words that go on from a value. A column may have such a name, so context tells them apart. */
  private static final Set<String> CONNECTIVES =
      Set.of(
          "and",
          "or",
          "as",
          "is",
          "in",
          "not",
          "between",
          "like",
          "ilike",
          "rlike",
          "when",
          "then",
          "else",
          "end",
          "asc",
          "desc",
          "nulls",
          "order",
          "rows",
          "range",
          "preceding",
          "following",
          "ignore",
          "respect");

  private final Tokens tokens;
  private final Grammar grammar;

  OperandGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
  }

  /** Whether a token starts a value, and so cannot follow a column's name. */
  static boolean startsValue(Token token) {
    return switch (token.kind()) {
      case WORD -> !CONNECTIVES.contains(token.key());
      case QUOTED_NAME, STRING, NUMBER, MALFORMED -> true;
      case SYMBOL -> token.is("(") || token.is("~");
      case END -> false;
    };
  }

  Expr operand() {
    int start = tokens.peek().start();
    Expr operand = primary();
    while (true) {
      if (tokens.accept(".")) {
        operand =
            new Expr.Field(operand, tokens.name("the name of a field"), tokens.spanFrom(start));
      } else if (tokens.accept("[")) {
        Expr index = grammar.expression();
        tokens.expect("]");
        operand = new Expr.Index(operand, index, tokens.spanFrom(start));
      } else {
        return operand;
      }
    }
  }

  boolean atStar() {
    int ahead = 0;
    while (tokens.peek(ahead).isName() && tokens.peek(ahead + 1).is(".")) {
      ahead += 2;
    }
    return tokens.peek(ahead).is("*");
  }

  Expr star() {
    int start = tokens.peek().start();
    List<String> qualifier = new ArrayList<>();
    while (!tokens.accept("*")) {
      qualifier.add(tokens.name("a name"));
      tokens.expect(".");
    }
    List<Expr.Name> except = List.of();
    if (tokens.acceptExtension("EXCEPT")) {
      tokens.expect("(");
      except = tokens.list(this::name);
      tokens.expect(")");
    }
    return new Expr.Star(qualifier, except, tokens.spanFrom(start));
  }

  private Expr primary() {
    Optional<Expr> literal = new LiteralGrammar(tokens).literal();
    if (literal.isPresent()) {
      return literal.get();
    }
    if (tokens.accept("(")) {
      Expr inner = grammar.expression();
      tokens.expect(")");
      return inner;
    }
    Token first = tokens.peek();
    Token second = tokens.peek(1);
    if (first.is("CASE") && (second.is("WHEN") || startsValue(second) || caseHasBranch())) {
      return caseExpression();
    }
    if (tokens.at("CAST", "(") || tokens.at("TRY_CAST", "(")) {
      return cast();
    }
    if (first.is("SELECT") && (startsValue(second) || second.is("*"))) {
      throw TeckelException.invalid(
          tokens
              .malformed("a query cannot stand here", tokens.span(first))
              .withHelp("use a `join` or an `sql` step"));
    }
    if (!first.isName() || (CONNECTIVES.contains(first.key()) && startsValue(second))) {
      throw tokens.expected("a value");
    }
    return first.kind() == Token.Kind.WORD && second.is("(")
        ? new CallGrammar(tokens, grammar).call()
        : name();
  }

  /** Tells {@code CASE -x WHEN} and {@code CASE order WHEN} from a column that is named "case". */
  private boolean caseHasBranch() {
    return tokens.peek(1).is("-")
        ? tokens.peek(3).is("WHEN") || tokens.peek(3).is("(") || tokens.peek(2).is("(")
        : tokens.peek(1).is("NOT")
            ? startsValue(tokens.peek(2))
            : tokens.peek(1).isName() && tokens.peek(2).is("WHEN");
  }

  private Expr.Name name() {
    int start = tokens.peek().start();
    List<String> parts = new ArrayList<>();
    do {
      parts.add(tokens.name("a name"));
    } while (tokens.accept("."));
    return new Expr.Name(parts, tokens.spanFrom(start));
  }

  private Expr caseExpression() {
    int start = tokens.next().start();
    Optional<Expr> operand = Optional.empty();
    if (!tokens.at("WHEN")) {
      operand = Optional.of(grammar.expression());
      tokens.extension("`CASE` with an operand", start);
    }
    List<Expr.Case.When> branches = new ArrayList<>();
    tokens.expect("WHEN");
    do {
      Expr condition = grammar.expression();
      tokens.expect("THEN");
      branches.add(new Expr.Case.When(condition, grammar.expression()));
    } while (tokens.accept("WHEN"));
    Optional<Expr> otherwise =
        tokens.accept("ELSE") ? Optional.of(grammar.expression()) : Optional.empty();
    tokens.expect("END");
    return new Expr.Case(operand, branches, otherwise, tokens.spanFrom(start));
  }

  private Expr cast() {
    Token keyword = tokens.next();
    tokens.expect("(");
    Expr operand = grammar.expression();
    tokens.expect("AS");
    DataType type = new TypeGrammar(tokens).type();
    tokens.expect(")");
    return new Expr.Cast(
        operand,
        type,
        keyword.is("TRY_CAST") || tokens.syntax().lenientCast(),
        tokens.spanFrom(keyword.start()));
  }
}
