package dev.teckel.api;

import dev.teckel.model.diagnostic.Diagnostic;

/**
 * Hears what a run does while it goes on. Calls come from several threads, one at a time, and with
 * secrets masked.
 */
public interface RunListener {
  /** A warning or a note. Errors arrive in the exception that ends the run. */
  default void diagnostic(Diagnostic diagnostic) {}

  /** An input was opened; its path is relative to the base directory if it lies there. */
  default void inputOpened(String asset, String format, String path) {}

  /** A hook wrote a line to its standard output or standard error. */
  default void hookOutput(String hook, String line) {}
}
