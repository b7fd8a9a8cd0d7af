package dev.teckel.internal.common;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Changes diagnostics, and throws several at once. */
public final class Diagnostics {
  private Diagnostics() {}

  public static Diagnostic at(Diagnostic.Level level, Diagnostic said) {
    return copy(said, level, said.message(), said.facts());
  }

  public static Diagnostic reworded(Diagnostic said, String message) {
    return copy(said, said.level(), message, said.facts());
  }

  static Diagnostic copy(
      Diagnostic said, Diagnostic.Level level, String message, Map<String, String> facts) {
    return new Diagnostic(
        level, said.code(), message, said.asset(), said.span(), said.notes(), said.help(), facts);
  }

  /** The same failure, with each diagnostic changed. */
  public static TeckelException map(TeckelException failure, UnaryOperator<Diagnostic> change) {
    return new TeckelException(
        failure.kind(), failure.diagnostics().stream().map(change).toList(), failure.getCause());
  }

  /** Fails as an invalid document does, if there is any error. */
  public static void refuse(List<Diagnostic> errors) {
    if (!errors.isEmpty()) {
      throw new TeckelException(TeckelException.Kind.INVALID, errors, null);
    }
  }
}
