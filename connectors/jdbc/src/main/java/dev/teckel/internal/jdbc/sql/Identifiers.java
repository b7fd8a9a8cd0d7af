package dev.teckel.internal.jdbc.sql;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a database spells names.
 *
 * @param longest the most bytes of a name, or 0 for any number
 */
public record Identifiers(String quote, UnaryOperator<String> fold, int longest) {
  public static Identifiers of(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    String quote = database.getIdentifierQuoteString();
    boolean upper = database.storesUpperCaseIdentifiers();
    boolean lower = database.storesLowerCaseIdentifiers();
    return new Identifiers(
        quote == null || quote.isBlank() ? "\"" : quote,
        name -> upper ? name.toUpperCase(Locale.ROOT) : lower ? asciiLower(name) : name,
        Math.max(database.getMaxTableNameLength(), database.getMaxColumnNameLength()));
  }

  /** PostgreSQL and SQLite fold no other letters. */
  public static String asciiLower(String name) {
    return Pattern.compile("[A-Z]+")
        .matcher(name)
        .replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT));
  }

  /** PostgreSQL would cut a longer name short without an error, and so reach another table. */
  public void requireShort(List<String> names) throws SQLException {
    for (String name : names) {
      // MySQL counts characters.
      boolean inBytes = !quote.equals("`");
      if (longest > 0
          && (inBytes ? name.getBytes(StandardCharsets.UTF_8).length : name.length()) > longest) {
        throw new SQLException(
            "the name `"
                + name
                + "` has more than the "
                + longest
                + (inBytes ? " bytes" : " characters")
                + " that the database keeps",
            SqlColumn.NAME_TOO_LONG);
      }
    }
  }

  public String quoted(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  public String list(List<String> names) {
    return each(names, name -> name, ", ");
  }

  /** Some SQL for each name, which is given quoted. */
  public String each(List<String> names, UnaryOperator<String> spelled, String separator) {
    return names.stream().map(this::quoted).map(spelled).collect(Collectors.joining(separator));
  }
}
