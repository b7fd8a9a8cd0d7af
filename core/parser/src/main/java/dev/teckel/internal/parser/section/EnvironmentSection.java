package dev.teckel.internal.parser.section;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.read.Fields;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.internal.parser.read.Value;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code environments}, and gives the resolver the variables of the chosen one. */
public final class EnvironmentSection {
  private static final String KEY = "environments";

  private EnvironmentSection() {}

  /** Reads what there is so far, and gives the names. Included files may add to it. */
  public static List<String> read(Value document) {
    ParseContext reading = document.reading();
    Map<String, Map<String, YamlScalar>> all =
        document
            .peek(KEY)
            .filter(section -> !section.isNull())
            .map(section -> section.map(EnvironmentSection::variables))
            .orElse(Map.of());
    List<String> names = all.keySet().stream().filter(name -> !Fields.isPrivate(name)).toList();
    reading
        .options()
        .env()
        .ifPresentOrElse(
            name -> reading.resolver().choose(all.getOrDefault(name, Map.of())),
            () -> reading.resolver().offer(names));
    return names;
  }

  /**
   * Throws unless the chosen one is among them, since every variable would be an error of its own.
   */
  public static void requireChosen(Value document, List<String> names) {
    document
        .reading()
        .options()
        .env()
        .filter(name -> !names.contains(name))
        .ifPresent(
            name -> {
              Diagnostic error =
                  Diagnostic.error(
                          ErrorCode.UNRESOLVED_VARIABLE,
                          "`" + document.span().file() + "` has no environment `" + name + "`")
                      .at(document.peek(KEY).map(Value::keySpan).orElse(Span.NONE));
              throw TeckelException.invalid(
                  names.isEmpty()
                      ? error.withHelp("declare it under `environments`")
                      : Names.suggest(
                          error.withNote("it has " + String.join(", ", names)), name, names));
            });
  }

  /** The variables stand directly under the name, or under a key of their own. */
  private static Map<String, YamlScalar> variables(Value environment) {
    Value mapping =
        environment
            .peek("variables")
            .or(() -> environment.peek("vars"))
            .filter(Value::isMapping)
            .orElse(environment);
    if (!mapping.equals(environment) && environment.entries(Map::entry).size() > 1) {
      environment.reject(ErrorCode.FIELD, "has an environment with variables in two places");
    }
    Map<String, YamlScalar> variables = new LinkedHashMap<>();
    if (!mapping.isNull()) {
      mapping
          .map(value -> value)
          .forEach(
              (name, value) -> {
                if (value.node().orElse(null) instanceof YamlScalar scalar) {
                  variables.put(name, scalar);
                } else {
                  value.expected("a single value");
                }
              });
    }
    return variables;
  }
}
