package dev.teckel.internal.files.read.json;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.text.ByteWindow;
import dev.teckel.internal.files.read.text.EightBytes;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.value.Numbers;
import java.util.HexFormat;

/**
 * Steps through JSON in a window of bytes and checks it, without decoding anything. A library
 * parser would do, were it not that every byte of a large input passes through here before the
 * engine starts.
 *
 * <p>Zero bytes follow the window, so running off its end shows as a syntax error there, which
 * {@link JsonRecords} answers by moving the window.
 */
final class JsonCursor {
  private static final long QUOTES = EightBytes.repeat('"');
  private static final long BACKSLASHES = EightBytes.repeat('\\');
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";
  private static final int UNICODE_ESCAPE_LENGTH = 6;

  private final ByteWindow window;
  private byte[] bytes;
  private int at;
  private boolean sawLineBreak;

  JsonCursor(ByteWindow window) {
    this.window = window;
    bytes = window.bytes();
  }

  byte[] bytes() {
    return bytes;
  }

  int position() {
    return at;
  }

  void moveTo(int position) {
    bytes = window.bytes();
    at = position;
  }

  /** Whether white space held a line break since this was last asked. */
  boolean takeLineBreak() {
    boolean saw = sawLineBreak;
    sawLineBreak = false;
    return saw;
  }

  /** The next byte that is not white space, to which the cursor moves. */
  int peek() {
    int current = bytes[at];
    return current > ' ' ? current : skipWhitespace();
  }

  private int skipWhitespace() {
    int current = bytes[at];
    while (current == ' ' || current == '\n' || current == '\t' || current == '\r') {
      sawLineBreak |= current == '\n' || current == '\r';
      current = bytes[++at];
    }
    return current;
  }

  /**
   * Steps into the object or array at the cursor, and tells whether it has members; if not, also
   * out again.
   */
  boolean enter(int close, int depth) {
    if (depth >= Limits.VALUE_NESTING) {
      throw Flaw.limit(
          window.offset(at), "values are nested more than " + Limits.VALUE_NESTING + " deep", null);
    }
    at++;
    if (peek() == close) {
      at++;
      return false;
    }
    return true;
  }

  /** Steps over the comma after a member, or else out of the object or array. */
  boolean more(int close) {
    int current = peek();
    if (current != ',' && current != close) {
      throw unexpected(close == '}' ? "`,` or `}`" : "`,` or `]`");
    }
    at++;
    return current == ',';
  }

  /** Steps over a key and its colon, if they are written as guessed. */
  boolean takes(KeyGuess key) {
    boolean right = key.isAt(bytes, at);
    at += right ? key.length() : 0;
    return right;
  }

  /** Steps over a key, and gives it decoded. */
  String key() {
    requireKey();
    return string();
  }

  private void requireKey() {
    if (peek() != '"') {
      throw unexpected("a key in double quotes");
    }
  }

  void colon() {
    if (peek() != ':') {
      throw unexpected("`:`");
    }
    at++;
  }

  /** Steps over the string at the cursor, and gives it decoded. */
  String string() {
    int from = at + 1;
    skipString();
    return decode(from, at - 1);
  }

  /** Steps over the string at the cursor. */
  void skipString() {
    byte[] source = bytes;
    int position = at + 1;
    while (true) {
      long matches = EightBytes.find(EightBytes.at(source, position), QUOTES, BACKSLASHES);
      if (matches == 0) {
        position += Long.BYTES;
        continue;
      }
      position += EightBytes.first(matches);
      if (source[position] == '"') {
        at = position + 1;
        return;
      }
      position = skipSpecial(position);
    }
  }

  private int skipSpecial(int position) {
    int current = bytes[position];
    if (position > window.horizon() || (current >= 0 && current != '\\')) {
      boolean open = current == '\n' || current == '\r' || position >= window.limit();
      throw Misfit.syntax(
          position, open ? "a string is never closed" : "a string holds a control character");
    }
    if (current < 0) {
      return window.skipCharacter(position);
    }

    if (ESCAPES.indexOf(bytes[position + 1]) >= 0) {
      return position + 2;
    }
    int unit = codeUnit(position);
    if (unit < 0) {
      throw Misfit.syntax(position, "a backslash in a string starts no escape");
    }
    int next = position + UNICODE_ESCAPE_LENGTH;
    if (!Character.isSurrogate((char) unit)) {
      return next;
    }
    if (!Character.isSurrogatePair((char) unit, (char) codeUnit(next))) {
      throw Misfit.syntax(position, "a string holds half of a surrogate pair");
    }
    return next + UNICODE_ESCAPE_LENGTH;
  }

  /** The value of the Unicode escape at a position, or -1. */
  private int codeUnit(int position) {
    int unit = bytes[position] == '\\' && bytes[position + 1] == 'u' ? 0 : -1;
    for (int i = 2; i < UNICODE_ESCAPE_LENGTH && unit >= 0; i++) {
      unit =
          HexFormat.isHexDigit(bytes[position + i])
              ? unit * 16 + HexFormat.fromHexDigit(bytes[position + i])
              : -1;
    }
    return unit;
  }

  /** The value of the inside of a string that has been stepped over. */
  String decode(int from, int to) {
    String written = window.text(from, to);
    if (written.indexOf('\\') < 0) {
      return written;
    }
    StringBuilder text = new StringBuilder();
    int rest = from;
    int position = from;
    while (position < to) {
      if (bytes[position] == '\\') {
        int simple = ESCAPES.indexOf(bytes[position + 1]);
        text.append(window.text(rest, position))
            .append(simple >= 0 ? ESCAPED.charAt(simple) : (char) codeUnit(position));
        rest = position + (simple >= 0 ? 2 : UNICODE_ESCAPE_LENGTH);
      }
      position = Math.max(rest, position + 1);
    }
    return text.append(window.text(rest, to)).toString();
  }

  /**
   * Steps over the number, boolean or null at the cursor, and gives its bit among {@link Shape}'s
   * kinds.
   */
  int skipLiteral() {
    int current = bytes[at];
    if (current == '-' || (current >= '0' && current <= '9')) {
      return skipNumber();
    }
    if (takesWord("null")) {
      return 0;
    }
    if (takesWord("true") || takesWord("false")) {
      return Shape.BOOLEAN;
    }
    return skipNonFinite();
  }

  /** Python writes these, although JSON has no such words. */
  private int skipNonFinite() {
    if (takesWord("NaN") || takesWord("Infinity") || takesWord("-Infinity")) {
      return Shape.NON_FINITE;
    }
    throw unexpected("a value");
  }

  /** Numbers without an exponent are told in one loop. */
  private int skipNumber() {
    byte[] source = bytes;
    int from = at;
    int first = source[from] == '-' ? from + 1 : from;
    int end = first;
    int point = -1;
    int current = source[end];
    while ((char) (current - '0') <= 9 || (current == '.' && point < 0)) {
      point = current == '.' ? end : point;
      current = source[++end];
    }
    boolean padded = source[first] == '0' && end > first + 1 && point != first + 1;
    if (end == first || point == first || point == end - 1 || padded || (current | ' ') == 'e') {
      return skipAnyNumber();
    }
    at = end;
    if (end - from > Shape.ALWAYS_EXACT_LENGTH) {
      return point < 0
          ? Shape.ofNumber(source, from, end, true, false)
          : Numbers.isExact(source, first, end, point + 1 - end) ? Shape.FRACTION : Shape.HUGE;
    }
    if (point >= 0) {
      return Shape.FRACTION;
    }
    return first > from && source[first] == '0' ? Shape.WHOLE | Shape.MINUS_ZERO : Shape.WHOLE;
  }

  private int skipAnyNumber() {
    int from = at;
    int first = bytes[from] == '-' ? from + 1 : from;
    int whole = bytes[first] == '0' ? first + 1 : Numbers.skipDigits(bytes, first, bytes.length);
    if (whole == first) {
      return skipNonFinite();
    }
    at = whole;
    if (bytes[at] == '.') {
      skipDigits(at + 1);
    }
    boolean exponent = (bytes[at] | ' ') == 'e';
    if (exponent) {
      skipDigits(bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1);
    }
    return Shape.ofNumber(bytes, from, at, at == whole, exponent);
  }

  private void skipDigits(int from) {
    at = Numbers.skipDigits(bytes, from, bytes.length);
    if (at == from) {
      throw unexpected("a digit");
    }
  }

  private boolean takesWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (bytes[at + i] != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  /** Steps over any value, and tells whether the parser of every engine takes it. */
  boolean skipValue(int depth) {
    int first = peek();
    if (first == '"') {
      skipString();
      return true;
    }
    if (first != '{' && first != '[') {
      int from = at;
      int kind = skipLiteral();
      return kind != Shape.NON_FINITE && (kind != Shape.HUGE || isInRange(from));
    }
    int close = first == '{' ? '}' : ']';
    boolean standard = true;
    for (boolean member = enter(close, depth); member; member = more(close)) {
      if (first == '{') {
        requireKey();
        skipString();
        colon();
      }
      standard &= skipValue(depth + 1);
    }
    return standard;
  }

  /** Polars 2.1 refuses a number beyond 128 bits or a double, even under a key that it skips. */
  private boolean isInRange(int from) {
    for (int i = from; i < at; i++) {
      if ((bytes[i] | ' ') == 'e') {
        return false;
      }
    }
    return at - from <= JsonNumbers.LONGEST;
  }

  /** The text from a position up to the cursor, without the white space between its tokens. */
  String compactText(int from) {
    int to = at;
    StringBuilder text = new StringBuilder();
    at = from;
    while (at < to) {
      if (peek() == '"') {
        int start = at;
        skipString();
        text.append(window.text(start, at));
      } else {
        text.append((char) bytes[at++]);
      }
    }
    return text.toString();
  }

  /** The error for what is at the cursor. */
  Misfit unexpected(String expected) {
    if (at >= window.limit()) {
      return Misfit.syntax(at, "the file ends where " + expected + " should follow");
    }
    int end = at + 1;
    while (end < at + ByteWindow.LOOKAHEAD
        && end < window.limit()
        && (bytes[end] < 0 || Character.isLetterOrDigit(bytes[end]))) {
      end++;
    }
    return Misfit.syntax(
        at,
        "there is "
            + InputProblems.excerpt(window.text(at, end))
            + " where "
            + expected
            + " should be");
  }
}
