package dev.teckel.internal.parser;

import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.parser.substitution.Variables;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.List;

/**
 * A valid pipeline, and what reading it found.
 *
 * @param extensions a warning for each use of something beyond the specification
 */
public record ParsedPipeline(
    Pipeline pipeline,
    List<Diagnostic> warnings,
    List<Diagnostic> extensions,
    Variables variables,
    Outline outline) {
  public ParsedPipeline {
    warnings = List.copyOf(warnings);
    extensions = List.copyOf(extensions);
  }
}
