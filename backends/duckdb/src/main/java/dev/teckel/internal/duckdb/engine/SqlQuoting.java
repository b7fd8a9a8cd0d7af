package dev.teckel.internal.duckdb.engine;

/** The only ways in which a user's text enters a DuckDB statement. */
public final class SqlQuoting {
  private SqlQuoting() {}

  public static String string(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    // The parser takes a NUL for the end of the statement.
    return text.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
  }

  public static String identifier(String name) {
    return "\"" + name.replace("\"", "\"\"") + "\"";
  }
}
