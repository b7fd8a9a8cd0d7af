package dev.teckel.internal.parser.yaml;

import dev.teckel.model.diagnostic.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A YAML value. An alias is the node that it names, and {@code <<} is already applied. */
public sealed interface Node permits YamlScalar, Node.Sequence, Node.Mapping {
  /** Where the value starts. */
  Span span();

  /** Whether this is YAML's null. */
  default boolean isNull() {
    return this instanceof YamlScalar scalar
        && scalar.isTyped()
        && ScalarType.of(scalar.value()) == ScalarType.NULL;
  }

  /** The value of a field, if this is a mapping that has it. */
  default Optional<Node> field(String key) {
    return this instanceof Mapping mapping
        ? Optional.ofNullable(mapping.entries().get(key)).map(Entry::value)
        : Optional.empty();
  }

  /** The items of a field, if that is a list. */
  default List<Node> items(String key) {
    return field(key).orElse(null) instanceof Sequence list ? list.items() : List.of();
  }

  /** A list. */
  record Sequence(List<Node> items, Span span) implements Node {}

  /** Entries in the order written, by the text of their keys. */
  record Mapping(Map<String, Entry> entries, Span span) implements Node {
    /** One field that no document spells, at the place of some text. */
    public static Mapping of(YamlScalar place, String key, Node value) {
      return new Mapping(Map.of(key, new Entry(place.standingFor(key), value)), place.span());
    }
  }

  /** A key and its value. */
  record Entry(YamlScalar key, Node value) {}
}
