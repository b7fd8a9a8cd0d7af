package dev.teckel.backend;

import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;

/**
 * The part of a backend that runs streams (§15). A stream is a frame like any other: {@link
 * Backend#apply} transforms it, and refuses a step that cannot be done on rows without an end. The
 * executor never asks for its rows.
 *
 * @param <F> the backend's frame
 */
public interface Streams<F> {
  /** Opens a stream, whose path, if it has one, is absolute or a URI. */
  F read(StreamingInput input);

  /**
   * Checks that a stream can be written so, and gives the work of writing it. Nothing may start or
   * change before that work is run, which a dry run never does.
   *
   * <p>The work blocks its thread. It returns when the trigger {@code once} has taken all that
   * there is, and otherwise ends only by failing, as it must soon after {@link Backend#cancel}. By
   * then the engine must have stopped writing.
   *
   * @param output its trigger is present, and its paths are absolute or URIs
   */
  Runnable prepare(F stream, StreamingOutput output);
}
