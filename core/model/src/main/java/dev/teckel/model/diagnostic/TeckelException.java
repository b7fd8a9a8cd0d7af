package dev.teckel.model.diagnostic;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one way in which Teckel fails. It carries one diagnostic or more. */
public final class TeckelException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whose fault a failure is. */
  public enum Kind {
    /** The call or the document is wrong, an unknown column included. The command exits with 2. */
    INVALID,
    /** The data, a check or the surroundings stopped the run. The command exits with 1. */
    FAILED
  }

  private final Kind kind;
  private final transient List<Diagnostic> diagnostics;

  public TeckelException(Kind kind, List<Diagnostic> diagnostics, @Nullable Throwable cause) {
    super(diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n\n")), cause);
    this.kind = kind;
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** A failure of the kind {@link Kind#INVALID}. */
  public static TeckelException invalid(Diagnostic diagnostic) {
    return new TeckelException(Kind.INVALID, List.of(diagnostic), null);
  }

  /** A failure of the kind {@link Kind#FAILED}. */
  public static TeckelException failed(Diagnostic diagnostic) {
    return new TeckelException(Kind.FAILED, List.of(diagnostic), null);
  }

  /** A failure of the kind {@link Kind#FAILED}, with its cause. */
  public static TeckelException failed(Diagnostic diagnostic, Throwable cause) {
    return new TeckelException(Kind.FAILED, List.of(diagnostic), cause);
  }

  public Kind kind() {
    return kind;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
