package dev.teckel.internal.parser.lex;

import java.util.Locale;

/**
 * A word, literal or symbol.
 *
 * @param text without its quotes, if it has any
 */
public record Token(Kind kind, String text, int start, int end) {
  public enum Kind {
    WORD,
    /** A name that is never a keyword. */
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    /** What is no token; the text says why. */
    MALFORMED,
    END
  }

  /** Whether this is the given keyword or symbol. */
  public boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
  }

  /** Whether nothing can be read beyond it. */
  public boolean endsText() {
    return kind == Kind.END || kind == Kind.MALFORMED;
  }

  /** 1 if it opens parentheses, and -1 if it closes them. */
  public int nesting() {
    return is("(") ? 1 : is(")") ? -1 : 0;
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The keyword or symbol in lower case, or nothing for other kinds. */
  public String key() {
    return kind == Kind.WORD || kind == Kind.SYMBOL ? text.toLowerCase(Locale.ROOT) : "";
  }
}
