package dev.teckel.internal.parser.lex;

import dev.teckel.model.diagnostic.Span;
import java.util.Optional;

/** Text that knows where each of its characters was written. */
public interface PlacedText {
  /** The text, after substitution. */
  String text();

  /** The place of the characters from {@code start} up to {@code end}. */
  Span span(int start, int end);

  /** Those characters as a message may show them. */
  default String shown(int start, int end) {
    return text().substring(start, end);
  }

  /** The asset that a name at an offset stands for, if a template has a say in that. */
  default Optional<String> asset(String name, int offset) {
    return Optional.empty();
  }

  /** Whether the text at an offset was given to a template. */
  default boolean isArgument(int offset) {
    return false;
  }

  /** Text of which every part has one place. */
  static PlacedText at(String text, Span place) {
    return new PlacedText() {
      @Override
      public String text() {
        return text;
      }

      @Override
      public Span span(int start, int end) {
        return place;
      }
    };
  }
}
