package dev.teckel.internal.lsp.assist;

import dev.teckel.internal.lsp.text.Cursor;
import dev.teckel.internal.parser.yaml.Node;
import dev.teckel.internal.plan.function.Catalogue;
import dev.teckel.internal.plan.function.Definition;
import dev.teckel.model.diagnostic.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A function that can be called.
 *
 * @param signature how it is called, or for one of the document its definition as written
 * @param place where the document defines it
 */
record KnownFunction(String name, String signature, String doc, Optional<Span> place) {
  private static final Map<String, KnownFunction> BUILT_IN = builtIn();

  private static Map<String, KnownFunction> builtIn() {
    Map<String, KnownFunction> functions = new TreeMap<>();
    for (Catalogue.Family family : Catalogue.Family.values()) {
      for (Definition function : family.definitions()) {
        for (String name : function.names()) {
          functions.put(
              name,
              new KnownFunction(
                  name,
                  function.usage(name) + " → " + function.result(),
                  function.doc(),
                  Optional.empty()));
        }
      }
    }
    return functions;
  }

  static Set<String> builtInNames() {
    return BUILT_IN.keySet();
  }

  /** By name. The document's come first, and replace others of their names. */
  static Map<String, KnownFunction> all(CursorPlace place) {
    Map<String, KnownFunction> functions = new LinkedHashMap<>();
    Map<String, Optional<Node>> sections = new HashMap<>();
    place
        .snapshot
        .outline()
        .functions()
        .forEach(
            (name, span) -> {
              String text =
                  sections
                      .computeIfAbsent(span.file(), file -> place.definition(span))
                      .map(section -> definition(name, section))
                      .orElse("");
              functions.put(
                  name,
                  new KnownFunction(
                      name,
                      name + ": " + text,
                      "Defined in `" + span.file() + "`.",
                      Optional.of(span)));
            });
    BUILT_IN.forEach(functions::putIfAbsent);
    return functions;
  }

  private static String definition(String name, Node section) {
    return section instanceof Node.Mapping mapping
        ? mapping.entries().keySet().stream()
            .filter(key -> key.replace(Cursor.MARK, "").equalsIgnoreCase(name))
            .findFirst()
            .flatMap(key -> Cursor.text(section, key))
            .orElse("")
        : "";
  }
}
