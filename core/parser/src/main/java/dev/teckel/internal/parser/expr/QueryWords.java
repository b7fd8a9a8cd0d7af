package dev.teckel.internal.parser.expr;

import dev.teckel.internal.parser.lex.Token;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The words that a query reserves in some places. Anywhere else they are names like any other. */
public final class QueryWords {
  private static final Set<String> NO_VALUE =
      words("select from where having union intersect and or then else when as");

  /** What may follow a value or a table, in this dialect or in another that must not be misread. */
  private static final Set<String> NO_ALIAS =
      words(
          """
  select from where group having window qualify order limit offset fetch union intersect except minus \
  on using join inner cross left right full outer semi anti natural lateral pivot unpivot for in as \
  and or not is with asof positional tablesample sort cluster distribute into isnull notnull collate""");

  private QueryWords() {}

  /** Whether a token may name what stands before it, without {@code AS}. */
  public static boolean mayBeAlias(Token token) {
    return token.isName() && !NO_ALIAS.contains(token.key());
  }

  static Set<String> words(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }

  static boolean isNoValue(Token token) {
    return NO_VALUE.contains(token.key());
  }

  /** The alias that comes next, with or without {@code AS}. */
  static Optional<String> alias(Tokens tokens) {
    return tokens.accept("AS") || mayBeAlias(tokens.peek())
        ? Optional.of(tokens.name("a name"))
        : Optional.empty();
  }

  /** The names in parentheses that come next, if any do. */
  static List<String> columns(Tokens tokens) {
    return tokens.at("(") ? tokens.enclosed(() -> tokens.name("the name of a column")) : List.of();
  }
}
