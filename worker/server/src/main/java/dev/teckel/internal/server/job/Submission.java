package dev.teckel.internal.server.job;

import java.util.Map;
import java.util.stream.Stream;

/**
 * A pipeline as a client sends it.
 *
 * @param backend empty for the pipeline's own choice, or else the worker's default
 */
public record Submission(
    String yaml, Map<String, String> variables, String backend, Map<String, String> options) {
  /** About how many characters it holds. */
  long size() {
    return yaml.length()
        + Stream.concat(variables.entrySet().stream(), options.entrySet().stream())
            .mapToLong(entry -> entry.getKey().length() + entry.getValue().length())
            .sum();
  }

  /** A record would print the variables. */
  @Override
  public String toString() {
    return "a pipeline of " + yaml.length() + " characters";
  }
}
