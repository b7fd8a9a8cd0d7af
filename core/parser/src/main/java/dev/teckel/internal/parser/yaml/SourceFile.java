package dev.teckel.internal.parser.yaml;

import dev.teckel.model.diagnostic.Span;
import java.util.Arrays;

/** The text of a document, which turns offsets into lines and columns in logarithmic time. */
public final class SourceFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String name;
  private final String text;
  private final String[] lines;
  private final int[] lineStarts;

  /** The offsets of the characters that take two chars, and their positions in code points. */
  private final int[] pairOffsets;

  private final int[] pairCodePoints;

  /** Drops a byte order mark, and makes every line end in LF. */
  public SourceFile(String name, String written) {
    this.name = name;
    text =
        written
            .substring(written.startsWith(BYTE_ORDER_MARK) ? 1 : 0)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
    lines = text.split("\n", -1);
    lineStarts = new int[lines.length];
    for (int i = 1; i < lines.length; i++) {
      lineStarts[i] = lineStarts[i - 1] + lines[i - 1].length() + 1;
    }
    pairOffsets = new int[text.length() - text.codePointCount(0, text.length())];
    pairCodePoints = new int[pairOffsets.length];
    for (int offset = 0, pair = 0; pair < pairOffsets.length; offset++) {
      if (Character.isSupplementaryCodePoint(text.codePointAt(offset))) {
        pairOffsets[pair] = offset;
        pairCodePoints[pair] = offset - pair;
        pair++;
      }
    }
  }

  String name() {
    return name;
  }

  String text() {
    return text;
  }

  /** The offset of a position that the YAML library counts in code points. */
  int offsetOf(int codePoint) {
    return Math.min(text.length(), codePoint + countBelow(pairCodePoints, codePoint));
  }

  /** The place of a stretch of text, cut at the end of its first line. */
  Span span(int start, int end) {
    int line = countBelow(lineStarts, start + 1) - 1;
    int last = Math.max(start, Math.min(end, lineStarts[line] + lines[line].length()));
    return new Span(
        name,
        line + 1,
        codePoints(lineStarts[line], start) + 1,
        Math.max(1, codePoints(start, last)),
        lines[line]);
  }

  private int codePoints(int start, int end) {
    return end - start - (countBelow(pairOffsets, end) - countBelow(pairOffsets, start));
  }

  private static int countBelow(int[] ascending, int bound) {
    int index = Arrays.binarySearch(ascending, bound);
    return index < 0 ? -index - 1 : index;
  }
}
