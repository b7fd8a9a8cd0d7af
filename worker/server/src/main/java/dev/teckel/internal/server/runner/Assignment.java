package dev.teckel.internal.server.runner;

import dev.teckel.internal.job.DocumentFiles;
import dev.teckel.internal.server.policy.Engines;
import java.util.Map;

/**
 * A job that is valid and allowed.
 *
 * @param texts the files that its document names, as they were judged
 */
public record Assignment(
    String id,
    String yaml,
    Map<String, String> variables,
    DocumentFiles.Texts texts,
    Engines.Choice engine) {
  /** A record would print the variables. */
  @Override
  public String toString() {
    return "job " + id;
  }
}
