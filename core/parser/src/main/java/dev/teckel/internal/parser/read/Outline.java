package dev.teckel.internal.parser.read;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a pipeline defines, in its documents and the files that they include, with the place of each
 * name.
 *
 * @param assets the inner steps of a template's use among them, as {@code use__step}
 * @param functions by their names in lower case
 * @param variables those that its files name, unless one of the files cannot be read
 */
public record Outline(
    Map<String, Span> assets,
    Map<String, Span> functions,
    Map<String, Span> templates,
    List<String> environments,
    Optional<List<String>> variables) {
  public Outline {
    assets = Copies.ordered(assets);
    functions = Copies.ordered(functions);
    templates = Copies.ordered(templates);
    environments = List.copyOf(environments);
  }
}
