package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.Words;
import dev.teckel.internal.parser.lex.Lexer;
import dev.teckel.internal.parser.lex.PlacedText;
import dev.teckel.internal.parser.lex.Token;
import dev.teckel.internal.parser.literal.NumberLiterals;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A position in the tokens of one text, and the errors that can be raised there. */
final class Tokens {
  /** What a text is called that is a whole query. */
  static final String QUERY = "a query";

  private static final int LONGEST_QUOTE = 40;

  private final PlacedText source;
  private final Subject subject;
  private final Syntax syntax;
  private final ErrorCode code;
  private final String noun;
  private final Lexer lexer;
  private final List<Token> read = new ArrayList<>();
  private GivenTables tables = new GivenTables();
  private int position;

  /** Text that does not parse is reported with {@code code}, and called by {@code noun}. */
  Tokens(PlacedText source, Subject subject, Syntax syntax, ErrorCode code, String noun) {
    this.source = source;
    this.subject = subject;
    this.syntax = syntax;
    this.code = code;
    this.noun = noun;
    this.lexer = new Lexer(source.text(), syntax.assets(), noun.equals(QUERY));
  }

  Syntax syntax() {
    return syntax;
  }

  /** The characters from {@code start} to here. */
  String textFrom(int start) {
    return source.text().substring(start, end());
  }

  /** How many tokens have been passed over. */
  int position() {
    return position;
  }

  void moveTo(int other) {
    position = other;
  }

  /** How far ahead the token stands that follows the parentheses which open so far ahead. */
  int afterParentheses(int opening) {
    int ahead = opening;
    int depth = 0;
    do {
      depth += peek(ahead++).nesting();
    } while (depth > 0 && !peek(ahead).endsText());
    return ahead;
  }

  /** One item or more, in parentheses. */
  <T> List<T> enclosed(Supplier<T> item) {
    expect("(");
    List<T> items = list(item);
    if (!accept(")")) {
      throw expected("`,` or `)`");
    }
    return items;
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    while (read.size() <= position + ahead) {
      read.add(qualifier(lexer.next()));
    }
    return read.get(position + ahead);
  }

  /** A template's step goes by its name in the pipeline. A query gives it an alias instead. */
  private Token qualifier(Token token) {
    String text = source.text();
    if (!token.isName()
        || !text.startsWith(".", token.end())
        || text.startsWith(".", token.start() - 1)) {
      return token;
    }
    Optional<String> meant =
        isQuery()
            ? tables.alias(token.text()).filter(alias -> source.isArgument(token.start()))
            : source.asset(token.text(), token.start());
    return meant
        .map(name -> new Token(Token.Kind.QUOTED_NAME, name, token.start(), token.end()))
        .orElse(token);
  }

  GivenTables tables() {
    return tables;
  }

  /** The same text from its start, with what is known of its tables. */
  Tokens again() {
    Tokens again = new Tokens(source, subject, syntax, code, noun);
    again.tables = tables;
    return again;
  }

  boolean isQuery() {
    return noun.equals(QUERY);
  }

  PlacedText source() {
    return source;
  }

  Token next() {
    Token token = peek();
    position++;
    return token;
  }

  /** Whether a keyword comes before the present parentheses close or a comma stands in them. */
  boolean isAhead(String keyword) {
    int depth = 0;
    for (int ahead = 0; depth >= 0 && !peek(ahead).endsText(); ahead++) {
      Token token = peek(ahead);
      if (depth == 0 && (token.is(keyword) || token.is(","))) {
        return token.is(keyword);
      }
      depth += token.nesting();
    }
    return false;
  }

  /** Whether these keywords or symbols come next. */
  boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  /** Passes over these keywords or symbols, if they come next. */
  boolean accept(String... sequence) {
    boolean found = at(sequence);
    position += found ? sequence.length : 0;
    return found;
  }

  /** As {@link #accept}, for a construct that is beyond the specification. */
  boolean acceptExtension(String... sequence) {
    int start = peek().start();
    boolean found = accept(sequence);
    if (found) {
      extension("`" + String.join(" ", sequence).replace(" (", "") + "`", start);
    }
    return found;
  }

  void expect(String keywordOrSymbol) {
    if (!accept(keywordOrSymbol)) {
      throw expected("`" + keywordOrSymbol + "`");
    }
  }

  void expectEnd(String otherwise) {
    if (peek().kind() != Token.Kind.END) {
      throw expected(otherwise);
    }
  }

  String name(String what) {
    if (!peek().isName() || peek().text().isEmpty()) {
      throw expected(what);
    }
    return next().text();
  }

  /** A whole number within inclusive bounds. */
  long whole(long least, long most, String what) {
    if (peek().kind() == Token.Kind.NUMBER
        && NumberLiterals.literal(peek().text(), Span.NONE).map(Expr.Literal::value).orElse(null)
            instanceof Long value
        && value >= least
        && value <= most) {
      next();
      return value;
    }
    throw expected(what);
  }

  /** One item or more, with commas between. */
  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** Where the last token that was passed over ends. */
  int end() {
    return position == 0 ? 0 : read.get(position - 1).end();
  }

  Span spanFrom(int start) {
    return source.span(start, Math.max(start, end()));
  }

  Span span(Token token) {
    return source.span(token.start(), token.end());
  }

  void extension(String construct, int start) {
    syntax.extensions().accept(construct, spanFrom(start));
  }

  /** The text from {@code start} to here, in backticks, for a message. */
  String quoteFrom(int start) {
    return quote(start, end());
  }

  private String quote(int start, int end) {
    return "`" + Words.abridged(source.shown(start, end), LONGEST_QUOTE) + "`";
  }

  TeckelException expected(String what) {
    Token found = peek();
    if (found.kind() == Token.Kind.MALFORMED) {
      return refusal(found.text(), span(found));
    }
    String shown = found.kind() == Token.Kind.END ? "the end" : quote(found.start(), found.end());
    Diagnostic problem = malformed("expected " + what + ", found " + shown, span(found));
    return TeckelException.invalid(
        remedy(found)
            .or(() -> cutAtComma(what, found).filter(help -> !isQuery()))
            .map(problem::withHelp)
            .orElse(problem));
  }

  /**
   * YAML cuts an unquoted {@code [f(a, b)]} into a call that never closes and one that never opens.
   */
  private static Optional<String> cutAtComma(String expected, Token found) {
    boolean cut =
        found.kind() == Token.Kind.END
            ? expected.startsWith("`,`")
            : found.is(")") && expected.startsWith("an operator");
    return Optional.of(
            "in a YAML list in [brackets], put quotes around an expression that holds a comma")
        .filter(help -> cut);
  }

  /** What people who write this symbol usually mean. */
  private static Optional<String> remedy(Token found) {
    return Optional.ofNullable(
        switch (found.key()) {
          case "\"", "‘", "’", "“", "”" ->
              "text goes in 'single quotes', and a column's name in `backticks`";
          case "{" ->
              "there is no Jinja; write `name` for `{{ ref('name') }}`, and a function for a macro";
          case "&" -> "write `AND`";
          case "|" -> "write `OR`, or `||` to join text";
          case "!" -> "write `NOT`";
          case "^" -> "write `power(x, y)`";
          case "->" -> "a lambda can only be an argument of a function such as `transform`";
          default -> null;
        });
  }

  Diagnostic malformed(String reason, Span span) {
    return subject.error(code, "has " + noun + " that does not parse: " + reason, span);
  }

  TeckelException refusal(String reason, Span span) {
    return TeckelException.invalid(malformed(reason, span));
  }

  TeckelException refusal(String reason, Span span, String help) {
    return TeckelException.invalid(malformed(reason, span).withHelp(help));
  }

  TeckelException error(ErrorCode specific, String predicate, Span span) {
    return TeckelException.invalid(subject.error(specific, predicate, span));
  }
}
