package dev.teckel.internal.tools.look;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.tools.survey.DeclaredInput;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** An entry of {@code input}, and its text in a document. */
public record InputEntry(String name, String format, String path, Map<String, String> options) {
  private static final int LONGEST_NAME = 100;

  public InputEntry {
    options = Copies.ordered(options);
  }

  /** A valid name for the asset, from the last part of a path that is no pattern. */
  static String nameFor(String path) {
    String name = "";
    for (String part : path.split("[/\\\\]", -1)) {
      String plain =
          Normalizer.normalize(part.replaceFirst("(?s)\\..*", ""), Normalizer.Form.NFD)
              .replaceAll("\\p{M}", "")
              .replaceAll("[^A-Za-z0-9]+", "_")
              .replaceAll("^_|_$", "");
      name = plain.isEmpty() ? name : plain;
    }
    name = name.substring(0, Math.min(name.length(), LONGEST_NAME)).toLowerCase(Locale.ROOT);
    return name.matches("[a-z].*") ? name : ("data_" + name).replaceFirst("_$", "");
  }

  /** The same entry with further options, which give way to those that it has. */
  InputEntry withDefaults(Map<String, String> defaults) {
    Map<String, String> all = new LinkedHashMap<>(options);
    defaults.forEach(
        (key, value) -> {
          if (DeclaredInput.option(options, key).isEmpty()) {
            all.put(key, value);
          }
        });
    return new InputEntry(name, format, path, all);
  }

  /** The section {@code input}, with this entry alone. */
  String yaml() {
    return yaml(List.of(this));
  }

  static String yaml(List<InputEntry> entries) {
    return entries.stream().map(InputEntry::item).collect(Collectors.joining("", "input:\n", ""));
  }

  private String item() {
    StringBuilder text =
        new StringBuilder(
            "  - name: "
                + Yaml.text(name)
                + "\n    format: "
                + Yaml.text(format)
                + "\n    path: "
                + Yaml.text(path)
                + "\n");
    if (!options.isEmpty()) {
      text.append("    options:\n");
      options.forEach(
          (key, value) ->
              text.append("      ")
                  .append(Yaml.text(key))
                  .append(": ")
                  .append(Yaml.option(value))
                  .append('\n'));
    }
    return text.toString();
  }
}
