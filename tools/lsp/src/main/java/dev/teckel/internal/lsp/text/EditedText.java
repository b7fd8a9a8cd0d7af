package dev.teckel.internal.lsp.text;

import dev.teckel.model.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** The lines of a text. A {@link Span} counts code points in them, and an editor UTF-16 units. */
public record EditedText(List<String> lines) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  public EditedText {
    lines = List.copyOf(lines);
  }

  public static EditedText of(String text) {
    return new EditedText(List.of(text.split("\r\n|\r|\n", -1)));
  }

  /** The line of an index from 0, which is empty beyond the text. */
  public String line(int index) {
    return index >= 0 && index < lines.size() ? lines.get(index) : "";
  }

  public EditedText with(int index, String line) {
    List<String> changed = new ArrayList<>(lines);
    changed.set(index, line);
    return new EditedText(changed);
  }

  public String text() {
    return String.join("\n", lines);
  }

  public Range range(Span span) {
    int index = Math.max(0, Math.min(span.line(), lines.size()) - 1);
    String line = line(index);
    int first =
        Math.max(0, span.column() - 1) + (index == 0 && line.startsWith(BYTE_ORDER_MARK) ? 1 : 0);
    return new Range(
        new Position(index, units(line, first)),
        new Position(index, units(line, first + span.length())));
  }

  private static int units(String line, int codePoints) {
    return line.offsetByCodePoints(0, Math.min(codePoints, line.codePointCount(0, line.length())));
  }
}
