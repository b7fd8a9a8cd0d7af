package dev.teckel.internal.parser.input;

import java.util.Optional;

/** Finds the value of a declared secret. It is asked once for each one. */
@FunctionalInterface
public interface SecretLookup {
  /** The value, or nothing if no provider has it. */
  Optional<String> find(String alias, Optional<String> scope, String key);
}
