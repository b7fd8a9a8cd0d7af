package dev.teckel.internal.jdbc.sql;

import dev.teckel.internal.parser.lex.Quotes;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a user's query, which is sent within a longer statement. */
public enum QueryText {
  STANDARD(Quotes.Language.SQL),
  MYSQL(Quotes.Language.MYSQL);

  private static final Pattern WORD = Pattern.compile("`[^`]*+`|[.@]?[\\w$]++|[()]");

  private final Quotes.Language language;

  QueryText(Quotes.Language language) {
    this.language = language;
  }

  /** A query without the semicolons that end it. It may still end in a comment. */
  public String withoutEnd(String query) {
    String code = Quotes.blanked(language, query);
    int end = code.indexOf(';', code.replace(';', ' ').stripTrailing().length());
    return end < 0 ? query : query.substring(0, end);
  }

  /** If a query in brackets has an order, the same with its own limit, or else with this one. */
  public Optional<String> orderedWithLimit(String from, String limit) {
    int depth = 0;
    boolean ordered = false;
    for (Matcher next = WORD.matcher(Quotes.blanked(language, from)); next.find(); ) {
      String word = next.group().toUpperCase(Locale.ROOT);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      ordered |= depth == 1 && word.equals("ORDER");
      if (ordered && depth == 1 && word.matches("LIMIT|FETCH")) {
        return Optional.of(from);
      }
      if (ordered && depth == 0) {
        return Optional.of(
            from.substring(0, next.start()) + " LIMIT " + limit + from.substring(next.start()));
      }
    }
    return Optional.empty();
  }
}
