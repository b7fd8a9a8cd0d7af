package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * What publishing needs of the run.
 *
 * @param cancelled asked while waiting for a lock, and last at the commit point
 * @param report takes notes for the user
 * @param trace is told of each change to the disk, right after it is made
 */
public record PublishContext(
    Workspace workspace,
    BooleanSupplier cancelled,
    Consumer<Diagnostic> report,
    Consumer<String> trace) {
  void stopIfCancelled() {
    if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
      throw TeckelException.failed(Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled"));
    }
  }
}
