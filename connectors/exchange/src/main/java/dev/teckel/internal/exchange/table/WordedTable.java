package dev.teckel.internal.exchange.table;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitUnknownException;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** A table as one input or output sees it, with the wording of what goes wrong there. */
public abstract class WordedTable {
  /** Something that may fail. */
  public interface Work<T> {
    T run() throws IOException;
  }

  /**
   * What is done with a table.
   *
   * @param subject how each error starts
   * @param storeFailure the code for a store that fails
   */
  public record Access(Origin origin, String subject, ErrorCode storeFailure) {
    public static Access ofInput(Origin origin) {
      return new Access(
          origin, "input `" + origin.asset() + "` cannot read", ErrorCode.INPUT_UNREADABLE);
    }

    public static Access ofOutput(Origin origin) {
      return new Access(
          origin, "output `" + origin.asset() + "` cannot be written to", ErrorCode.PATH);
    }
  }

  private final Access access;

  protected WordedTable(Access access) {
    this.access = access;
  }

  /** As in "the Delta table `orders`". */
  protected abstract String title();

  /** Words a cause that the format's library has a class for. */
  protected abstract Optional<TeckelException> known(Throwable cause);

  /** Words a failure of which no cause is known. */
  protected abstract TeckelException unknown(Exception failure);

  public final Origin origin() {
    return access.origin();
  }

  protected final ErrorCode storeFailure() {
    return access.storeFailure();
  }

  /** An error that gives a reason why the table cannot be read or written. */
  public final Diagnostic problem(ErrorCode code, String reason) {
    return Diagnostic.error(code, access.subject() + " " + title() + ": " + reason).at(origin());
  }

  public final TeckelException failure(ErrorCode code, String reason, String help) {
    return TeckelException.failed(problem(code, reason).withHelp(help));
  }

  /** Does some work, and words whatever the library or the store throws. */
  public final <T> T guarded(Work<T> work) {
    try {
      return work.run();
    } catch (IOException | RuntimeException failure) {
      throw worded(failure);
    }
  }

  /** A failure and its causes. The libraries wrap what they meet, more than once. */
  public static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }

  public final TeckelException worded(Exception failure) {
    for (Throwable cause : causes(failure).toList()) {
      if (cause instanceof TeckelException worded) {
        return worded;
      }
      if (cause instanceof Unsupported refusal) {
        return failure(ErrorCode.UNSUPPORTED, message(refusal), refusal.remedy());
      }
      if (cause instanceof BadValue) {
        return TeckelException.failed(problem(ErrorCode.DATA, message(cause)));
      }
      Optional<TeckelException> known = known(cause);
      if (known.isPresent()) {
        return known.get();
      }
      if (cause instanceof IOException system && isOfStore(system)) {
        return TeckelException.failed(
            problem(storeFailure(), InputProblems.reason(system)), failure);
      }
    }
    return unknown(failure);
  }

  /** The failure of a commit that may yet have been made. */
  public static CommitUnknownException inDoubt(TeckelException failure) {
    return new CommitUnknownException(
        TeckelException.failed(
            failure
                .diagnostics()
                .get(0)
                .withHelp(
                    "the commit may have been made; run again with the same inputs, which writes only what is missing"),
            failure));
  }

  /** Those of Jackson and Parquet, and an early end, tell of a file's content instead. */
  private static boolean isOfStore(IOException failure) {
    String kind = failure.getClass().getName();
    return (kind.startsWith("java.") || kind.startsWith("dev.teckel."))
        && !(failure instanceof EOFException || failure instanceof ZipException);
  }

  public String message(Throwable failure) {
    return Objects.toString(failure.getMessage(), failure.toString());
  }
}
