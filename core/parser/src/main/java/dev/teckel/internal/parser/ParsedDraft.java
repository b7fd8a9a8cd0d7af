package dev.teckel.internal.parser;

import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.parser.read.ParseContext;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;

/**
 * What could be read of documents that may have errors.
 *
 * @param pipeline holds stand-ins for what is broken, and is absent if nothing could be read
 * @param reading reads further values with the same variables and functions
 */
public record ParsedDraft(
    Optional<Pipeline> pipeline, List<Diagnostic> errors, Outline outline, ParseContext reading) {
  public ParsedDraft {
    errors = List.copyOf(errors);
  }
}
