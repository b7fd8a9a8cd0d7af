package dev.teckel.internal.files.read.text;

import org.jspecify.annotations.Nullable;

/**
 * Tells the line of a byte offset. It reads the file by itself, so that scans of clean files count
 * nothing.
 */
public final class LineCounter implements AutoCloseable {
  private final TextFile file;
  private @Nullable ByteWindow window;
  private int position;
  private long line = 1;
  private byte previous;

  /** A row of a sheet is one line, whatever breaks its text holds. */
  private final boolean countsRows;

  private boolean quoted;

  public LineCounter(TextFile file) {
    this.file = file;
    countsRows = file.reading().options().csv().cells();
  }

  /** The line, counted from 1, of an offset that is not before the last one asked for. */
  public long lineAt(long offset) {
    if (window == null) {
      window = file.window(0);
      line += linesOfEarlierParts();
    }
    while (window.offset(position) < offset && !window.endsAt(position)) {
      if (position == window.limit()) {
        window.advance(position);
        position = 0;
      } else {
        count(window.bytes(), (int) Math.min(window.limit(), offset - window.offset(0)));
      }
    }
    return line;
  }

  /** Files of one name are the parts of one text, as {@link LineParts} writes them. */
  private long linesOfEarlierParts() {
    return file.reading().files().stream()
        .takeWhile(other -> !other.equals(file.source()))
        .filter(other -> other.display().equals(file.source().display()))
        .mapToLong(part -> TextFile.survey(file.reading(), part, LineCounter::lines))
        .sum();
  }

  private static long lines(TextFile part) {
    try (LineCounter lines = new LineCounter(part)) {
      lines.window = part.window(0);
      return lines.lineAt(Long.MAX_VALUE) - 1;
    }
  }

  private void count(byte[] bytes, int until) {
    byte before = previous;
    for (int at = position; at < until; at++) {
      byte current = bytes[at];
      if (current <= '\r' || current == '"') {
        quoted ^= countsRows && current == '"';
        line += !quoted && (current == '\r' || (current == '\n' && before != '\r')) ? 1 : 0;
      }
      before = current;
    }
    previous = before;
    position = until;
  }

  @Override
  public void close() {
    if (window != null) {
      window.close();
    }
  }
}
