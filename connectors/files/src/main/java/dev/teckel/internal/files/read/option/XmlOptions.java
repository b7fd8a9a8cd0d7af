package dev.teckel.internal.files.read.option;

import dev.teckel.internal.files.option.OptionValues;
import java.util.Optional;

/**
 * The options that only XML has, under Spark's names.
 *
 * @param rowTag the name of the elements that are rows
 * @param valueTag the field for the text of an element that also has attributes or children
 */
public record XmlOptions(
    Optional<String> rowTag,
    String attributePrefix,
    String valueTag,
    boolean excludeAttribute,
    boolean ignoreNamespace,
    boolean trims,
    Optional<String> nullValue) {
  static final XmlOptions DEFAULTS =
      new XmlOptions(Optional.empty(), "_", "_VALUE", false, false, true, Optional.empty());

  static XmlOptions of(OptionValues values) {
    // Spark's writer takes it, and documents often give both ends the same options.
    values.text("rootTag");
    return new XmlOptions(
        values.parsed(XmlOptions::name, "give the name of an element, without brackets", "rowTag"),
        values.text("attributePrefix").orElse(DEFAULTS.attributePrefix),
        values
            .parsed(XmlOptions::name, "give a name for the field", "valueTag")
            .orElse(DEFAULTS.valueTag),
        values.flag("excludeAttribute").orElse(false),
        values.flag("ignoreNamespace").orElse(false),
        values.flag("ignoreSurroundingSpaces").orElse(true),
        values.text("nullValue"));
  }

  private static String name(String text) {
    if (!text.matches("[^<>/\\s]+")) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }
}
