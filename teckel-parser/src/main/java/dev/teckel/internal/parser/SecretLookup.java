package dev.teckel.internal.parser;

import java.util.Optional;

/** Finds the value of a declared secret. It is asked once for each secret that a document uses. */
@FunctionalInterface
public interface SecretLookup {
  /** The value, or nothing if no provider has it. */
  Optional<String> find(String alias, Optional<String> scope, String key);
}
