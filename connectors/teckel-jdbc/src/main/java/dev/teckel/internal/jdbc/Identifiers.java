package dev.teckel.internal.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a database spells names. */
record Identifiers(String quote, UnaryOperator<String> fold) {
  static Identifiers of(Connection connection) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    String quote = database.getIdentifierQuoteString();
    boolean upper = database.storesUpperCaseIdentifiers();
    boolean lower = database.storesLowerCaseIdentifiers();
    return new Identifiers(
        quote == null || quote.isBlank() ? "\"" : quote,
        name -> upper ? name.toUpperCase(Locale.ROOT) : lower ? asciiLower(name) : name);
  }

  /** PostgreSQL folds no other letters. */
  private static String asciiLower(String name) {
    return Pattern.compile("[A-Z]+")
        .matcher(name)
        .replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT));
  }

  String quoted(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  String list(List<String> names) {
    return names.stream().map(this::quoted).collect(Collectors.joining(", "));
  }
}
