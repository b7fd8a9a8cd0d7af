package dev.teckel.internal.tools.look;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.tools.survey.DeclaredInput;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An entry of {@code input}, and its text in a document. */
public record InputEntry(String name, String format, String path, Map<String, String> options) {
  private static final int LONGEST_NAME = 100;
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i).*(password|secret(\\.key|-access-key)?|token|authorization|cookie|credential|api[_-]?key)");

  public InputEntry {
    options = Copies.ordered(options);
  }

  /** A valid name for the asset, from the last part of a path that is no pattern. */
  static String nameFor(String path) {
    String name = "";
    boolean isUrl = path.contains("://") || path.startsWith("jdbc:");
    for (String part : (isUrl ? Credentials.removed(path) : path).split("[/\\\\]", -1)) {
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

  /** The path without a login. */
  public String shownPath() {
    return Credentials.hiddenInUrls(path);
  }

  /** The section {@code input} for people to keep, with a variable in the place of each secret. */
  String yaml() {
    return "input:\n"
        + item(
            withVariables(path, "LOGIN"),
            (key, value) -> {
              String variable =
                  key.replaceAll("^.*\\.(?=[^.]{4})", "")
                      .replaceAll("\\W", "_")
                      .toUpperCase(Locale.ROOT);
              return SECRET.matcher(key).matches()
                  ? "\"${" + variable + "}\""
                  : withVariables(value, variable + "_LOGIN");
            });
  }

  private static String withVariables(String value, String variable) {
    String hidden = Credentials.hiddenInUrls(value);
    if (hidden.equals(value)) {
      return Yaml.option(value);
    }
    AtomicInteger count = new AtomicInteger();
    return Pattern.compile(Pattern.quote(Mask.HIDDEN))
        .matcher(Yaml.text(hidden))
        .replaceAll(
            found -> "\\${" + variable + (count.incrementAndGet() > 1 ? "_" + count : "") + "}");
  }

  static String yaml(List<InputEntry> entries) {
    return entries.stream()
        .map(entry -> entry.item(Yaml.text(entry.path), (key, value) -> Yaml.option(value)))
        .collect(Collectors.joining("", "input:\n", ""));
  }

  private String item(String pathText, BinaryOperator<String> optionText) {
    StringBuilder text =
        new StringBuilder(
            "  - name: "
                + Yaml.text(name)
                + "\n    format: "
                + Yaml.text(format)
                + "\n    path: "
                + pathText
                + "\n");
    if (!options.isEmpty()) {
      text.append("    options:\n");
      options.forEach(
          (key, value) ->
              text.append("      ")
                  .append(Yaml.text(key))
                  .append(": ")
                  .append(optionText.apply(key, value))
                  .append('\n'));
    }
    return text.toString();
  }
}
