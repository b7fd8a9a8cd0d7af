package dev.teckel.internal.xml;

import dev.teckel.internal.files.read.Outlines;
import dev.teckel.internal.files.read.value.Inference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * What the elements at one place of the rows have shown. Shapes of files merge into the input's.
 */
final class XmlShape {
  private final Map<String, XmlShape> children = new LinkedHashMap<>();
  private boolean repeats;
  private boolean hasText;
  private long facts;

  /** How many elements were here, and the parent's count when the last one came. */
  private long count;

  private long inParent = -1;

  /** Takes in an element, and gives the number of fields that are new. */
  int add(XmlElement element, Optional<Inference> inference) {
    count++;
    hasText |= element.hasText();
    String text = element.text();
    if (text != null
        && inference.isPresent()
        && !Inference.isSettled(facts)
        && (element.children().isEmpty() || element.hasText())) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      facts =
          inference
              .get()
              .check(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length, facts);
    }
    int added = 0;
    for (XmlElement child : element.children()) {
      XmlShape shape = children.get(child.name());
      if (shape == null) {
        shape = child(child.name());
        added++;
      }
      shape.repeats |= shape.inParent == count;
      shape.inParent = count;
      added += shape.add(child, inference);
    }
    return added;
  }

  private XmlShape child(String name) {
    return children.computeIfAbsent(name, unseen -> new XmlShape());
  }

  /** All that types are inferred from, as {@link Outlines} keeps it. */
  String outline() {
    List<String> words = new ArrayList<>();
    outline(words);
    return Outlines.join(words);
  }

  private void outline(List<String> words) {
    words.addAll(
        List.of(
            (repeats ? "r" : "-") + (hasText ? "t" : "-"),
            Long.toHexString(facts),
            Integer.toString(children.size())));
    children.forEach(
        (name, child) -> {
          words.add(name);
          child.outline(words);
        });
  }

  void merge(String outline) {
    merge(Outlines.words(outline).iterator());
  }

  private void merge(Iterator<String> words) {
    String flags = words.next();
    repeats |= flags.contains("r");
    hasText |= flags.contains("t");
    facts |= Long.parseUnsignedLong(words.next(), 16);
    for (int left = Integer.parseInt(words.next()); left > 0; left--) {
      child(words.next()).merge(words);
    }
  }

  Map<String, XmlShape> children() {
    return children;
  }

  boolean repeats() {
    return repeats;
  }

  boolean hasText() {
    return hasText;
  }

  /** Those of its own text. */
  long facts() {
    return facts;
  }

  /** The facts of its own text, and then those of each field at any depth. */
  LongStream allFacts() {
    return LongStream.concat(
        LongStream.of(facts), children.values().stream().flatMapToLong(XmlShape::allFacts));
  }
}
