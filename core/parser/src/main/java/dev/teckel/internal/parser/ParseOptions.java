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
    CallCheck calls) {
  public ParseOptions {
    variables = Copies.ordered(variables);
    environment = Copies.ordered(environment);
  }
}
