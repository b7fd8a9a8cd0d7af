package dev.teckel.internal.files.read.text;

import dev.teckel.internal.files.read.InputProblems;
import java.util.function.Supplier;

/**
 * A value of an input's file.
 *
 * @param line names its line, which may take a pass over the file
 */
public record Cell(String file, Supplier<String> line, String value) {
  /** A value of the row at an offset. */
  public Cell(TextFile file, long offset, String value) {
    this(
        file.source().display(),
        () -> file.reading().line(file.scan(text -> text.lineAt(offset))),
        value);
  }

  /** The value and its place, for a message. */
  public String describe() {
    return InputProblems.excerpt(value) + " on " + line.get() + " of `" + file + "`";
  }
}
