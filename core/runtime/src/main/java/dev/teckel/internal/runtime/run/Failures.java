package dev.teckel.internal.runtime.run;

import dev.teckel.backend.Backend;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Turns whatever is thrown into the one exception that callers see. */
public final class Failures {
  private Failures() {}

  /** The failure itself if it is ours, or else one that says that {@code subject} failed. */
  public static TeckelException of(Throwable failure, String subject) {
    return failure instanceof TeckelException ours
        ? ours
        : TeckelException.failed(describe(failure, subject), failure);
  }

  /** Does a backend's work on an asset, and names both if it fails in an unexpected way. */
  public static <T> T blaming(Backend<?> backend, Origin origin, Supplier<T> work) {
    try {
      return work.get();
    } catch (TeckelException ours) {
      throw ours;
    } catch (Throwable failure) {
      String subject =
          "backend `" + backend.name() + "`, working on asset `" + origin.asset() + "`,";
      throw TeckelException.failed(describe(failure, subject).at(origin), failure);
    }
  }

  /** One failure with the diagnostics of several. It is {@code INVALID} if any of them is. */
  public static TeckelException together(List<TeckelException> failures) {
    boolean invalid =
        failures.stream().anyMatch(failure -> failure.kind() == TeckelException.Kind.INVALID);
    return new TeckelException(
        invalid ? TeckelException.Kind.INVALID : TeckelException.Kind.FAILED,
        failures.stream().flatMap(failure -> failure.diagnostics().stream()).distinct().toList(),
        failures.stream()
            .map(Throwable::getCause)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  /** What an exception says, for the end of a message. */
  public static String reason(Throwable failure) {
    String type = failure.getClass().getSimpleName();
    return failure.getMessage() == null ? type : type + ": " + failure.getMessage();
  }

  private static Diagnostic describe(Throwable failure, String subject) {
    if (failure instanceof OutOfMemoryError) {
      return Diagnostic.error(ErrorCode.LIMIT, subject + " ran out of Java heap")
          .withHelp("give Java more with `-Xmx`");
    }
    if (failure instanceof StackOverflowError) {
      return Diagnostic.error(
          ErrorCode.LIMIT, subject + " met something that is nested too deeply");
    }
    Diagnostic failed =
        Diagnostic.error(ErrorCode.BACKEND, subject + " failed: " + reason(failure));
    // A later use of a class that could not load its library has only the first failure's text.
    return (failure + " " + failure.getCause()).contains("UnsatisfiedLinkError")
        ? failed.withHelp(UnpackedLibraries.HELP)
        : failed;
  }
}
