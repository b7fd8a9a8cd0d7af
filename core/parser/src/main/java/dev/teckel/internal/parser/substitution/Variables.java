package dev.teckel.internal.parser.substitution;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The variables of a pipeline.
 *
 * @param named those in any of its documents, also in a part that a later one replaces
 * @param defaulted those that took their defaults, each with a place where it did
 */
public record Variables(List<String> named, Map<String, Span> defaulted) {
  public Variables {
    named = List.copyOf(named);
    defaulted = Copies.ordered(defaulted);
  }

  /** The variables that some documents name, each once. */
  public static List<String> namedIn(Collection<? extends Node> documents) {
    List<String> names = new ArrayList<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node> open = new ArrayDeque<>(documents);
    while (!open.isEmpty()) {
      Node node = open.remove();
      if (!seen.add(node)) {
        continue;
      }
      if (node instanceof YamlScalar scalar) {
        TextPart.split(scalar.value(), List.of()).stream()
            .filter(part -> part.kind() == TextPart.Kind.VARIABLE)
            .forEach(part -> names.add(part.text()));
      } else if (node instanceof Node.Sequence list) {
        open.addAll(list.items());
      } else if (node instanceof Node.Mapping mapping) {
        mapping
            .entries()
            .values()
            .forEach(entry -> open.addAll(List.of(entry.key(), entry.value())));
      }
    }
    return names.stream().distinct().toList();
  }

  /**
   * An error for each given variable that nothing uses, and that may be meant for one that took its
   * default.
   *
   * @param singled those that were given for this run alone; the others may serve many pipelines,
   *     and count only where the names are close
   */
  public List<Diagnostic> misspelt(Collection<String> given, Set<String> singled) {
    List<Diagnostic> errors = new ArrayList<>();
    for (String name : given.stream().filter(each -> !named.contains(each)).toList()) {
      Optional<String> near = Names.misspelled(name, defaulted.keySet());
      near.or(() -> defaulted.keySet().stream().filter(any -> singled.contains(name)).findFirst())
          .map(
              other ->
                  Diagnostic.error(
                          ErrorCode.UNRESOLVED_VARIABLE,
                          "the variable `%s` is given and not used, while `%s` takes its default"
                              .formatted(name, other))
                      .at(defaulted.getOrDefault(other, Span.NONE))
                      .withHelp(
                          near.isPresent()
                              ? "did you mean `" + other + "`? If not, give that one too"
                              : "correct the name or leave it out; variables for several pipelines go in `--vars` or the environment"))
          .ifPresent(errors::add);
    }
    return errors;
  }
}
