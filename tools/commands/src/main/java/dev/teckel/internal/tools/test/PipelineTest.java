package dev.teckel.internal.tools.test;

import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One test, as its file has it.
 *
 * @param file what messages call the test's file
 * @param pipeline the documents, by what messages call them
 * @param ownGiven the assets whose rows it gives itself, and does not share with other tests
 * @param message text that the error's message must hold
 */
record PipelineTest(
    String file,
    String name,
    Map<String, Path> pipeline,
    Map<String, String> variables,
    Optional<String> env,
    Optional<Instant> now,
    Map<String, Rows> given,
    List<String> ownGiven,
    List<Expectation> expectations,
    Optional<ErrorCode> error,
    Optional<String> message) {

  /**
   * Rows for an asset, from exactly one of the three sources.
   *
   * @param options those of an input, for {@code csv} and {@code file}
   */
  record Rows(
      Origin origin,
      Optional<Table> inline,
      Optional<String> csv,
      Optional<Path> file,
      Optional<String> format,
      Map<String, String> options,
      Optional<StructType> schema) {}

  /** The rows that an asset must have. */
  record Expectation(Rows rows, List<String> key, boolean ordered) {
    String asset() {
      return rows.origin().asset();
    }
  }
}
