package dev.teckel.internal.testkit;

import java.util.function.Supplier;

/** The product did something other than what a case expects. */
final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Mismatch(String message) {
    super(message);
  }

  static void require(boolean condition, Supplier<String> message) {
    if (!condition) {
      throw new Mismatch(message.get());
    }
  }
}
