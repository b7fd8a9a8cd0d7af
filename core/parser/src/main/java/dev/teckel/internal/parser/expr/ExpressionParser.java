package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.parser.tree.QueryParts;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.query.QueryTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Parses expressions (§9). Every method throws a {@link TeckelException} at the first error. */
public final class ExpressionParser {
  private ExpressionParser() {}

  /** Parses an expression that may have an alias, and places every node at the origin's span. */
  public static Expression parse(String text, Origin origin) {
    return parse(
        PlacedText.at(text, origin.span()), Subject.ofAsset(origin.asset()), Syntax.DEFAULT, true);
  }

  /** Parses an expression of a document. */
  public static Expression parse(
      PlacedText source, Subject subject, Syntax syntax, boolean allowAlias) {
    Tokens tokens = new Tokens(source, subject, syntax, ErrorCode.SYNTAX, "an expression");
    int start = tokens.peek().start();
    Expr tree = new Grammar(tokens).starOrExpression();
    String text = source.text().substring(start, tokens.end());
    Optional<String> alias = Optional.empty();
    int aliasStart = tokens.peek().start();
    if (tokens.accept("AS")) {
      alias = Optional.of(tokens.name("a name"));
      if (!allowAlias || tree instanceof Expr.Star) {
        throw tokens.refusal(
            "an alias cannot stand here",
            tokens.spanFrom(aliasStart),
            "remove " + tokens.quoteFrom(aliasStart));
      }
    }
    tokens.expectEnd(alias.isPresent() ? "the end" : "an operator or the end");
    requireShallow(tree, tokens);
    return new Expression(tree, alias, text);
  }

  /** Parses a whole query, which may end in a semicolon. */
  public static QueryTree parseQuery(PlacedText source, Subject subject, Syntax syntax) {
    Tokens tokens = new Tokens(source, subject, syntax, ErrorCode.SYNTAX, Tokens.QUERY);
    QueryTree query = query(tokens);
    return tokens.tables().settle() ? query(tokens.again()) : query;
  }

  private static QueryTree query(Tokens tokens) {
    QueryTree query = new Grammar(tokens).queries().query();
    tokens.expectEnd(
        tokens.accept(";") ? "the end of one read-only query" : "a further clause or the end");
    QueryParts.of(query).expressions().forEach(tree -> requireShallow(tree, tokens));
    return query;
  }

  /** Parses one end of the frame of a {@code window} step, such as {@code 2 preceding}. */
  public static Frame.Bound parseBound(PlacedText source, Subject subject) {
    Tokens tokens =
        new Tokens(source, subject, Syntax.DEFAULT, ErrorCode.FIELD, "a frame boundary");
    Frame.Bound bound = new WindowGrammar(tokens, new Grammar(tokens)).bound();
    tokens.expectEnd("the end");
    bound.offset().ifPresent(offset -> requireShallow(offset, tokens));
    return bound;
  }

  /** A chain such as {@code a + b + c} is parsed in a loop, but is walked by recursion later. */
  static void requireShallow(Expr tree, Tokens tokens) {
    List<Expr> level = List.of(tree);
    for (int depth = 1; !level.isEmpty(); depth++) {
      if (depth > Limits.EXPRESSION_DEPTH) {
        throw Grammar.tooDeep(tokens, tree.span());
      }
      List<Expr> below = new ArrayList<>();
      for (Expr node : level) {
        below.addAll(Exprs.children(node));
      }
      level = below;
    }
  }
}
