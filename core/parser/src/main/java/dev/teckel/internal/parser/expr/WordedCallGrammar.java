package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls that have words between their arguments, read from after the opening parenthesis. */
final class WordedCallGrammar {
  private static final Map<String, String> TRIMS =
      Map.of("both", "trim", "leading", "ltrim", "trailing", "rtrim");

  private final Tokens tokens;
  private final Grammar grammar;
  private final Token name;

  WordedCallGrammar(Tokens tokens, Grammar grammar, Token name) {
    this.tokens = tokens;
    this.grammar = grammar;
    this.name = name;
  }

  /** The call, unless its arguments are an ordinary list. */
  Optional<Expr> call() {
    if (name.is("extract") && tokens.peek(1).is("FROM")) {
      return Optional.of(extract());
    }
    if (name.is("position") && tokens.isAhead("IN")) {
      return Optional.of(position());
    }
    if ((name.is("substring") || name.is("substr")) && hasFrom()) {
      return Optional.of(substring());
    }
    return name.is("trim") && hasFrom() ? Optional.of(trim()) : Optional.empty();
  }

  /** A column may be named "from". */
  private boolean hasFrom() {
    return tokens.isAhead("FROM") && !tokens.at("FROM", ")") && !tokens.at("FROM", ",");
  }

  private Expr extract() {
    Token field = tokens.peek();
    if (!field.isName() && field.kind() != Token.Kind.STRING) {
      throw tokens.expected("a field such as `YEAR`");
    }
    Expr text = new Expr.Literal(tokens.next().text(), SimpleType.STRING, tokens.span(field));
    tokens.expect("FROM");
    return closed("extract", List.of(text, grammar.expression()));
  }

  private Expr position() {
    Expr sought = grammar.comparand();
    tokens.expect("IN");
    return closed("instr", List.of(grammar.expression(), sought));
  }

  private Expr substring() {
    List<Expr> arguments = new ArrayList<>(List.of(grammar.expression()));
    tokens.expect("FROM");
    tokens.extension("`substring(… FROM …)`", name.start());
    arguments.add(grammar.expression());
    if (tokens.accept("FOR")) {
      arguments.add(grammar.expression());
    }
    return closed("substring", arguments);
  }

  private Expr trim() {
    String side = TRIMS.containsKey(tokens.peek().key()) ? tokens.next().key() : "both";
    if (tokens.accept("FROM")) {
      tokens.extension("`trim(… FROM …)`", name.start());
      return closed(TRIMS.getOrDefault(side, "trim"), List.of(grammar.expression()));
    }
    Expr characters = grammar.expression();
    tokens.expect("FROM");
    return closed("trim_" + side, List.of(grammar.expression(), characters));
  }

  private Expr closed(String function, List<Expr> arguments) {
    tokens.expect(")");
    return Expr.Call.of(function, arguments, tokens.span(name));
  }
}
