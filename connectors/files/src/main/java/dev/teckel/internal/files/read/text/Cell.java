package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.InputProblems;

/** A value of a text file, and the offset of its row. */
public record Cell(TextFile file, long offset, String value) {
  public long line() {
    return file.scan(text -> text.lineAt(offset));
  }

  /** The value and its place, for a message. */
  public String describe() {
    return InputProblems.excerpt(value)
        + " on line "
        + line()
        + " of `"
        + file.source().display()
        + "`";
  }
}
