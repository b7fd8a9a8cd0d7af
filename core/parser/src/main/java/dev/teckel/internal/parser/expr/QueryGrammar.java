package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.expr.WindowSpec;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.query.TableTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/** A query: its common tables, its set operations, and the clauses of each {@code SELECT}. */
final class QueryGrammar {
  /** How often a common table may read itself unless it says otherwise, as in Spark. */
  private static final int DEFAULT_LEVELS = 100;

  private static final Set<String> AFTER_QUERY =
      Set.of(")", "union", "intersect", "except", "minus", "order", "limit", "offset", "fetch");

  private final Tokens tokens;
  private final Grammar grammar;

  /** The common tables in scope, innermost last. */
  private final List<Visible> visible = new ArrayList<>();

  /** The position of the {@code SELECT} whose windows are in scope, or -1. */
  private int block = -1;

  private int open;

  private static final class Visible {
    final String name;
    boolean read;

    Visible(String name) {
      this.name = name;
    }
  }

  QueryGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
  }

  /** Whether a query is being read. */
  boolean isOpen() {
    return open > 0;
  }

  boolean atSubquery() {
    return atSubquery(0);
  }

  /** Whether parentheses so far ahead hold a query, and not a value that starts with one. */
  boolean atSubquery(int ahead) {
    int first = ahead;
    while (tokens.peek(first).is("(") && first - ahead < Limits.EXPRESSION_DEPTH) {
      first++;
    }
    return first > ahead
        && startsQuery(first)
        && IntStream.range(ahead + 1, first)
            .allMatch(
                inner -> AFTER_QUERY.contains(tokens.peek(tokens.afterParentheses(inner)).key()));
  }

  /** Tells the keywords from columns of their names. */
  private boolean startsQuery(int ahead) {
    Token next = tokens.peek(ahead + 1);
    return switch (tokens.peek(ahead).key()) {
      case "select" ->
          isOpen()
              || OperandGrammar.startsValue(next)
              || next.is("*")
              || next.is("-")
              || next.is("NOT");
      case "with" ->
          next.is("RECURSIVE")
              || (next.isName()
                  && (tokens.peek(ahead + 2).is("AS") || tokens.peek(ahead + 2).is("(")));
      case "values" -> OperandGrammar.startsValue(next);
      default -> false;
    };
  }

  /** One that is compared with nothing. */
  Expr subquery(Expr.Subquery.Kind kind, int start) {
    return subquery(kind, List.of(), Expr.Binary.Operator.EQUAL, start);
  }

  Expr subquery(
      Expr.Subquery.Kind kind, List<Expr> operands, Expr.Binary.Operator comparison, int start) {
    int opening = tokens.peek().start();
    QueryTree query = parenthesized();
    tokens.extension("a subquery", opening);
    return new Expr.Subquery(
        kind, operands, comparison, query, tokens.textFrom(opening), tokens.spanFrom(start));
  }

  QueryTree parenthesized() {
    tokens.expect("(");
    QueryTree query = query();
    tokens.expect(")");
    return query;
  }

  QueryTree query() {
    int outerBlock = block;
    int outerTables = visible.size();
    open++;
    QueryTree query =
        grammar.nested(
            () -> {
              if (!tokens.accept("WITH")) {
                return body();
              }
              boolean recursive = !tokens.peek(1).is("AS") && tokens.accept("RECURSIVE");
              return new QueryTree.With(
                  tokens.list(() -> commonTable(recursive, outerTables)), body());
            });
    open--;
    visible.subList(outerTables, visible.size()).clear();
    block = outerBlock;
    return query;
  }

  private QueryTree.CommonTable commonTable(boolean recursive, int firstSibling) {
    Token name = tokens.peek();
    Visible table = new Visible(tokens.name("a name"));
    if (visible.stream()
        .skip(firstSibling)
        .anyMatch(other -> other.name.equalsIgnoreCase(table.name))) {
      throw tokens.error(
          ErrorCode.DUPLICATE_ASSET,
          "defines " + tokens.quoteFrom(name.start()) + " twice in one `WITH`",
          tokens.span(name));
    }
    List<String> columns = QueryWords.columns(tokens);
    int levels =
        tokens.accept("MAX", "RECURSION", "LEVEL")
            ? (int) count(Limits.RECURSION_LEVELS)
            : DEFAULT_LEVELS;
    tokens.accept("AS");
    if (recursive) {
      visible.add(table);
    }
    QueryTree query = parenthesized();
    if (!recursive) {
      visible.add(table);
    }
    return new QueryTree.CommonTable(
        table.name,
        columns,
        query,
        table.read ? OptionalInt.of(levels) : OptionalInt.empty(),
        tokens.span(name));
  }

  /** The common table in scope that a name stands for, as its definition spells it. */
  Optional<String> commonTable(String name) {
    for (int i = visible.size() - 1; i >= 0; i--) {
      if (visible.get(i).name.equalsIgnoreCase(name)) {
        visible.get(i).read = true;
        return Optional.of(visible.get(i).name);
      }
    }
    return Optional.empty();
  }

  private QueryTree body() {
    Span start = tokens.span(tokens.peek());
    QueryTree query = compound(false);
    if (tokens.accept("ORDER", "BY")) {
      WindowGrammar sorts = new WindowGrammar(tokens, grammar);
      Span all = tokens.span(tokens.peek());
      List<SortItem> order =
          acceptAll()
              ? List.of(sorts.directed(new Expr.Star(List.of(), List.of(), all)))
              : sorts.sortItems();
      QueryTree.Block rows =
          query instanceof QueryTree.Block plain && plain.orderBy().isEmpty()
              ? plain
              : QueryTree.Block.everything(new TableTree.Derived(query, false), start);
      query =
          new QueryTree.Block(
              rows.distinct(),
              rows.items(),
              rows.from(),
              rows.where(),
              rows.groupBy(),
              rows.having(),
              rows.qualify(),
              order,
              rows.span());
    }
    OptionalLong count = limit();
    long offset = 0;
    if (tokens.accept("OFFSET")) {
      offset = count(Long.MAX_VALUE);
      acceptRows();
      count = count.isPresent() ? count : limit();
    }
    return offset == 0 && count.isEmpty() ? query : new QueryTree.Slice(query, offset, count);
  }

  /** Passes over {@code ALL} after {@code BY}, unless it starts an expression. */
  private boolean acceptAll() {
    Token next = tokens.peek(1);
    return (next.kind() != Token.Kind.SYMBOL || next.is(")") || next.is(";"))
        && tokens.accept("ALL");
  }

  private void acceptRows() {
    if (!tokens.accept("ROWS")) {
      tokens.accept("ROW");
    }
  }

  private OptionalLong limit() {
    if (tokens.accept("FETCH", "FIRST") || tokens.accept("FETCH", "NEXT")) {
      long count = tokens.peek().kind() == Token.Kind.NUMBER ? count(Long.MAX_VALUE) : 1;
      acceptRows();
      tokens.expect("ONLY");
      return OptionalLong.of(count);
    }
    return tokens.accept("LIMIT") && !tokens.accept("ALL")
        ? OptionalLong.of(count(Long.MAX_VALUE))
        : OptionalLong.empty();
  }

  private long count(long most) {
    return tokens.whole(
        0, most, "a whole number" + (most < Long.MAX_VALUE ? " up to " + most : ""));
  }

  /** {@code INTERSECT} binds more tightly than the other two. */
  private QueryTree compound(boolean tight) {
    return goOn(tight ? primary() : compound(true), tight);
  }

  private QueryTree goOn(QueryTree first, boolean tight) {
    Token keyword = tokens.peek();
    if (tight
        ? !keyword.is("INTERSECT")
        : !keyword.is("UNION") && !keyword.is("EXCEPT") && !keyword.is("MINUS")) {
      return first;
    }
    boolean all = tokens.peek(1).is("ALL");
    List<QueryTree> branches = new ArrayList<>(List.of(first));
    do {
      tokens.next();
      tokens.accept(all ? "ALL" : "DISTINCT");
      branches.add(tight ? primary() : compound(true));
    } while (tokens.at("UNION") && keyword.is("UNION") && tokens.peek(1).is("ALL") == all);
    QueryTree.Compound.Operator operator =
        tight
            ? QueryTree.Compound.Operator.INTERSECT
            : keyword.is("UNION")
                ? QueryTree.Compound.Operator.UNION
                : QueryTree.Compound.Operator.EXCEPT;
    return grammar.nested(
        () -> goOn(new QueryTree.Compound(operator, all, branches, tokens.span(keyword)), tight));
  }

  private QueryTree primary() {
    Span span = tokens.span(tokens.peek());
    if (tokens.at("(")) {
      return parenthesized();
    }
    if (tokens.at("VALUES") || tokens.accept("TABLE")) {
      return QueryTree.Block.everything(new TableGrammar(tokens, grammar).table(), span);
    }
    if (!tokens.at("SELECT")) {
      throw tokens.expected("one read-only query, which starts with `SELECT`, `WITH` or `VALUES`");
    }
    block = tokens.position();
    tokens.next();
    boolean distinct = tokens.accept("DISTINCT");
    if (!distinct && (OperandGrammar.startsValue(tokens.peek(1)) || tokens.peek(1).is("*"))) {
      tokens.accept("ALL");
    }
    refuseOtherDialects(distinct);
    List<QueryTree.Item> items = new ArrayList<>();
    do {
      items.add(item());
    } while (tokens.accept(",") && !tokens.at("FROM"));
    Optional<TableTree> from =
        tokens.accept("FROM")
            ? Optional.of(new TableGrammar(tokens, grammar).from())
            : Optional.empty();
    Optional<Expr> where = clause("WHERE");
    Optional<QueryTree.Grouping> groupBy =
        tokens.accept("GROUP", "BY")
            ? Optional.of(
                new QueryTree.Grouping(
                    acceptAll() ? List.of() : new GroupingGrammar(tokens, grammar).sets()))
            : Optional.empty();
    Optional<Expr> having = clause("HAVING");
    passWindows();
    Optional<Expr> qualify = clause("QUALIFY");
    passWindows();
    return new QueryTree.Block(
        distinct, items, from, where, groupBy, having, qualify, List.of(), span);
  }

  /** Forms that would otherwise be read as a call or a column. */
  private void refuseOtherDialects(boolean distinct) {
    Span span = tokens.span(tokens.peek());
    if (distinct && tokens.at("ON", "(")) {
      throw tokens.refusal(
          "there is no `DISTINCT ON`",
          span,
          "write `QUALIFY row_number() OVER (PARTITION BY … ORDER BY …) = 1`");
    }
    if (tokens.at("TOP") && tokens.peek(1).kind() == Token.Kind.NUMBER) {
      throw tokens.refusal("there is no `TOP`", span, "end the query with `LIMIT n`");
    }
  }

  private Optional<Expr> clause(String keyword) {
    return tokens.accept(keyword) ? Optional.of(grammar.expression()) : Optional.empty();
  }

  private QueryTree.Item item() {
    int start = tokens.peek().start();
    Expr tree = grammar.starOrExpression();
    String text = tokens.textFrom(start);
    if (tree instanceof Expr.Star) {
      return new QueryTree.Item(new Expression(tree, Optional.empty(), text), List.of());
    }
    List<String> names =
        tokens.peek(1).is("(") && tokens.accept("AS") ? QueryWords.columns(tokens) : List.of();
    return new QueryTree.Item(
        new Expression(tree, names.isEmpty() ? QueryWords.alias(tokens) : Optional.empty(), text),
        names);
  }

  private void passWindows() {
    if (tokens.accept("WINDOW")) {
      tokens.list(
          () -> {
            tokens.name("the name of a window");
            tokens.expect("AS");
            return new WindowGrammar(tokens, grammar).window();
          });
    }
  }

  /** The window whose name comes next. Its definition, further down, is read anew for each use. */
  WindowSpec namedWindow() {
    Token name = tokens.next();
    int back = tokens.position();
    tokens.moveTo(block < 0 ? back : block + 1);
    while (!tokens.peek().endsText()
        && !tokens.at(")")
        && !tokens.at("SELECT")
        && !(tokens.at("WINDOW") && tokens.peek(2).is("AS"))) {
      pass();
    }
    if (tokens.accept("WINDOW")) {
      do {
        boolean found = tokens.next().text().equalsIgnoreCase(name.text());
        tokens.expect("AS");
        if (found) {
          WindowSpec window = grammar.nested(() -> new WindowGrammar(tokens, grammar).window());
          tokens.moveTo(back);
          return window;
        }
        pass();
      } while (tokens.accept(","));
    }
    tokens.moveTo(back);
    throw tokens.refusal(
        "no `WINDOW` clause defines " + tokens.quoteFrom(name.start()), tokens.span(name));
  }

  /** Passes over one token, or all that some parentheses hold. */
  private void pass() {
    tokens.moveTo(tokens.position() + tokens.afterParentheses(0));
  }
}
