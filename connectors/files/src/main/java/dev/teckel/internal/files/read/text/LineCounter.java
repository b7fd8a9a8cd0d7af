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
    }
    while (window.offset(position) < offset && !window.endsAt(position)) {
      if (position == window.limit()) {
        window.advance(position);
        position = 0;
      } else {
        byte current = window.bytes()[position++];
        quoted ^= countsRows && current == '"';
        line += !quoted && (current == '\r' || (current == '\n' && previous != '\r')) ? 1 : 0;
        previous = current;
      }
    }
    return line;
  }

  @Override
  public void close() {
    if (window != null) {
      window.close();
    }
  }
}
