package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.combine.JoinType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What follows {@code FROM}: tables, joins, lateral views, {@code PIVOT} and {@code UNPIVOT}. */
final class TableGrammar {
  private static final Set<String> JOIN_WORDS =
      Set.of("join", "natural", "inner", "cross", "left", "right", "full", "semi", "anti");

  private final Tokens tokens;
  private final Grammar grammar;
  private final QueryGrammar queries;

  TableGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
    this.queries = grammar.queries();
  }

  TableTree from() {
    return commas(joins(table()));
  }

  private TableTree commas(TableTree left) {
    Span span = tokens.span(tokens.peek());
    return tokens.accept(",")
        ? grammar.nested(() -> commas(afterComma(left, joins(table()), span)))
        : left;
  }

  /**
   * A comma binds more loosely than a join, but Spark lets the join's condition see what stands
   * before the comma. Both hold where they give the same rows.
   */
  private static TableTree afterComma(TableTree left, TableTree right, Span span) {
    if (right instanceof TableTree.Joined join
        && join.type() != JoinType.RIGHT
        && join.type() != JoinType.OUTER
        && join.using().isEmpty()
        && !join.natural()) {
      return new TableTree.Joined(
          join.type(),
          afterComma(left, join.left(), span),
          join.right(),
          join.on(),
          List.of(),
          false,
          join.span());
    }
    return crossed(left, right, span);
  }

  private static TableTree crossed(TableTree left, TableTree right, Span span) {
    return new TableTree.Joined(
        JoinType.CROSS, left, right, Optional.empty(), List.of(), false, span);
  }

  private TableTree joins(TableTree left) {
    Span span = tokens.span(tokens.peek());
    TableTree table;
    if (tokens.accept("LATERAL", "VIEW")) {
      table = crossed(left, lateralView(), span);
    } else if (tokens.accept("PIVOT")) {
      table = aliased(pivot(left, span));
    } else if (tokens.accept("UNPIVOT")) {
      table = aliased(unpivot(left, span));
    } else if (JOIN_WORDS.contains(tokens.peek().key())) {
      table = join(left, span);
    } else {
      return left;
    }
    return grammar.nested(() -> joins(table));
  }

  private TableTree join(TableTree left, Span span) {
    boolean natural = tokens.accept("NATURAL");
    JoinType type = joinType();
    tokens.expect("JOIN");
    TableTree right = table();
    Optional<Expr> on =
        !natural && tokens.accept("ON") ? Optional.of(grammar.expression()) : Optional.empty();
    List<Expr.Name> using =
        !natural && on.isEmpty() && tokens.accept("USING")
            ? tokens.enclosed(this::column)
            : List.of();
    return new TableTree.Joined(type, left, right, on, using, natural, span);
  }

  private Expr.Name column() {
    Span span = tokens.span(tokens.peek());
    return new Expr.Name(List.of(tokens.name("the name of a column")), span);
  }

  private JoinType joinType() {
    if (tokens.accept("LEFT", "SEMI") || tokens.accept("SEMI")) {
      return JoinType.LEFT_SEMI;
    }
    if (tokens.accept("LEFT", "ANTI") || tokens.accept("ANTI")) {
      return JoinType.LEFT_ANTI;
    }
    if (tokens.accept("CROSS")) {
      return JoinType.CROSS;
    }
    JoinType type =
        tokens.accept("LEFT")
            ? JoinType.LEFT
            : tokens.accept("RIGHT")
                ? JoinType.RIGHT
                : tokens.accept("FULL") ? JoinType.OUTER : JoinType.INNER;
    tokens.accept(type == JoinType.INNER ? "INNER" : "OUTER");
    return type;
  }

  /** One table, with its alias. */
  TableTree table() {
    boolean lateral = tokens.accept("LATERAL");
    Span span = tokens.span(tokens.peek());
    if (queries.atSubquery()) {
      return aliased(new TableTree.Derived(queries.parenthesized(), lateral));
    }
    if (tokens.accept("(")) {
      TableTree inner = grammar.nested(this::from);
      tokens.expect(")");
      return aliased(inner);
    }
    if (tokens.accept("VALUES")) {
      return aliased(
          new TableTree.Derived(
              new QueryTree.InlineRows(tokens.list(grammar::row), span), lateral));
    }
    if (tokens.peek().kind() == Token.Kind.WORD && tokens.peek(1).is("(")) {
      return aliased(new TableTree.Generated(generator()));
    }
    int start = tokens.peek().start();
    String name = tableName();
    Span place = tokens.spanFrom(start);
    TableTree table = named(name, start);
    return withAlias(table)
        .orElseGet(
            () -> {
              boolean given = tokens.source().isArgument(start);
              tokens.tables().note(name, given);
              return tokens
                  .tables()
                  .alias(name)
                  .filter(alias -> given)
                  .<TableTree>map(alias -> new TableTree.Aliased(table, alias, List.of(), place))
                  .orElse(table);
            });
  }

  private TableTree aliased(TableTree table) {
    return withAlias(table).orElse(table);
  }

  private Optional<TableTree> withAlias(TableTree table) {
    Token word = tokens.peek(tokens.at("AS") ? 1 : 0);
    Optional<String> alias = QueryWords.alias(tokens);
    alias
        .filter(name -> !tokens.source().isArgument(word.start()))
        .ifPresent(name -> tokens.tables().note(name, false));
    return alias.map(
        name -> new TableTree.Aliased(table, name, QueryWords.columns(tokens), tokens.span(word)));
  }

  /** A name, which may hold hyphens. One with dots is read whole, so that it is refused whole. */
  private String tableName() {
    StringBuilder written = new StringBuilder(tokens.name("a table"));
    while (tokens.peek().start() == tokens.end()
        && (tokens.at("-")
            || tokens.at(".")
            || tokens.peek().isName()
            || tokens.peek().kind() == Token.Kind.NUMBER)) {
      written.append(tokens.next().text());
    }
    return written.toString();
  }

  private TableTree named(String name, int start) {
    Span span = tokens.spanFrom(start);
    Optional<String> common = queries.commonTable(name);
    if (common.isPresent() && !tokens.source().isArgument(start)) {
      return new TableTree.Common(common.get(), span);
    }
    Optional<String> own = tokens.source().asset(name, start).filter(other -> !other.equals(name));
    if (own.isPresent()) {
      TableTree table = new TableTree.Asset(new AssetRef(own.get(), span));
      return tokens.isQuery() ? new TableTree.Aliased(table, name, List.of(), span) : table;
    }
    Set<String> assets = tokens.syntax().assets();
    List<String> alike =
        assets.contains(name)
            ? List.of(name)
            : assets.stream().filter(name::equalsIgnoreCase).toList();
    return new TableTree.Asset(new AssetRef(alike.size() == 1 ? alike.get(0) : name, span));
  }

  private Expr.Call generator() {
    Token name = tokens.peek();
    if (name.kind() == Token.Kind.WORD
        && new CallGrammar(tokens, grammar).call() instanceof Expr.Call call) {
      return call;
    }
    throw tokens.refusal("expected a generator such as `explode(…)`", tokens.span(name));
  }

  private TableTree lateralView() {
    boolean outer = tokens.accept("OUTER");
    Expr.Call call = generator();
    if (outer && !call.name().endsWith("_outer") && !call.name().equals("json_tuple")) {
      call = Exprs.renamed(call, call.name() + "_outer");
    }
    Span span = tokens.span(tokens.peek());
    String name = tokens.at("AS") ? "" : QueryWords.alias(tokens).orElse("");
    List<String> columns =
        tokens.accept("AS") ? tokens.list(() -> tokens.name("the name of a column")) : List.of();
    return new TableTree.Aliased(new TableTree.Generated(call), name, columns, span);
  }

  private TableTree pivot(TableTree table, Span span) {
    tokens.expect("(");
    List<Expression> aggregates =
        tokens.list(
            () -> {
              int start = tokens.peek().start();
              Expr tree = grammar.expression();
              String text = tokens.textFrom(start);
              return new Expression(tree, QueryWords.alias(tokens), text);
            });
    tokens.expect("FOR");
    List<Expr> columns = grammar.row();
    return new TableTree.Pivoted(table, aggregates, columns, headings(columns.size()), span);
  }

  private TableTree unpivot(TableTree table, Span span) {
    boolean keepNulls = !tokens.accept("EXCLUDE", "NULLS") && tokens.accept("INCLUDE", "NULLS");
    tokens.expect("(");
    List<String> values =
        tokens.at("(") ? QueryWords.columns(tokens) : List.of(tokens.name("the name of a column"));
    tokens.expect("FOR");
    String name = tokens.name("the name of a column");
    return new TableTree.Unpivoted(table, keepNulls, values, name, headings(values.size()), span);
  }

  /** The list after {@code IN}, and the parenthesis that closes the whole clause. */
  private List<TableTree.Heading> headings(int width) {
    tokens.expect("IN");
    List<TableTree.Heading> headings =
        tokens.enclosed(
            () -> {
              int start = tokens.peek().start();
              List<Expr> parts = grammar.row();
              if (parts.size() != width) {
                throw tokens.refusal(
                    "expected " + width + " in this entry, found " + parts.size(),
                    tokens.spanFrom(start));
              }
              Optional<String> alias =
                  tokens.peek(1).kind() == Token.Kind.STRING && tokens.accept("AS")
                      ? Optional.of(tokens.next().text())
                      : QueryWords.alias(tokens);
              return new TableTree.Heading(
                  parts,
                  alias.orElseGet(
                      () ->
                          parts.stream()
                              .map(TableGrammar::label)
                              .collect(Collectors.joining("_"))));
            });
    tokens.expect(")");
    return headings;
  }

  private static String label(Expr part) {
    if (part instanceof Expr.Literal literal && !literal.type().isInterval()) {
      return String.valueOf(literal.value());
    }
    return part instanceof Expr.Name name ? Exprs.last(name) : ExpressionPrinter.print(part);
  }
}
