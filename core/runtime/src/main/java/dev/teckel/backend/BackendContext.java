package dev.teckel.backend;

import dev.teckel.model.Config;
import dev.teckel.model.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** What a run gives its backend. */
public interface BackendContext {
  /** The run's one instant, which {@code current_timestamp()} gives. */
  Instant now();

  /** The {@code --backend-option} pairs. */
  Map<String, String> options();

  /** The environment of the run. */
  Map<String, String> environment();

  /** The folder in which relative paths start. */
  Path baseDirectory();

  /** The folders that every path must lie in; empty if there is no such limit. */
  List<Path> roots();

  /** Whether places that are no local files, such as tables and object stores, may be used. */
  default boolean allowsUris() {
    return roots().isEmpty();
  }

  /** A folder of this run alone, made on first use and removed afterwards. */
  Path scratch();

  /** The bytes of memory that the engine may use, if that was given. */
  OptionalLong memory();

  /** The threads that the engine may use, if that was given. */
  OptionalInt threads();

  /** The pipeline's {@code config.cache}. */
  Config.Cache cache();

  /** Whether the run must leave no file behind. */
  boolean isDryRun();

  /** Whether the run was cancelled. Long loops ask, and stop. */
  boolean isCancelled();

  /** Passes a warning or a note to the user. */
  void report(Diagnostic diagnostic);

  /**
   * The text without the run's secrets. Diagnostics and failures are masked for the backend; what
   * it logs by itself must pass through here.
   */
  default String mask(String text) {
    return text;
  }
}
