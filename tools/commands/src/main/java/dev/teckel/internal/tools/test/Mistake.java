package dev.teckel.internal.tools.test;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import java.util.List;

/** A fault of a test itself, which is never the {@code error} that the test expects. */
final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  Mistake(List<Diagnostic> diagnostics) {
    this.diagnostics = List.copyOf(diagnostics);
  }

  Mistake(Diagnostic diagnostic) {
    this(List.of(diagnostic));
  }

  Mistake(ErrorCode code, String problem, Span place, String help) {
    this(Diagnostic.error(code, problem).at(place).withHelp(help));
  }

  List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
