package dev.teckel.internal.parser.yaml;

import java.util.Map;

/**
 * What names mean in the steps of one use of a template.
 *
 * @param arguments the value of each parameter
 * @param assets the name in the pipeline of each asset that the steps define
 */
public record TemplateScope(Map<String, Node> arguments, Map<String, String> assets) {
  /** For what stands in no template. */
  public static final TemplateScope NONE = new TemplateScope(Map.of(), Map.of());

  /** The asset that a name stands for here. */
  public String asset(String name) {
    return assets.getOrDefault(name, name);
  }
}
