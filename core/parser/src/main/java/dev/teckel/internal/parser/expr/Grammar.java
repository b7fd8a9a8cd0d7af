package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expr.Binary;
import dev.teckel.model.expr.Expr.Logical;
import dev.teckel.model.expr.Expr.Match;
import dev.teckel.model.expr.Expr.Unary;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** The operators of §9.2, as a Pratt parser. */
final class Grammar {
  private static final Map<String, Binary.Operator> SYMBOLS = symbols();
  private static final Set<String> PREDICATES =
      Set.of("in", "between", "like", "ilike", "rlike", "regexp");
  private static final Set<String> QUANTIFIERS = Set.of("any", "some", "all");

  private final Tokens tokens;
  private final OperandGrammar operands;
  private final QueryGrammar queries;
  private int nesting;

  Grammar(Tokens tokens) {
    this.tokens = tokens;
    this.operands = new OperandGrammar(tokens, this);
    this.queries = new QueryGrammar(tokens, this);
  }

  QueryGrammar queries() {
    return queries;
  }

  /** Reads something one level further down. */
  <T> T nested(Supplier<T> reader) {
    descend();
    T result = reader.get();
    nesting--;
    return result;
  }

  private void descend() {
    if (++nesting > Limits.EXPRESSION_DEPTH) {
      throw tooDeep(tokens, tokens.span(tokens.peek()));
    }
  }

  private static Map<String, Binary.Operator> symbols() {
    Map<String, Binary.Operator> symbols = new HashMap<>();
    for (Binary.Operator operator : Binary.Operator.values()) {
      symbols.put(operator.symbol(), operator);
    }
    symbols.put("==", Binary.Operator.EQUAL);
    symbols.put("!=", Binary.Operator.NOT_EQUAL);
    return Map.copyOf(symbols);
  }

  static TeckelException tooDeep(Tokens tokens, Span span) {
    return tokens.error(
        ErrorCode.LIMIT,
        "has an expression more than " + Limits.EXPRESSION_DEPTH + " levels deep",
        span);
  }

  /** A whole entry or argument, which is where a star may stand. */
  Expr starOrExpression() {
    return operands.atStar() ? operands.star() : expression();
  }

  Expr expression() {
    return above(Precedence.NONE);
  }

  /** Whether several expressions in parentheses come next. */
  boolean atRow() {
    int position = tokens.position();
    boolean several = !queries.atSubquery() && tokens.accept("(") && tokens.isAhead(",");
    tokens.moveTo(position);
    return several;
  }

  /** One value that ends before a comparison, or several in parentheses. */
  List<Expr> row() {
    return atRow() ? tokens.enclosed(this::expression) : List.of(comparand());
  }

  /** An expression that ends before a comparison, {@code IN} among them. */
  Expr comparand() {
    return above(Precedence.COMPARISON);
  }

  /** An expression whose operators all bind more tightly than {@code floor}. */
  private Expr above(Precedence floor) {
    descend();
    int start = tokens.peek().start();
    Expr left = prefix(floor);
    for (Precedence next = infix(); next.isTighterThan(floor); next = infix()) {
      left =
          switch (next) {
            case OR -> logical(Logical.Operator.OR, next, left, start);
            case AND -> logical(Logical.Operator.AND, next, left, start);
            case COMPARISON -> comparison(left, start);
            default -> binary(left, start);
          };
    }
    nesting--;
    return left;
  }

  private Expr prefix(Precedence floor) {
    int start = tokens.peek().start();
    if (tokens.at("NOT") && floor.isTighterThan(Precedence.NOT)) {
      throw tokens.refusal(
          "`NOT` and its operand need parentheses here", tokens.span(tokens.peek()));
    }
    if (tokens.accept("NOT")) {
      return new Unary(Unary.Operator.NOT, above(Precedence.NOT), tokens.spanFrom(start));
    }
    if (tokens.accept("~")) {
      return new Unary(
          Unary.Operator.BITWISE_NOT, above(Precedence.PREFIX), tokens.spanFrom(start));
    }
    if (!LiteralGrammar.atNumber(tokens) && tokens.accept("-")) {
      return new Unary(Unary.Operator.NEGATE, above(Precedence.PREFIX), tokens.spanFrom(start));
    }
    if (queries.isOpen() && tokens.accept("+")) {
      return above(Precedence.PREFIX);
    }
    return operands.operand();
  }

  /** The precedence of the operator that comes next, if one does. */
  private Precedence infix() {
    String key = tokens.peek().key();
    Binary.Operator operator = SYMBOLS.get(key);
    if (operator != null) {
      return Precedence.of(operator);
    }
    return switch (key) {
      case "or" -> Precedence.OR;
      case "div" -> Precedence.PRODUCT;
      case "and" -> Precedence.AND;
      case "is" -> Precedence.COMPARISON;
      default ->
          PREDICATES.contains(key.equals("not") ? tokens.peek(1).key() : key)
              ? Precedence.COMPARISON
              : Precedence.NONE;
    };
  }

  private Expr logical(Logical.Operator operator, Precedence precedence, Expr first, int start) {
    List<Expr> run = new ArrayList<>(List.of(first));
    while (tokens.accept(operator.name())) {
      run.add(above(precedence));
    }
    return new Logical(operator, run, tokens.spanFrom(start));
  }

  private Expr binary(Expr left, int start) {
    if (tokens.acceptExtension("DIV")) {
      return Expr.Call.of("div", List.of(left, above(Precedence.PRODUCT)), tokens.spanFrom(start));
    }
    Binary.Operator operator = Objects.requireNonNull(SYMBOLS.get(tokens.next().key()));
    Expr right = above(Precedence.of(operator));
    // SQL's `CAST(… AS date) + 14 days`; after any other value, the word would be an alias.
    if (queries.isOpen()
        && left instanceof Expr.Cast cast
        && cast.type() == SimpleType.DATE
        && right instanceof Expr.Literal) {
      tokens.accept("DAYS");
    }
    return new Binary(operator, left, right, tokens.spanFrom(start));
  }

  private Expr comparison(Expr left, int start) {
    Expr result =
        SYMBOLS.containsKey(tokens.peek().key())
            ? QUANTIFIERS.contains(tokens.peek(1).key()) && queries.atSubquery(2)
                ? quantified(left, start)
                : binary(left, start)
            : tokens.accept("IS") ? is(left, start) : predicate(left, start);
    if (infix() == Precedence.COMPARISON) {
      throw tokens.refusal(
          "comparisons do not chain",
          tokens.span(tokens.peek()),
          "join them with `AND`, or use parentheses");
    }
    if (infix().isTighterThan(Precedence.COMPARISON)) {
      throw tokens.refusal(
          "the test before this operator needs parentheses", tokens.span(tokens.peek()));
    }
    return result;
  }

  /** {@code x < ALL (…)} is {@code NOT x >= ANY (…)}, and {@code = ANY} is {@code IN}. */
  private Expr quantified(Expr left, int start) {
    Binary.Operator written = Objects.requireNonNull(SYMBOLS.get(tokens.peek().key()));
    Binary.Operator opposite =
        switch (written) {
          case EQUAL -> Binary.Operator.NOT_EQUAL;
          case NOT_EQUAL -> Binary.Operator.EQUAL;
          case LESS -> Binary.Operator.GREATER_OR_EQUAL;
          case LESS_OR_EQUAL -> Binary.Operator.GREATER;
          case GREATER -> Binary.Operator.LESS_OR_EQUAL;
          case GREATER_OR_EQUAL -> Binary.Operator.LESS;
          default -> throw tokens.expected("`=`, `<>`, `<`, `<=`, `>` or `>=`");
        };
    tokens.next();
    boolean all = tokens.next().is("ALL");
    return anyRow(left, all ? opposite : written, all, start);
  }

  private Expr anyRow(Expr left, Binary.Operator comparison, boolean negated, int start) {
    List<Expr> row =
        comparison == Binary.Operator.EQUAL
                && left instanceof Expr.Call call
                && call.name().equals("struct")
                && call.arguments().size() > 1
            ? call.arguments().stream().map(Expr.Call.Argument::value).toList()
            : List.of(left);
    Expr test = queries.subquery(Expr.Subquery.Kind.IN, row, comparison, start);
    return negated ? new Unary(Unary.Operator.NOT, test, test.span()) : test;
  }

  private Expr is(Expr left, int start) {
    boolean negated = tokens.accept("NOT");
    if (tokens.accept("NULL")) {
      return new Expr.IsNull(left, negated, tokens.spanFrom(start));
    }
    if (tokens.acceptExtension("DISTINCT", "FROM")) {
      return nullSafeEqual(left, above(Precedence.COMPARISON), !negated, start);
    }
    if (!tokens.at("TRUE") && !tokens.at("FALSE")) {
      throw tokens.expected("`NULL`, `TRUE`, `FALSE` or `DISTINCT FROM`");
    }
    Token truth = tokens.next();
    tokens.extension("`IS " + truth.text().toUpperCase(Locale.ROOT) + "`", truth.start());
    return nullSafeEqual(
        left,
        new Expr.Literal(truth.is("TRUE"), SimpleType.BOOLEAN, tokens.span(truth)),
        negated,
        start);
  }

  private Expr nullSafeEqual(Expr left, Expr right, boolean negated, int start) {
    Expr equal = new Binary(Binary.Operator.NULL_SAFE_EQUAL, left, right, tokens.spanFrom(start));
    return negated ? new Unary(Unary.Operator.NOT, equal, equal.span()) : equal;
  }

  private Expr predicate(Expr left, int start) {
    boolean negated = tokens.accept("NOT");
    if (tokens.accept("IN")) {
      if (queries.atSubquery()) {
        return anyRow(left, Binary.Operator.EQUAL, negated, start);
      }
      tokens.expect("(");
      List<Expr> values = tokens.list(this::expression);
      tokens.expect(")");
      return new Expr.In(left, values, negated, tokens.spanFrom(start));
    }
    if (tokens.accept("BETWEEN")) {
      Expr low = above(Precedence.COMPARISON);
      tokens.expect("AND");
      return new Expr.Between(
          left, low, above(Precedence.COMPARISON), negated, tokens.spanFrom(start));
    }
    Match.Operator operator =
        tokens.acceptExtension("ILIKE")
            ? Match.Operator.ILIKE
            : tokens.acceptExtension("REGEXP") || tokens.next().is("RLIKE")
                ? Match.Operator.RLIKE
                : Match.Operator.LIKE;
    if (QUANTIFIERS.contains(tokens.peek().key()) && tokens.peek(1).is("(")) {
      Logical.Operator connective =
          tokens.next().is("ALL") ? Logical.Operator.AND : Logical.Operator.OR;
      List<Expr> patterns = tokens.enclosed(this::expression);
      tokens.extension("a list of patterns", start);
      Span span = tokens.spanFrom(start);
      List<Expr> tests =
          patterns.stream()
              .<Expr>map(each -> new Match(operator, left, each, negated, span))
              .toList();
      return tests.size() == 1 ? tests.get(0) : new Logical(connective, tests, span);
    }
    Expr pattern = above(Precedence.COMPARISON);
    if (operator != Match.Operator.RLIKE
        && tokens.peek(1).kind() == Token.Kind.STRING
        && tokens.acceptExtension("ESCAPE")) {
      pattern = withBackslashes(pattern);
    }
    return new Match(operator, left, pattern, negated, tokens.spanFrom(start));
  }

  /** A pattern with a backslash in the place of the escape character that comes next. */
  private Expr withBackslashes(Expr pattern) {
    Token escape = tokens.next();
    if (escape.text().length() != 1
        || !(pattern instanceof Expr.Literal literal)
        || !(literal.value() instanceof String written)) {
      throw tokens.refusal(
          "`ESCAPE` takes one character, after a pattern in quotes", tokens.span(escape));
    }
    StringBuilder text = new StringBuilder();
    boolean escaped = false;
    for (int i = 0; i < written.length(); i++) {
      char c = written.charAt(i);
      boolean escapes = !escaped && c == escape.text().charAt(0);
      text.append(escapes ? "\\" : c == '\\' && !escaped ? "\\\\" : String.valueOf(c));
      escaped = escapes;
    }
    return new Expr.Literal(text.toString(), SimpleType.STRING, pattern.span());
  }
}
