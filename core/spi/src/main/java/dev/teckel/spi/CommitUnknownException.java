package dev.teckel.spi;

import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;

/**
 * A commit that did not end well, and may yet have changed its destination, as when its answer is
 * lost. Its sink must then take nothing back.
 */
public final class CommitUnknownException extends IOException {
  private static final long serialVersionUID = 1L;

  /** A cause that is a {@link TeckelException} is shown to the user as it is. */
  public CommitUnknownException(Exception cause) {
    super(cause.getMessage(), cause);
  }
}
