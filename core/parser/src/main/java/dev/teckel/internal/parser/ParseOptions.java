package dev.teckel.internal.parser;

import dev.teckel.internal.common.Copies;
import java.util.Map;

/**
 * What a document is read with.
 *
 * @param variables values that win over the environment's
 */
public record ParseOptions(
    Map<String, String> variables,
    Map<String, String> environment,
    SecretLookup secrets,
    CallCheck calls,
    QueryFiles files) {
  public ParseOptions {
    variables = Copies.ordered(variables);
    environment = Copies.ordered(environment);
  }

  /** For documents that may name no file of SQL. */
  public ParseOptions(
      Map<String, String> variables,
      Map<String, String> environment,
      SecretLookup secrets,
      CallCheck calls) {
    this(variables, environment, secrets, calls, QueryFiles.NONE);
  }
}
