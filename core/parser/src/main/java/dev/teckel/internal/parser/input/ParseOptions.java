package dev.teckel.internal.parser.input;

import dev.teckel.internal.common.Copies;
import java.util.Map;
import java.util.Optional;

/**
 * What a document is read with.
 *
 * @param variables values that win over the environment's
 * @param env the chosen one of the document's environments
 */
public record ParseOptions(
    Map<String, String> variables,
    Map<String, String> environment,
    SecretLookup secrets,
    CallCheck calls,
    SourceFiles files,
    Optional<String> env) {
  public ParseOptions {
    variables = Copies.ordered(variables);
    environment = Copies.ordered(environment);
  }

  /** For documents that may name no other file. */
  public ParseOptions(
      Map<String, String> variables,
      Map<String, String> environment,
      SecretLookup secrets,
      CallCheck calls) {
    this(variables, environment, secrets, calls, SourceFiles.NONE, Optional.empty());
  }
}
