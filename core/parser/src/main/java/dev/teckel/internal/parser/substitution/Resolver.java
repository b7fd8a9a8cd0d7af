package dev.teckel.internal.parser.substitution;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.common.Limits;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.parser.expr.Subject;
import dev.teckel.internal.parser.yaml.YamlScalar;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the values of placeholders. */
public final class Resolver {
  /** Empty values that name one another would otherwise multiply for ever. */
  private static final int PLACEHOLDER_COST = 16;

  private final Map<String, String> variables;
  private final Map<String, String> environment;
  private final Map<String, Optional<String>> secrets = new LinkedHashMap<>();

  private final Map<String, Span> defaulted = new LinkedHashMap<>();
  private final Map<String, YamlScalar> chosen = new LinkedHashMap<>();
  private List<String> environments = List.of();
  private long substituted;

  /** The variables win over the environment. */
  public Resolver(Map<String, String> variables, Map<String, String> environment) {
    this.variables = variables;
    this.environment = environment;
  }

  /** Declares a secret, with its value if it was found. */
  public void declare(String alias, Optional<String> value) {
    secrets.put(alias, value);
  }

  /** Sets the variables of the chosen one of a document's environments. */
  public void choose(Map<String, YamlScalar> values) {
    chosen.putAll(values);
  }

  /** Tells of environments among which none was chosen. */
  public void offer(List<String> names) {
    environments = names;
  }

  /** What the chosen environment has for a variable, unless a given value wins. */
  Optional<YamlScalar> written(String name) {
    return variables.containsKey(name) ? Optional.empty() : Optional.ofNullable(chosen.get(name));
  }

  /** The value of a variable or secret, if it has one. */
  public Optional<String> value(TextPart placeholder) {
    String name = placeholder.text();
    if (placeholder.kind() == TextPart.Kind.SECRET) {
      return secrets.getOrDefault(name, Optional.empty());
    }
    return Optional.ofNullable(variables.getOrDefault(name, environment.get(name)))
        .or(placeholder::fallback);
  }

  /** Remembers a placeholder if it takes its default. */
  void noteDefault(TextPart placeholder, Span span) {
    String name = placeholder.text();
    if (placeholder.fallback().isPresent()
        && !variables.containsKey(name)
        && !environment.containsKey(name)) {
      defaulted.putIfAbsent(name, span);
    }
  }

  /** The variables that took their defaults so far, each with the first place where it did. */
  public Map<String, Span> defaulted() {
    return defaulted;
  }

  /** Counts a value that is put in, and tells whether all of them together are too much. */
  boolean exceedsLimitWith(String value) {
    substituted += value.length() + PLACEHOLDER_COST;
    return substituted > Limits.SUBSTITUTED_BYTES;
  }

  /** The error for a placeholder that has no value. */
  public Diagnostic unresolved(TextPart placeholder, Subject subject, Span span) {
    String name = placeholder.text();
    if (placeholder.kind() != TextPart.Kind.SECRET) {
      Diagnostic error =
          Fact.UNKNOWN_NAME
              .add(
                  subject.error(
                      ErrorCode.UNRESOLVED_VARIABLE,
                      "uses the variable `" + name + "`, which is not set",
                      span),
                  name)
              .withHelp(
                  "pass `--var "
                      + name
                      + "=...`, give a default as `${"
                      + name
                      + ":default}`, or write `$$` for a dollar sign");
      if (chosen.containsKey(name)) {
        return error.withNote("in the chosen environment, its value leads back to itself");
      }
      return Names.suggest(
          environments.isEmpty()
              ? error
              : error.withNote("no `--env` is chosen, of " + String.join(", ", environments)),
          name,
          Stream.concat(variables.keySet().stream(), chosen.keySet().stream()).toList());
    }
    if (secrets.containsKey(name)) {
      return subject
          .error(
              ErrorCode.UNRESOLVED_SECRET,
              "uses the secret `" + name + "`, which was not found",
              span)
          .withHelp(
              "set `TECKEL_SECRET__"
                  + name.toUpperCase(Locale.ROOT).replace('-', '_')
                  + "`, or pass `--secrets-dir`");
    }
    Diagnostic error =
        subject
            .error(
                ErrorCode.UNRESOLVED_SECRET,
                "uses the secret `" + name + "`, which is not declared",
                span)
            .withHelp("declare it under `secrets.keys`");
    return Names.suggest(error, name, secrets.keySet());
  }
}
