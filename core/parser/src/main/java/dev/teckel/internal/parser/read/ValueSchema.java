package dev.teckel.internal.parser.read;

import dev.teckel.internal.parser.ParseOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a reader asks of a value. It is noted while the reader runs on a stand-in, which has every
 * field and one item, so the JSON Schema of a step comes from the method that parses it.
 */
public final class ValueSchema {
  private final Map<String, ValueSchema> fields = new LinkedHashMap<>();
  private @Nullable String kind;
  private @Nullable String description;
  private @Nullable ValueSchema item;
  private @Nullable ValueSchema entry;
  private int leastItems;
  private boolean required;

  private ValueSchema() {}

  public static ValueSchema of(Consumer<Value> reader) {
    ParseOptions nothing =
        new ParseOptions(
            Map.of(),
            Map.of(),
            (alias, scope, key) -> Optional.empty(),
            (call, at) -> Optional.empty());
    ValueSchema schema = new ValueSchema();
    reader.accept(new Value(new ParseContext(new ParseFindings(List.of()), nothing), schema));
    return schema;
  }

  /** The first kind counts, since its reader goes on through the more general ones. */
  void note(String asked) {
    kind = kind == null ? asked : kind;
  }

  void describe(String text) {
    description = text;
  }

  void needs(int items) {
    leastItems = items;
  }

  ValueSchema field(String key, boolean needed) {
    ValueSchema field = fields.computeIfAbsent(key, unseen -> new ValueSchema());
    field.required |= needed;
    return field;
  }

  ValueSchema item() {
    item = new ValueSchema();
    return item;
  }

  ValueSchema entry() {
    entry = new ValueSchema();
    return entry;
  }

  /** In the notation that {@code document.yaml} has for the rest of a document. */
  public Object notation() {
    if (item != null) {
      return Map.of("_list", item.notation(), "_least", leastItems);
    }
    if (fields.isEmpty()) {
      return (entry == null
              ? Objects.requireNonNullElse(kind, "text")
              : "map of " + entry.notation())
          + (description == null ? "" : " -- " + description);
    }
    Map<String, Object> mapping = new LinkedHashMap<>();
    Optional.ofNullable(description).ifPresent(text -> mapping.put("_about", text));
    fields.forEach((key, field) -> mapping.put(field.required ? key + "!" : key, field.notation()));
    return kind == null ? mapping : List.of(kind, mapping);
  }
}
