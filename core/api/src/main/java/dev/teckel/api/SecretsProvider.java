package dev.teckel.api;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the values of secrets (§13.3). Where it finds none, the variable {@code
 * TECKEL_SECRET__<ALIAS>} of the job's environment is tried.
 */
@FunctionalInterface
public interface SecretsProvider {
  /** The value of the secret that the document declares under this alias, scope and key. */
  Optional<String> find(String alias, Optional<String> scope, String key);

  /**
   * Reads {@code TECKEL_SECRET__<ALIAS>}, with the alias in capitals and {@code _} for {@code -}.
   */
  static SecretsProvider environment(Map<String, String> environment) {
    Map<String, String> variables = Map.copyOf(environment);
    return (alias, scope, key) ->
        Optional.ofNullable(
            variables.get("TECKEL_SECRET__" + alias.toUpperCase(Locale.ROOT).replace('-', '_')));
  }

  /**
   * Reads the file {@code <scope>/<key>} of a folder, or {@code <key>} for a secret without a
   * scope, as Docker and Kubernetes mount them. A final line break is not part of the value.
   */
  static SecretsProvider folder(Path folder) {
    return new SecretFolder(folder);
  }
}
