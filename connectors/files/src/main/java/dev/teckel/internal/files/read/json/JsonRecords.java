package dev.teckel.internal.files.read.json;

import dev.teckel.internal.files.read.text.ByteSink;
import dev.teckel.internal.files.read.text.ByteWindow;
import dev.teckel.internal.files.read.text.Flaw;
import dev.teckel.internal.files.read.text.TextFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of a file: the elements of its one array, or else its values one after the
 * other.
 */
final class JsonRecords implements AutoCloseable {
  /**
   * Steps over a record. It may be cut off by the window's end and be called again, so it must be
   * able to start afresh.
   */
  interface Visitor {
    void visit(JsonCursor cursor);
  }

  /** What the start of a file says about the rest. */
  enum Form {
    ARRAY,
    /** Objects that are spread over lines. */
    DOCUMENTS,
    /** Only here can reading go on after a syntax error, at the next line. */
    LINES
  }

  private enum Place {
    BEFORE_ARRAY,
    WITHIN,
    AFTER_ARRAY
  }

  private final ByteWindow window;
  private final JsonCursor cursor;
  private final Form form;
  private Place place;
  private int start;
  private int end;
  private int next;
  private boolean oneALine = true;
  private @Nullable Misfit misfit;

  JsonRecords(TextFile file, Form form, long offset) {
    window = file.window(offset);
    cursor = new JsonCursor(window);
    this.form = form;
    place = form == Form.ARRAY ? Place.BEFORE_ARRAY : Place.WITHIN;
  }

  static Form formOf(TextFile file) {
    try (JsonRecords records = new JsonRecords(file, Form.LINES, file.start())) {
      if (!records.skipWhitespace(Long.MAX_VALUE)) {
        return Form.LINES;
      }
      if (records.cursor.peek() == '[') {
        return Form.ARRAY;
      }
      // A first line that only opens something is no record that was cut short.
      int last = records.endOfLine(records.next) - 1;
      byte[] bytes = records.window.bytes();
      while (last > records.next && bytes[last] <= ' ') {
        last--;
      }
      return bytes[last] == '{' || bytes[last] == '[' ? Form.DOCUMENTS : Form.LINES;
    }
  }

  /** Visits the next record, if one starts before an offset. */
  boolean next(long until, Visitor visitor) {
    if (place == Place.BEFORE_ARRAY) {
      openArray();
    }
    if (!skipWhitespace(until)) {
      if (form == Form.ARRAY && place == Place.WITHIN) {
        throw broken(Misfit.syntax(next, "the array is never closed"));
      }
      return false;
    }
    if (place == Place.AFTER_ARRAY) {
      throw Flaw.data(
          window.offset(next),
          "more text follows the array",
          "keep one array of objects in the file, or one object on each line");
    }
    while (!tryRecord(visitor)) {
      window.advance(next);
      next = 0;
    }
    return true;
  }

  /** Visits the good record that was just visited once more. */
  void revisit(Visitor visitor) {
    cursor.moveTo(start);
    visitor.visit(cursor);
  }

  private void openArray() {
    skipWhitespace(Long.MAX_VALUE);
    next++;
    boolean empty = skipWhitespace(Long.MAX_VALUE) && cursor.peek() == ']';
    next += empty ? 1 : 0;
    place = empty ? Place.AFTER_ARRAY : Place.WITHIN;
  }

  /**
   * Moves to the next byte that is not white space, and tells whether there is one before an
   * offset.
   */
  private boolean skipWhitespace(long until) {
    while (window.offset(next) < until && !window.endsAt(next)) {
      if (next > window.horizon()) {
        window.advance(next);
        next = 0;
      } else if (isWhitespace(window.bytes()[next])) {
        next++;
      } else {
        cursor.moveTo(next);
        return true;
      }
    }
    return false;
  }

  /** False if the window ends too soon. */
  private boolean tryRecord(Visitor visitor) {
    start = next;
    misfit = null;
    cursor.moveTo(start);
    cursor.takeLineBreak();
    try {
      visitObject(visitor);
      end = cursor.position();
      boolean spread = cursor.takeLineBreak();
      int after = form == Form.ARRAY ? afterElement() : afterValue();
      if (after > window.horizon()) {
        return false;
      }
      oneALine &= !spread;
      next = after;
      return true;
    } catch (Misfit syntax) {
      return syntax.position() <= window.horizon() && passOver(syntax);
    }
  }

  private void visitObject(Visitor visitor) {
    try {
      if (cursor.peek() != '{') {
        throw Misfit.content(
            "the value is not an object, as a row must be",
            "write each row as an object, such as {\"id\": 1}");
      }
      visitor.visit(cursor);
    } catch (Misfit found) {
      if (found.isSyntax()) {
        throw found;
      }
      misfit = found;
      cursor.moveTo(start);
      cursor.skipValue(0);
    }
  }

  private int afterElement() {
    if (!cursor.more(']') && cursor.position() <= window.horizon()) {
      place = Place.AFTER_ARRAY;
    }
    return cursor.position();
  }

  /** Only another object may follow on the same line. */
  private int afterValue() {
    byte[] bytes = window.bytes();
    int at = end;
    while (bytes[at] == ' ' || bytes[at] == '\t') {
      at++;
    }
    if (bytes[at] != '\n' && bytes[at] != '\r' && bytes[at] != '{' && at < window.limit()) {
      cursor.moveTo(at);
      throw cursor.unexpected("the end of the line");
    }
    oneALine &=
        at > window.horizon()
            || at == window.limit()
            || bytes[at] == '\n'
            || (bytes[at] == '\r' && bytes[at + 1] == '\n');
    return at;
  }

  /** Takes the rest of the record's first line as a bad row; false if the window ends too soon. */
  private boolean passOver(Misfit syntax) {
    if (form != Form.LINES) {
      throw broken(syntax);
    }
    end = endOfLine(start);
    if (end > window.horizon()) {
      return false;
    }
    misfit =
        syntax.position() >= end
            ? Misfit.syntax(end, "the line ends before its value does")
            : syntax;
    next = end;
    return true;
  }

  private int endOfLine(int from) {
    byte[] bytes = window.bytes();
    int at = from;
    while (at < window.limit() && bytes[at] != '\n' && bytes[at] != '\r') {
      at = bytes[at] < 0 && at <= window.horizon() ? window.skipCharacter(at) : at + 1;
    }
    return at;
  }

  private Flaw broken(Misfit syntax) {
    int position = syntax.position();
    if (window.bytes()[position] < 0) {
      window.skipCharacter(position);
    }
    return Flaw.data(
        window.offset(position),
        syntax.reason(),
        "mend the file; only one object on each line lets `mode` pass over an error");
  }

  private static boolean isWhitespace(byte value) {
    return value == ' ' || value == '\n' || value == '\r' || value == '\t';
  }

  /** Why the record is a bad row, if it is one. */
  @Nullable Misfit misfit() {
    return misfit;
  }

  /** Whether each record so far had a line of its own. */
  boolean isOneALine() {
    return oneALine;
  }

  long offset() {
    return window.offset(start);
  }

  long nextOffset() {
    return window.offset(next);
  }

  int length() {
    return end - start;
  }

  /** Writes the record as it is, and a line end. */
  void copyTo(ByteSink sink) {
    sink.write(window.bytes(), start, end);
    sink.write('\n');
  }

  /** The record as written. */
  String text() {
    return window.text(start, end);
  }

  @Override
  public void close() {
    window.close();
  }
}
