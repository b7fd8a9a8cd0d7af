package dev.teckel.internal.parser.section;

import dev.teckel.internal.common.Limits;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.TemplateScope;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Copies the steps of a template for one use. A value that is just {@code ${name}} becomes the
 * argument.
 */
final class TemplateCopies {
  private int nodes;
  private int depth;

  /** Whether more was asked for than a pipeline may hold, so that the copies are incomplete. */
  boolean isSpent() {
    return nodes > Limits.EXPANDED_NODES;
  }

  Node of(Node node, TemplateScope scope, Optional<Span.Use> use) {
    return copy(
        node,
        use,
        scalar -> {
          YamlScalar placed = scalar.within(scope, use);
          return parameter(placed).map(name -> argument(name, placed)).orElse(placed);
        },
        scalar -> scalar.within(scope, use));
  }

  private static Optional<String> parameter(YamlScalar scalar) {
    String text = scalar.value().strip();
    return text.startsWith("${") && text.endsWith("}")
        ? Optional.of(text.substring(2, text.length() - 1))
            .filter(scalar.scope().arguments()::containsKey)
        : Optional.empty();
  }

  /** An argument keeps its place, and what names mean there. */
  private Node argument(String name, YamlScalar placeholder) {
    Optional<Span.Use> use =
        Optional.of(
            new Span.Use("it is given for `" + name + "`, which stands at", placeholder.span()));
    UnaryOperator<YamlScalar> placed = scalar -> scalar.within(scalar.scope(), use);
    return copy(
        Objects.requireNonNull(placeholder.scope().arguments().get(name)),
        use,
        placed::apply,
        placed);
  }

  private Node copy(
      Node node,
      Optional<Span.Use> use,
      Function<YamlScalar, Node> values,
      UnaryOperator<YamlScalar> keys) {
    nodes = depth > Limits.YAML_NESTING ? Limits.EXPANDED_NODES + 1 : nodes + 1;
    if (isSpent()) {
      return node;
    }
    if (node instanceof YamlScalar scalar) {
      return values.apply(scalar);
    }
    depth++;
    Span span = node.span().reachedBy(use);
    Node copied;
    if (node instanceof Node.Sequence list) {
      List<Node> items = new ArrayList<>();
      for (Node item : list.items()) {
        Node value = copy(item, use, values, keys);
        // A list that is given for an item gives its items.
        items.addAll(
            item instanceof YamlScalar && value instanceof Node.Sequence several
                ? several.items()
                : List.of(value));
      }
      copied = new Node.Sequence(items, span);
    } else {
      Map<String, Node.Entry> entries = new LinkedHashMap<>();
      ((Node.Mapping) node)
          .entries()
          .forEach(
              (key, entry) ->
                  entries.put(
                      key,
                      new Node.Entry(
                          keys.apply(entry.key()), copy(entry.value(), use, values, keys))));
      copied = new Node.Mapping(entries, span);
    }
    depth--;
    return copied;
  }
}
