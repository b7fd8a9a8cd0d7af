package dev.teckel.internal.server.job;

import dev.teckel.internal.runtime.json.JsonTree;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  /** The same for equal submissions, in whatever order their variables and options come. */
  String digest() {
    String text =
        JsonTree.write(List.of(yaml, new TreeMap<>(variables), backend, new TreeMap<>(options)));
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  /** A record would print the variables. */
  @Override
  public String toString() {
    return "a pipeline of " + yaml.length() + " characters";
  }
}
