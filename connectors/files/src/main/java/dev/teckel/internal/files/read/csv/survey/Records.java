package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.files.read.option.CsvOptions;
import dev.teckel.internal.files.read.text.ByteWindow;
import dev.teckel.internal.files.read.text.EightBytes;
import dev.teckel.internal.files.read.text.TextFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits the bytes of a file into records and fields, in place. It also checks that they are UTF-8.
 */
public final class Records implements AutoCloseable {
  /** Traits: which line ends were seen, and what else matters to an engine. */
  static final int LF = 1;

  static final int CRLF = 1 << 1;
  static final int CR = 1 << 2;
  public static final int QUOTED_LINE_BREAK = 1 << 3;

  /** Something that engines read in different ways. */
  static final int IRREGULAR = 1 << 4;

  static final int QUOTED_NULL = 1 << 5;

  /** A quote within a field that does not start with one. */
  public static final int STRAY_QUOTE = 1 << 6;

  static final int FALSE_EDGE = 1 << 7;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
  private static final byte BARE = 0;
  private static final byte QUOTED = 1;
  private static final byte ESCAPED = 2;

  /** Results of scanning a field that are no position. */
  private static final int NEEDS_MORE = -1;

  private static final int UNCLOSED = -2;

  private final ByteWindow window;
  private final CsvOptions options;
  private final byte[] separator;
  private final int separatorStart;
  private final int quote;
  private final int escape;
  private final boolean trimLeading;
  private final byte[] nullValue;

  /** The bytes at which a scan of a field must look closer. */
  private final boolean[] stops = new boolean[256];

  private int[] starts = new int[2 * Long.SIZE];
  private int[] ends = new int[starts.length];
  private byte[] styles = new byte[starts.length];
  private int width;

  /** Up to here, the field that is being split needs no closer look. */
  private int plainUntil;

  private int start;
  private int end;
  private int next;
  private int traits;
  private RecordKind kind = RecordKind.BLANK;

  public Records(TextFile file, CsvDialect dialect, long offset) {
    window = file.window(offset);
    options = dialect.options();
    separator = dialect.separator().getBytes(StandardCharsets.UTF_8);
    separatorStart = separator.length == 0 ? CsvOptions.NONE : separator[0];
    quote = dialect.quote();
    escape = dialect.escape();
    trimLeading = dialect.trimLeading();
    nullValue = options.nullValue().getBytes(StandardCharsets.UTF_8);
    Arrays.fill(stops, 0x80, stops.length, true);
    for (int stop : new int[] {0, '\n', '\r', separatorStart, quote, escape}) {
      stops[stop & 0xFF] = true;
    }
  }

  /** Moves to the next record, if there is one. */
  public boolean next() {
    return read(quote);
  }

  /** Moves to the next line, whatever quotes it holds. */
  public boolean nextLine() {
    return read(CsvOptions.NONE);
  }

  private boolean read(int quote) {
    while (!window.endsAt(next)) {
      start = next;
      if (start <= window.horizon() && classify(quote)) {
        return true;
      }
      window.advance(start);
      next = 0;
    }
    return false;
  }

  /** False if the window ends too soon. */
  private boolean classify(int quote) {
    RecordKind found =
        window.bytes()[start] == options.comment() ? RecordKind.COMMENT : split(quote);
    if (found == null || (found != RecordKind.ROW && split(CsvOptions.NONE) == null)) {
      return false;
    }
    kind = found == RecordKind.ROW && width == 1 && isWhitespace() ? RecordKind.BLANK : found;
    return true;
  }

  /** Null if the window ends too soon. */
  private @Nullable RecordKind split(int quote) {
    byte[] bytes = window.bytes();
    int horizon = window.horizon();
    boolean trims = trimLeading || options.trimTrailing();
    int at = start;
    width = 0;
    plainUntil = 0;
    // An engine may drop a byte order mark wherever one of its threads starts.
    traits = bytes[at] == BYTE_ORDER_MARK[0] && isMark(bytes, at) ? IRREGULAR : 0;
    while (true) {
      if (separator.length == 1 && !trims && bytes[at] != quote && bytes[at] >= 0) {
        at = plainFields(bytes, at);
      }
      if (trimLeading) {
        at = skipSpaces(bytes, at);
      }
      boolean quoted = bytes[at] == quote;
      at = quoted ? quotedField(bytes, at + 1, horizon) : bareField(bytes, at, horizon);
      if (at < 0 || at > horizon) {
        return at == UNCLOSED ? RecordKind.UNCLOSED_QUOTE : null;
      }
      if (trims && !quoted && options.trimTrailing()) {
        trimLastField(bytes);
      }
      if (bytes[at] != separatorStart || !isSeparator(bytes, at)) {
        return endRecord(bytes, at) ? RecordKind.ROW : RecordKind.TEXT_AFTER_QUOTE;
      }
      at += separator.length;
    }
  }

  /**
   * Takes the unquoted ASCII fields that a separator follows, which is where the time goes, and
   * gives the start of the first other one.
   */
  private int plainFields(byte[] bytes, int first) {
    int mark = separatorStart;
    long separators = EightBytes.repeat(mark);
    long quotes = EightBytes.repeat(quote);
    int[] froms = starts;
    int[] tos = ends;
    byte[] kinds = styles;
    int count = width;
    int from = first;
    int block = first;
    // Finding many separators at once spares each search the wait for the one before.
    for (;
        block + Long.SIZE <= bytes.length && count + Long.SIZE <= froms.length;
        block += Long.SIZE) {
      for (long found = EightBytes.findAll(bytes, block, separators, quotes);
          found != 0;
          found &= found - 1) {
        int at = block + EightBytes.lowest(found);
        if (bytes[at] != mark) {
          width = count;
          plainUntil = at;
          return from;
        }
        froms[count] = from;
        tos[count] = at;
        kinds[count++] = BARE;
        from = at + 1;
      }
    }
    width = count;
    if (count + Long.SIZE > froms.length) {
      grow();
    }
    return from;
  }

  private int bareField(byte[] bytes, int from, int horizon) {
    boolean[] stop = stops;
    int at = Math.max(from, plainUntil);
    while (true) {
      int current = bytes[at];
      while (!stop[current & 0xFF]) {
        current = bytes[++at];
      }
      if (at > horizon) {
        return NEEDS_MORE;
      }
      if ((current == separatorStart && isSeparator(bytes, at))
          || current == '\n'
          || current == '\r'
          || at == window.limit()) {
        addField(from, at, BARE);
        return at;
      }
      traits |= current == quote ? STRAY_QUOTE : 0;
      at = current < 0 ? window.skipCharacter(at) : at + 1;
    }
  }

  private int quotedField(byte[] bytes, int from, int horizon) {
    boolean[] stop = stops;
    byte style = QUOTED;
    int at = from;
    while (true) {
      int current = bytes[at];
      while (!stop[current & 0xFF]) {
        current = bytes[++at];
      }
      if (at > horizon || at == window.limit()) {
        return at > horizon ? NEEDS_MORE : UNCLOSED;
      }
      if (current == quote
          ? follows(bytes, at, separatorStart)
          : current == separatorStart && follows(bytes, at, quote)) {
        traits |= FALSE_EDGE;
      }
      if (isEscape(bytes, at)) {
        traits |= current == quote ? 0 : IRREGULAR;
        style = ESCAPED;
        at += 2;
      } else if (current == quote) {
        if (at == from
            || (at - from == nullValue.length
                && Arrays.equals(bytes, from, at, nullValue, 0, at - from))) {
          traits |= QUOTED_NULL;
        }
        addField(from, at, style);
        return skipSpaces(bytes, at + 1);
      } else {
        traits |= current == '\n' || current == '\r' ? QUOTED_LINE_BREAK : 0;
        at = current < 0 ? window.skipCharacter(at) : at + 1;
      }
    }
  }

  /** Whether only spaces stand between a mark and a byte within quotes. */
  private static boolean follows(byte[] bytes, int at, int mark) {
    int before = at - 1;
    while (bytes[before] == ' ') {
      before--;
    }
    return bytes[before] == mark;
  }

  /** Whether a byte within quotes stands for the one after it. */
  private boolean isEscape(byte[] bytes, int at) {
    return bytes[at] == quote
        ? bytes[at + 1] == quote
        : bytes[at] == escape && (bytes[at + 1] == quote || bytes[at + 1] == escape);
  }

  private static boolean isMark(byte[] bytes, int at) {
    return Arrays.equals(
        bytes, at, at + BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
  }

  private boolean isSeparator(byte[] bytes, int at) {
    return separator.length == 1
        || Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length);
  }

  private int skipSpaces(byte[] bytes, int from) {
    int at = from;
    while (isSpace(bytes[at]) && !(bytes[at] == separatorStart && isSeparator(bytes, at))) {
      traits |= IRREGULAR;
      at++;
    }
    return at;
  }

  private void trimLastField(byte[] bytes) {
    int last = Math.min(width, ends.length) - 1;
    while (ends[last] > starts[last] && isSpace(bytes[ends[last] - 1])) {
      traits |= IRREGULAR;
      ends[last]--;
    }
  }

  private static boolean isSpace(byte value) {
    return value == ' ' || value == '\t';
  }

  private boolean isWhitespace() {
    int at = start;
    while (at < end && isSpace(window.bytes()[at])) {
      at++;
    }
    return at == end;
  }

  /** Fields beyond the limit on columns are counted and not kept. */
  private void addField(int from, int to, byte style) {
    if (width >= starts.length && !grow()) {
      width++;
      return;
    }
    starts[width] = from;
    ends[width] = to;
    styles[width++] = style;
  }

  private boolean grow() {
    if (starts.length > Limits.COLUMNS) {
      return false;
    }
    starts = Arrays.copyOf(starts, starts.length * 2);
    ends = Arrays.copyOf(ends, starts.length);
    styles = Arrays.copyOf(styles, starts.length);
    return true;
  }

  private boolean endRecord(byte[] bytes, int at) {
    int lineEnd =
        bytes[at] == '\n' ? LF : bytes[at] != '\r' ? 0 : bytes[at + 1] == '\n' ? CRLF : CR;
    if (lineEnd == 0 && at < window.limit()) {
      return false;
    }
    traits |= lineEnd;
    end = at;
    next = lineEnd == 0 ? at : lineEnd == CRLF ? at + 2 : at + 1;
    return true;
  }

  public RecordKind kind() {
    return kind;
  }

  public int traits() {
    return traits;
  }

  /** The number of fields. */
  public int width() {
    return width;
  }

  /** Where the record starts in the file. */
  public long offset() {
    return window.offset(start);
  }

  /** Where the next record starts in the file. */
  public long nextOffset() {
    return window.offset(next);
  }

  /** The bytes of the record, without its line end. */
  public int length() {
    return end - start;
  }

  /** Whether the record is written just so, perhaps after a byte order mark. */
  boolean is(byte[] text) {
    int from = end - text.length;
    byte[] bytes = window.bytes();
    return (from == start || (from == start + BYTE_ORDER_MARK.length && isMark(bytes, start)))
        && bytes[from] == text[0]
        && Arrays.equals(bytes, from, end, text, 0, text.length);
  }

  /** The record as written. */
  public String text() {
    return window.text(start, end);
  }

  /** The array in which {@link #from} and {@link #to} count, until the next record. */
  public byte[] bytes() {
    return window.bytes();
  }

  /** Where a field starts, within any quotes. */
  public int from(int field) {
    return starts[field];
  }

  public int to(int field) {
    return ends[field];
  }

  public boolean isQuoted(int field) {
    return styles[field] != BARE;
  }

  public boolean isNull(int field) {
    int length = ends[field] - starts[field];
    return styles[field] == BARE
        && (length == 0
            || (length == nullValue.length
                && Arrays.equals(
                    window.bytes(), starts[field], ends[field], nullValue, 0, length)));
  }

  /** Shows each field to its column's check. */
  void check(ColumnFacts facts) {
    facts.add(this, starts, ends);
  }

  /** Whether a field's bytes are its value. */
  public boolean isVerbatim(int field) {
    return styles[field] != ESCAPED;
  }

  /** The value of a field. */
  public String value(int field) {
    if (isVerbatim(field)) {
      return window.text(starts[field], ends[field]);
    }
    byte[] bytes = window.bytes();
    byte[] value = new byte[ends[field] - starts[field]];
    int length = 0;
    int at = starts[field];
    while (at < ends[field]) {
      at += isEscape(bytes, at) ? 1 : 0;
      value[length++] = bytes[at++];
    }
    return new String(value, 0, length, StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    window.close();
  }
}
