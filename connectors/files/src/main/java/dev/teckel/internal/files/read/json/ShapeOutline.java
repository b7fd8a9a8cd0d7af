package dev.teckel.internal.files.read.json;

import dev.teckel.internal.files.read.Outlines;
import java.util.ArrayList;
import java.util.List;

/** A {@link Shape} as words: its kinds, its element if it has one, and then its fields. */
final class ShapeOutline {
  /** That of records with a map, which depends on how often each key occurs. */
  private static final String OPEN = "?";

  private ShapeOutline() {}

  static String of(Shape records) {
    if (records.descendants().stream().anyMatch(Shape::isMap)) {
      return OPEN;
    }
    List<String> words = new ArrayList<>();
    records.outline(words);
    return Outlines.join(words);
  }

  /** Merges outlines into a shape, unless whether some objects are maps would then be in doubt. */
  static void merge(List<String> outlines, Shape whole) {
    for (String outline : outlines) {
      if (outline.equals(OPEN)) {
        throw new Outlines.Insufficient();
      }
      whole.mergeOutline(Outlines.words(outline).iterator());
      if (whole.descendants().size() > FieldBudget.MANY_KEYS) {
        throw new Outlines.Insufficient();
      }
    }
  }
}
