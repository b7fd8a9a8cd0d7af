package dev.teckel.internal.tools.test;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.ScalarType;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mapping of a test file. Unlike a pipeline's, its values are data: nothing is substituted. */
record Entries(Node.Mapping mapping) {
  /** A mapping whose keys the user chooses. */
  static Entries of(Node node, String what) {
    if (node instanceof Node.Mapping mapping) {
      return new Entries(mapping);
    }
    throw wrong(node, what, "a mapping");
  }

  static String text(Node node, String what) {
    if (node instanceof YamlScalar scalar) {
      return scalar.value();
    }
    throw wrong(node, what, "a single value");
  }

  static List<Node> list(Node node, String what) {
    if (node instanceof Node.Sequence sequence) {
      return sequence.items();
    }
    throw wrong(node, what, "a list");
  }

  static Mistake wrong(Node node, String what, String wanted) {
    return new Mistake(
        Diagnostic.error(ErrorCode.FIELD, what + " must be " + wanted).at(node.span()));
  }

  /** Refuses any other key, but those that start with {@code x-}. */
  Entries only(List<String> known) {
    mapping
        .entries()
        .forEach(
            (key, entry) -> {
              if (!known.contains(key) && !Fields.isPrivate(key)) {
                throw new Mistake(
                    Names.suggest(
                        Diagnostic.error(
                                ErrorCode.FIELD, "a test has an unknown field `" + key + "`")
                            .at(entry.key().span())
                            .withHelp("the fields here are " + String.join(", ", known)),
                        key,
                        known));
              }
            });
    return this;
  }

  Optional<Node> get(String key) {
    return mapping.field(key);
  }

  Optional<String> text(String key) {
    return get(key).map(node -> text(node, "`" + key + "`"));
  }

  boolean flag(String key) {
    Optional<String> text = text(key);
    if (text.filter(word -> ScalarType.of(word) != ScalarType.BOOLEAN).isPresent()) {
      throw wrong(get(key).orElseThrow(), "`" + key + "`", "`true` or `false`");
    }
    return text.filter("true"::equalsIgnoreCase).isPresent();
  }

  /** A list of texts, or one text alone. */
  List<String> texts(String key) {
    return get(key)
        .map(node -> node instanceof Node.Sequence several ? several.items() : List.of(node))
        .orElse(List.of())
        .stream()
        .map(item -> text(item, "`" + key + "`"))
        .toList();
  }

  /** The entries of a field that is a mapping; none if it is left out. */
  Collection<Node.Entry> entries(String key) {
    return get(key)
        .map(node -> of(node, "`" + key + "`").mapping().entries().values())
        .orElse(List.of());
  }

  Map<String, String> pairs(String key) {
    Map<String, String> pairs = new LinkedHashMap<>();
    entries(key)
        .forEach(
            entry ->
                pairs.put(
                    entry.key().value(), text(entry.value(), "`" + entry.key().value() + "`")));
    return pairs;
  }
}
