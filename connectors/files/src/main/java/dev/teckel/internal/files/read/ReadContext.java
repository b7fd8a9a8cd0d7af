package dev.teckel.internal.files.read;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Connector;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a run gives the readers.
 *
 * @param scratch the folder for rewritten files, asked for only when there is one
 * @param chunkBytes the least that is worth giving a thread of its own
 * @param respells whether the engine takes columns with a {@link Respelling}
 */
public record ReadContext(
    Workspace workspace,
    Supplier<Path> scratch,
    int threads,
    long chunkBytes,
    boolean dryRun,
    BooleanSupplier cancelled,
    Consumer<Diagnostic> report,
    boolean respells,
    BiFunction<String, Origin, Connector> connectors) {
  public static final long CHUNK_BYTES = 2 << 20;

  public ReadContext(
      Workspace workspace,
      Supplier<Path> scratch,
      int threads,
      long chunkBytes,
      boolean dryRun,
      BooleanSupplier cancelled,
      Consumer<Diagnostic> report) {
    this(
        workspace,
        scratch,
        threads,
        chunkBytes,
        dryRun,
        cancelled,
        report,
        false,
        (name, origin) -> {
          throw new IllegalStateException("no connector " + name);
        });
  }

  /** Fails at an input, if the run is cancelled or this thread is interrupted. */
  public void checkCancelled(Origin input) {
    if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
      throw TeckelException.failed(InputProblems.cancelled(input));
    }
  }

  public ReadContext respelling() {
    return new ReadContext(
        workspace, scratch, threads, chunkBytes, dryRun, cancelled, report, true, connectors);
  }

  /** With the connectors of a run, each by its name. */
  public ReadContext with(BiFunction<String, Origin, Connector> byName) {
    return new ReadContext(
        workspace, scratch, threads, chunkBytes, dryRun, cancelled, report, respells, byName);
  }
}
