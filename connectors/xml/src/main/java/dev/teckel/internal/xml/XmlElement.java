package dev.teckel.internal.xml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element of a row, or an attribute under its field's name.
 *
 * @param text its own, without that of its children; null for no value
 */
record XmlElement(
    String name, @Nullable String text, List<XmlElement> children, boolean isAttribute) {
  boolean hasText() {
    return text != null && !text.isBlank();
  }

  /** Whether it is marked as having no value, and holds nothing. */
  boolean isNull() {
    return text == null && children.isEmpty();
  }
}
