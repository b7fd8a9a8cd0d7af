package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What stands between operators: names, {@code CASE}, {@code CAST}, and access to nested values.
 */
final class OperandGrammar {
  /** Words that go on from a value. A column may have such a name, so context tells them apart. */
  private static final Set<String> OPERATOR_WORDS =
      QueryWords.words("and or as is in between like ilike rlike then else");

  private static final Set<String> CLAUSE_WORDS =
      QueryWords.words(
          "not when end asc desc nulls order rows range preceding following ignore respect");

  /** Words that may follow a value, and that are names like any other before one. */
  private static final Set<String> CONTINUING_WORDS = QueryWords.words("div from for");

  private final Tokens tokens;
  private final Grammar grammar;

  OperandGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
  }

  private static boolean isConnective(Token token) {
    return OPERATOR_WORDS.contains(token.key()) || CLAUSE_WORDS.contains(token.key());
  }

  /** Whether a token starts a value, and so cannot follow a column's name. */
  static boolean startsValue(Token token) {
    return switch (token.kind()) {
      case WORD -> !isConnective(token) && !CONTINUING_WORDS.contains(token.key());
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
      } else if (tokens.acceptExtension("::")) {
        DataType type = new TypeGrammar(tokens).type();
        operand =
            new Expr.Cast(operand, type, tokens.syntax().lenientCast(), tokens.spanFrom(start));
      } else if (tokens.at(":") && (tokens.peek(1).isName() || tokens.peek(1).is("["))) {
        operand = Expr.Call.of("extract_path", List.of(operand, path()), tokens.spanFrom(start));
      } else {
        return operand;
      }
    }
  }

  /** What follows a colon, as in {@code j:items[0].name}, written as a JSON path. */
  private Expr path() {
    int start = tokens.next().start();
    StringBuilder path = new StringBuilder("$");
    if (!tokens.at("[")) {
      path.append(key(tokens.name("a key")));
    }
    while (tokens.at(".") || tokens.at("[")) {
      if (tokens.next().is(".")) {
        path.append(key(tokens.name("a key")));
        continue;
      }
      Token.Kind kind = tokens.peek().kind();
      if (kind != Token.Kind.STRING && kind != Token.Kind.NUMBER) {
        throw tokens.expected("a position, or a key in quotes");
      }
      String step = tokens.next().text();
      path.append(kind == Token.Kind.STRING ? key(step) : "[" + step + "]");
      tokens.expect("]");
    }
    return new Expr.Literal(path.toString(), SimpleType.STRING, tokens.spanFrom(start));
  }

  private static String key(String name) {
    return name.contains("'") ? "[\"" + name + "\"]" : "['" + name + "']";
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
    if (tokens.at("EXCLUDE")) {
      throw tokens.refusal(
          "a star takes no `EXCLUDE`", tokens.span(tokens.peek()), "write `* EXCEPT (a, b)`");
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
    Token first = tokens.peek();
    Token second = tokens.peek(1);
    QueryGrammar queries = grammar.queries();
    if (queries.atSubquery()) {
      return queries.subquery(Expr.Subquery.Kind.SCALAR, first.start());
    }
    if (first.is("(")) {
      return parenthesized();
    }
    if (first.is("EXISTS") && queries.atSubquery(1)) {
      return queries.subquery(Expr.Subquery.Kind.EXISTS, tokens.next().start());
    }
    if (first.is("CASE") && followsCase(second)) {
      return caseExpression();
    }
    if (tokens.at("CAST", "(") || tokens.at("TRY_CAST", "(")) {
      return cast();
    }
    if (first.is("SELECT") && (startsValue(second) || second.is("*"))) {
      throw tokens.refusal(
          "a query cannot stand here",
          tokens.span(first),
          "a subquery has parentheses of its own, as in `x IN (SELECT …)`");
    }
    boolean inQuery = queries.isOpen();
    boolean matcher = tokens.at("LIKE", "(") || tokens.at("ILIKE", "(") || tokens.at("RLIKE", "(");
    if (!first.isName()
        || (!matcher
            && (inQuery
                ? QueryWords.isNoValue(first)
                : isConnective(first) && startsValue(second)))) {
      throw tokens.expected("a value");
    }
    return first.kind() == Token.Kind.WORD && second.is("(")
        ? new CallGrammar(tokens, grammar).call()
        : name();
  }

  /** An expression, or several, which a query and {@code IN} take for a struct. */
  private Expr parenthesized() {
    int start = tokens.peek().start();
    int after = tokens.afterParentheses(0);
    if (grammar.queries().isOpen()
        || tokens.peek(tokens.peek(after).is("NOT") ? after + 1 : after).is("IN")) {
      List<Expr> row = tokens.enclosed(grammar::expression);
      return row.size() == 1 ? row.get(0) : Expr.Call.of("struct", row, tokens.spanFrom(start));
    }
    tokens.expect("(");
    Expr inner = grammar.expression();
    tokens.expect(")");
    return inner;
  }

  /** Tells the keyword from a column that is named "case", by the token after it. */
  private static boolean followsCase(Token next) {
    return next.isName() ? !OPERATOR_WORDS.contains(next.key()) : next.is("-") || startsValue(next);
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
