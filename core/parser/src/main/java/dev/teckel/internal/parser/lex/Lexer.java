package dev.teckel.internal.parser.lex;

import dev.teckel.internal.parser.lex.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Cuts text into tokens, one at a time. */
public final class Lexer {
  private static final int LONGEST_ASSET_NAME = 128;
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "<=", ">=", "<>", "!=", "==", "||", "->", "=>", "::");

  private final String text;
  private final Set<String> assets;
  private final boolean query;
  private int position;

  /** A whole query also has comments, and names in double quotes. */
  public Lexer(String text, Set<String> assets, boolean query) {
    this.query = query;
    this.text = text;
    this.assets = assets;
  }

  public static boolean startsWord(int c) {
    return c == '_' || Character.isLetter(c);
  }

  public static boolean continuesWord(int c) {
    int type = Character.getType(c);
    return c == '_'
        || Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  public Token next() {
    int previousEnd = position;
    while (true) {
      if (Character.isWhitespace(at(position)) || Character.isSpaceChar(at(position))) {
        position++;
      } else if (query && (text.startsWith("--", position) || text.startsWith("/*", position))) {
        int opening = position;
        position = Quotes.endOfComment(text, opening);
        if (position < 0) {
          position = text.length();
          return new Token(Kind.MALFORMED, "a comment is never closed", opening, opening + 2);
        }
      } else {
        break;
      }
    }
    int start = position;
    if (start == text.length()) {
      return new Token(Kind.END, "", previousEnd, previousEnd);
    }
    int c = text.codePointAt(start);
    if (c == '\'' || c == '`' || (query && c == '"')) {
      return quoted((char) c);
    }
    if (isDigit(start) || (c == '.' && isDigit(start + 1))) {
      return number();
    }
    if (startsWord(c)) {
      return word();
    }
    for (String symbol : LONG_SYMBOLS) {
      if (text.startsWith(symbol, start)) {
        return take(Kind.SYMBOL, start + symbol.length());
      }
    }
    return take(Kind.SYMBOL, start + Character.charCount(c));
  }

  private Token quoted(char quote) {
    int start = position;
    StringBuilder content = new StringBuilder();
    for (position++; position < text.length(); position++) {
      if (at(position) == quote && at(++position) != quote) {
        return new Token(
            quote == '\'' ? Kind.STRING : Kind.QUOTED_NAME, content.toString(), start, position);
      }
      content.append(at(position));
    }
    return new Token(
        Kind.MALFORMED,
        quote == '`' ? "a backtick is never closed" : "a quote is never closed",
        start,
        start + 1);
  }

  private Token number() {
    int end = endOfDigits(position);
    if (at(end) == '.' && (isDigit(end + 1) || (query && endOfWord(end + 1) == end + 1))) {
      end = endOfDigits(end + 1);
    }
    if (at(end) == 'e' || at(end) == 'E') {
      int digits = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
      end = isDigit(digits) ? endOfDigits(digits) : end;
    }
    if (endOfWord(end) > end && !(query && isSuffixed(end))) {
      Token whole = take(Kind.MALFORMED, endOfWord(end));
      return new Token(
          Kind.MALFORMED,
          "a name that starts with a digit needs backticks",
          whole.start(),
          whole.end());
    }
    return take(Kind.NUMBER, end);
  }

  /** Whether a type's letters follow a number. Not so in {@code 30d}, which is often a column. */
  private boolean isSuffixed(int end) {
    boolean whole = endOfDigits(position) == end;
    return switch (text.substring(end, endOfWord(end)).toLowerCase(Locale.ROOT)) {
      case "l" -> whole;
      case "d", "f" -> !whole;
      case "bd" -> true;
      default -> false;
    };
  }

  private Token word() {
    int end = endOfWord(position);
    if (at(end) == '-' && at(position - 1) != '.') {
      int longer = end;
      while (longer - position < LONGEST_ASSET_NAME
          && (at(longer) == '-' || continuesWord(at(longer)))) {
        longer++;
      }
      if (at(longer) == '.' && assets.contains(text.substring(position, longer))) {
        return take(Kind.QUOTED_NAME, longer);
      }
    }
    return take(Kind.WORD, end);
  }

  private Token take(Kind kind, int end) {
    Token token = new Token(kind, text.substring(position, end), position, end);
    position = end;
    return token;
  }

  private int endOfWord(int from) {
    int end = from;
    while (end < text.length() && continuesWord(text.codePointAt(end))) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }

  private int endOfDigits(int from) {
    int end = from;
    while (isDigit(end)) {
      end++;
    }
    return end;
  }

  private boolean isDigit(int index) {
    return at(index) >= '0' && at(index) <= '9';
  }

  private char at(int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : '\0';
  }
}
