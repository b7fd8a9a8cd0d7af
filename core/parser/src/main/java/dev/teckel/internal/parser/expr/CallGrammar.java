package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expr.Call.Argument;
import dev.teckel.model.expr.SortItem;
import dev.teckel.model.expr.WindowSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One call, with its arguments and the clauses after them (§9.8 to §9.10). */
final class CallGrammar {
  private static final Map<String, String> PERCENTILES =
      Map.of("percentile_cont", "percentile", "percentile_disc", "percentile_approx");

  private final Tokens tokens;
  private final Grammar grammar;
  private final WindowGrammar windows;
  private final Set<String> argumentNames = new HashSet<>();

  CallGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
    this.windows = new WindowGrammar(tokens, grammar);
  }

  /** The call's span is its name, which is the smallest that tells it from the calls inside it. */
  Expr call() {
    Token name = tokens.next();
    tokens.expect("(");
    Optional<Expr> worded = new WordedCallGrammar(tokens, grammar, name).call();
    if (worded.isPresent()) {
      return worded.get();
    }
    boolean distinct =
        !tokens.at("DISTINCT", ")") && !tokens.at("DISTINCT", ",") && tokens.accept("DISTINCT");
    List<Argument> arguments = tokens.at(")") ? List.of() : tokens.list(() -> argument(name));
    boolean ignoreNulls = nullTreatment();
    List<SortItem> orderBy =
        tokens.acceptExtension("ORDER", "BY") ? windows.sortItems() : List.of();
    if (!tokens.accept(")")) {
      throw tokens.expected("`,` or `)`");
    }
    if (orderBy.isEmpty() && tokens.acceptExtension("WITHIN", "GROUP")) {
      tokens.expect("(");
      tokens.expect("ORDER");
      tokens.expect("BY");
      orderBy = windows.sortItems();
      tokens.expect(")");
    }
    ignoreNulls |= nullTreatment();
    Optional<Expr> filter = filter();
    ignoreNulls |= nullTreatment();
    Optional<WindowSpec> window =
        tokens.accept("OVER") ? Optional.of(windows.window()) : Optional.empty();
    Expr.Call call =
        new Expr.Call(
            name.key(),
            arguments,
            distinct,
            orderBy,
            ignoreNulls,
            filter,
            window,
            tokens.span(name));
    return PERCENTILES.containsKey(call.name()) ? percentile(call) : call;
  }

  /** The sorted value becomes the first argument. Counting from the top is counting negatives. */
  private Expr percentile(Expr.Call call) {
    if (call.orderBy().size() != 1 || call.arguments().size() != 1) {
      throw tokens.refusal(
          "`" + call.name() + "` needs a fraction and one value to sort by",
          call.span(),
          "write `" + call.name() + "(0.5) WITHIN GROUP (ORDER BY x)`");
    }
    SortItem sorted = call.orderBy().get(0);
    UnaryOperator<Expr> directed =
        value ->
            sorted.descending()
                ? new Expr.Unary(Expr.Unary.Operator.NEGATE, value, call.span())
                : value;
    return directed.apply(
        new Expr.Call(
            Objects.requireNonNull(PERCENTILES.get(call.name())),
            List.of(
                new Argument(Optional.empty(), directed.apply(sorted.value())),
                call.arguments().get(0)),
            call.distinct(),
            List.of(),
            call.ignoreNulls(),
            call.filter(),
            call.window(),
            call.span()));
  }

  private Argument argument(Token function) {
    Token first = tokens.peek();
    if (first.isName() && tokens.peek(1).is("=>")) {
      String name = tokens.name("a name");
      if (!argumentNames.add(name.toLowerCase(Locale.ROOT))) {
        throw tokens.error(
            ErrorCode.DUPLICATE_ARGUMENT,
            "gives `"
                + function.key()
                + "` the argument "
                + tokens.quoteFrom(first.start())
                + " twice",
            tokens.span(first));
      }
      tokens.expect("=>");
      return new Argument(Optional.of(name), value());
    }
    Expr value = value();
    if (value instanceof Expr.Star && !function.is("count")) {
      tokens.extension("`*` among arguments", first.start());
    }
    if (function.is("struct") && tokens.acceptExtension("AS")) {
      return new Argument(Optional.of(tokens.name("the name of a field")), value);
    }
    if (!argumentNames.isEmpty()) {
      throw tokens.error(
          ErrorCode.POSITIONAL_AFTER_NAMED,
          "gives `" + function.key() + "` an argument by position after one by name",
          tokens.spanFrom(first.start()));
    }
    return new Argument(Optional.empty(), value);
  }

  private Expr value() {
    if (!atLambda()) {
      return grammar.starOrExpression();
    }
    int start = tokens.peek().start();
    boolean parenthesized = tokens.accept("(");
    List<String> parameters = tokens.list(() -> tokens.name("a parameter"));
    if (parenthesized) {
      tokens.expect(")");
    }
    if (new HashSet<>(parameters).size() < parameters.size()) {
      throw tokens.refusal("a lambda has two parameters of one name", tokens.spanFrom(start));
    }
    tokens.expect("->");
    return new Expr.Lambda(parameters, grammar.expression(), tokens.spanFrom(start));
  }

  private boolean atLambda() {
    if (!tokens.at("(")) {
      return tokens.peek().isName() && tokens.peek(1).is("->");
    }
    int ahead = 1;
    while (tokens.peek(ahead).isName() && tokens.peek(ahead + 1).is(",")) {
      ahead += 2;
    }
    return tokens.peek(ahead).isName()
        && tokens.peek(ahead + 1).is(")")
        && tokens.peek(ahead + 2).is("->");
  }

  /**
   * Passes over {@code IGNORE NULLS} or {@code RESPECT NULLS}, and tells whether it was the first.
   */
  private boolean nullTreatment() {
    return !tokens.acceptExtension("RESPECT", "NULLS") && tokens.acceptExtension("IGNORE", "NULLS");
  }

  private Optional<Expr> filter() {
    if (!tokens.acceptExtension("FILTER", "(")) {
      return Optional.empty();
    }
    tokens.expect("WHERE");
    Expr condition = grammar.expression();
    tokens.expect(")");
    return Optional.of(condition);
  }
}
