package dev.teckel.internal.parser.read;

import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.input.ParseOptions;
import dev.teckel.model.diagnostic.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a value, which has every field and one item, and notes what a reader asks of it.
 * So the JSON Schema of a document comes from the methods that parse it.
 */
public final class ValueSchema extends Value {
  private final Map<String, ValueSchema> fields = new LinkedHashMap<>();
  private final Map<String, ValueSchema> alternatives = new LinkedHashMap<>();
  private final Map<String, ValueSchema> byType = new LinkedHashMap<>();
  private @Nullable String name;
  private @Nullable String kind;
  private @Nullable String otherKind;
  private @Nullable String description;
  private @Nullable ValueSchema item;
  private @Nullable ValueSchema entry;
  private int leastItems;
  private boolean required;

  private ValueSchema(ParseContext reading) {
    super(reading, Subject.DOCUMENT, "", null, Span.NONE);
  }

  /** What a reader asks for, in the notation of {@code shapes.yaml}. */
  public static Object notation(Consumer<ValueSchema> reader) {
    ParseOptions nothing =
        new ParseOptions(
            Map.of(),
            Map.of(),
            (alias, scope, key) -> Optional.empty(),
            (call, at) -> Optional.empty());
    ValueSchema schema = new ValueSchema(new ParseContext(new ParseFindings(List.of()), nothing));
    reader.accept(schema);
    return schema.notation();
  }

  private Object notation() {
    if (fields.isEmpty() && (kind != null || (item == null && entry == null))) {
      String own =
          Objects.requireNonNullElse(kind, "text")
              + (description == null ? "" : " -- " + description);
      return otherKind == null ? own : List.of(own, otherKind);
    }
    Map<String, Object> mapping = new LinkedHashMap<>();
    Optional.ofNullable(name).ifPresent(text -> mapping.put("_name", text));
    Optional.ofNullable(description).ifPresent(text -> mapping.put("_about", text));
    if (item != null) {
      mapping.putAll(Map.of("_list", item.notation(), "_least", leastItems));
    } else if (fields.isEmpty()) {
      mapping.put("_map", Objects.requireNonNull(entry).notation());
    }
    fields.forEach((key, field) -> mapping.put(field.required ? key + "!" : key, field.notation()));
    putGroup(mapping, "_oneOf", alternatives);
    putGroup(mapping, "_byType", byType);
    return kind == null ? mapping : List.of(kind, mapping);
  }

  private static void putGroup(
      Map<String, Object> mapping, String key, Map<String, ValueSchema> group) {
    if (!group.isEmpty()) {
      Map<String, Object> members = new LinkedHashMap<>();
      group.forEach((member, schema) -> members.put(member, schema.notation()));
      mapping.put(key, members);
    }
  }

  /** The first kind counts, since its reader goes on through the more general ones. */
  @Override
  public ValueSchema shaped(String asked) {
    kind = kind == null ? asked : kind;
    return this;
  }

  /** Allows a second shape. */
  public void or(String shape) {
    otherKind = shape;
  }

  @Override
  public ValueSchema described(String text) {
    description = text;
    return this;
  }

  /** Makes it one of the schema's definitions, to which all of this name refer. */
  public void define(String definition) {
    name = definition;
  }

  public ValueSchema field(String key) {
    return member(fields, key);
  }

  ValueSchema requiredField(String key) {
    field(key).required = true;
    return field(key);
  }

  /** One of the fields of which exactly one is given. */
  public ValueSchema alternative(String key) {
    fields.remove(key);
    return member(alternatives, key);
  }

  /** The whole mapping, where its {@code type} has this value. */
  public ValueSchema ofType(String type) {
    return member(byType, type);
  }

  private ValueSchema member(Map<String, ValueSchema> group, String key) {
    return group.computeIfAbsent(key, unseen -> new ValueSchema(reading()));
  }

  @Override
  public Value about(Subject other) {
    return this;
  }

  @Override
  public <T> List<T> list(Function<Value, T> reader) {
    item = new ValueSchema(reading());
    return List.of(reader.apply(item));
  }

  @Override
  public <T> List<T> atLeast(int least, String words, Function<Value, T> reader) {
    needs(least);
    return list(reader);
  }

  public void needs(int items) {
    leastItems = items;
  }

  @Override
  public <T> T either(Function<Value, T> scalar, Function<Fields, T> mapping) {
    object(mapping);
    return scalar.apply(this);
  }

  @Override
  Map<String, Pair> pairs() {
    entry = new ValueSchema(reading());
    return Map.of("", new Pair(child("", null, Span.NONE), entry));
  }
}
