package dev.teckel.internal.server.net;

import dev.teckel.model.diagnostic.TeckelException;
import java.util.function.Supplier;

/** A request whose pipeline or source cannot be used, whoever's fault that is. */
final class Unacceptable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private Unacceptable(String message) {
    super(message, null, false, false);
  }

  static <T> T unless(Supplier<T> work) {
    return unless("", work);
  }

  /** For a submitted job, whose refusal starts with the words that the protocol's clients know. */
  static <T> T unlessValid(Supplier<T> work) {
    return unless("validation failed: ", work);
  }

  private static <T> T unless(String prefix, Supplier<T> work) {
    try {
      return work.get();
    } catch (TeckelException e) {
      throw new Unacceptable(prefix + e.getMessage());
    }
  }
}
