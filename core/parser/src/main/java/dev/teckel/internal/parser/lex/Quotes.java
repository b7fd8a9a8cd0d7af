package dev.teckel.internal.parser.lex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows the quotes and comments of a language, so that a value stays in those that it stands in.
 * All that looks into SQL asks it where they end.
 */
public final class Quotes {
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([A-Za-z_]\\w{0,63})?\\$");

  /** What a text is written in. */
  public enum Language {
    PLAIN,
    /** A type, a list of columns with their types, or the end of a frame. */
    TYPE,
    EXPRESSION,
    SQL,
    /** SQL in whose strings a backslash escapes. */
    BACKSLASH_SQL,
    /** The same, without nested comments and dollar quotes, and with a space after {@code --}. */
    MYSQL;

    public boolean isSql() {
      return this == SQL || hasBackslashes();
    }

    boolean hasBackslashes() {
      return this == BACKSLASH_SQL || this == MYSQL;
    }
  }

  private final Language language;
  private final Matcher dollarQuote;
  private final CharSequence text;
  private int position;

  /** What ends the present quote or comment, or nothing in code. */
  private String closer = "";

  private boolean backslashEscapes;
  private int commentDepth;

  /** Follows {@code text}, which may grow between calls. */
  public Quotes(Language language, CharSequence text) {
    this.language = language;
    this.text = text;
    this.dollarQuote = DOLLAR_QUOTE.matcher(text);
  }

  /** A quote or comment, from its opening to its closing mark. One that is never closed is none. */
  public record Part(int start, int end) {}

  /** The quotes and comments of a whole text, in order. */
  public static List<Part> partsOf(Language language, String text) {
    Quotes quotes = new Quotes(language, text);
    List<Part> parts = new ArrayList<>();
    int start = 0;
    while (quotes.position < text.length()) {
      boolean inCode = quotes.closer.isEmpty();
      start = inCode ? quotes.position : start;
      quotes.position += inCode ? quotes.passCode() : quotes.passQuoteOrComment();
      if (!inCode && quotes.closer.isEmpty()) {
        parts.add(new Part(start, quotes.position));
      }
    }
    return parts;
  }

  /** A query of the same length, whose comments are spaces, and whose strings hold only spaces. */
  public static String blanked(Language language, String query) {
    char[] text = (query + "\n").toCharArray();
    for (Part part : partsOf(language, query + "\n")) {
      char mark = text[part.start()];
      if (mark == '`' || (mark == '"' && language == Language.SQL)) {
        continue;
      }
      Arrays.fill(text, part.start(), part.end(), ' ');
      if ("'\"$".indexOf(mark) >= 0) {
        text[part.start()] = '\'';
        text[part.end() - 1] = '\'';
      }
    }
    return new String(text, 0, query.length());
  }

  /** The end of the comment of SQL that starts at a place, or -1 if it is never closed. */
  public static int endOfComment(String query, int start) {
    Quotes quotes = new Quotes(Language.SQL, query);
    quotes.position = start;
    quotes.position += quotes.passCode();
    while (!quotes.closer.isEmpty() && quotes.position < query.length()) {
      quotes.position += quotes.passQuoteOrComment();
    }
    return quotes.commentDepth > 0 ? -1 : quotes.position;
  }

  /** Whether the end of the text is inside a comment. */
  public boolean inComment() {
    advance();
    return closer.equals("\n") || commentDepth > 0;
  }

  /** Whether the end of the text is in an expression or query, outside its quotes. */
  public boolean inCode() {
    advance();
    return closer.isEmpty() && (language == Language.EXPRESSION || language.isSql());
  }

  /** A value as it must be written at the end of the text, unless it cannot be. */
  public Optional<String> escape(String value) {
    advance();
    if (closer.startsWith("$")) {
      return value.contains("$") ? Optional.empty() : Optional.of(value);
    }
    if (language.isSql() && closer.isEmpty() && value.startsWith("-") && endsWith('-')) {
      // Two minus signs would start a comment.
      return Optional.of(" " + value);
    }
    String escaped = backslashEscapes ? value.replace("\\", "\\\\") : value;
    return position > text.length()
        ? Optional.empty()
        : Optional.of(closer.isEmpty() ? value : escaped.replace(closer, closer + closer));
  }

  private void advance() {
    while (language != Language.PLAIN && position < text.length()) {
      position += closer.isEmpty() ? passCode() : passQuoteOrComment();
    }
  }

  /** Each of these two takes one step, and tells how many characters it passed. */
  private int passCode() {
    char c = text.charAt(position);
    if (c == '\'' || c == '`' || (c == '"' && language.isSql())) {
      backslashEscapes =
          language.hasBackslashes()
              ? c != '`'
              : language == Language.SQL
                  && c == '\''
                  && position > 0
                  && Character.toLowerCase(text.charAt(position - 1)) == 'e'
                  && !isWordAt(position - 2);
      return open(String.valueOf(c), 1);
    }
    if (!language.isSql()) {
      return 1;
    }
    boolean mySql = language == Language.MYSQL;
    if (language.hasBackslashes() && at("#")) {
      return open("\n", 1);
    }
    if (at("--") && (!mySql || position + 2 == text.length() || text.charAt(position + 2) <= ' ')) {
      return open("\n", 2);
    }
    if (at("/*")) {
      commentDepth = 1;
      return open("*/", 2);
    }
    if (c == '$'
        && !mySql
        && !isWordAt(position - 1)
        && dollarQuote.region(position, text.length()).lookingAt()) {
      return open(dollarQuote.group(), dollarQuote.group().length());
    }
    return 1;
  }

  private int passQuoteOrComment() {
    if (backslashEscapes && (at("\\") || at(closer + closer))) {
      return 2;
    }
    if (commentDepth > 0 && language != Language.MYSQL && at("/*")) {
      commentDepth++;
      return 2;
    }
    if (!at(closer)) {
      return 1;
    }
    int length = closer.length();
    commentDepth = Math.max(0, commentDepth - 1);
    if (commentDepth == 0) {
      closer = "";
      backslashEscapes = false;
    }
    return length;
  }

  private int open(String newCloser, int length) {
    closer = newCloser;
    return length;
  }

  private boolean at(String symbol) {
    int end = position + symbol.length();
    return end <= text.length() && symbol.contentEquals(text.subSequence(position, end));
  }

  private boolean isWordAt(int index) {
    return index >= 0
        && (Character.isLetterOrDigit(text.charAt(index)) || text.charAt(index) == '_');
  }

  private boolean endsWith(char c) {
    return !text.isEmpty() && text.charAt(text.length() - 1) == c;
  }
}
