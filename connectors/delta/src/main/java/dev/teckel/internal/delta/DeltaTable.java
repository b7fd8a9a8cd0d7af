package dev.teckel.internal.delta;

import dev.teckel.internal.exchange.BadValue;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.ConnectorContext;
import io.delta.kernel.Scan;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.MetricsReporter;
import io.delta.kernel.exceptions.InvalidTableException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnknownConfigurationException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.utils.CloseableIterator;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A table as one input or output sees it, with the wording of what goes wrong there. */
final class DeltaTable {
  interface Work<T> {
    T run() throws IOException;
  }

  private static final int MOST_LISTINGS = 5;

  private final TableStore store;
  private final KernelFiles files;
  private final Engine engine;
  private final Origin origin;

  /** How each of its errors starts. */
  private final String subject;

  private final ErrorCode storeFailure;

  private DeltaTable(
      ConnectorContext run,
      TableStore store,
      Origin origin,
      String subject,
      ErrorCode storeFailure) {
    this.store = store;
    this.origin = origin;
    this.subject = subject;
    this.storeFailure = storeFailure;
    files = new KernelFiles(run, store);
    engine =
        new DefaultEngine(files) {
          /**
           * Kernel's own makes JSON for a log that nobody reads, which doubles a table's opening.
           */
          @Override
          public List<MetricsReporter> getMetricsReporters() {
            return List.of();
          }
        };
  }

  static DeltaTable forInput(ConnectorContext run, TableStore store, Origin origin) {
    return new DeltaTable(
        run,
        store,
        origin,
        "input `" + origin.asset() + "` cannot read",
        ErrorCode.INPUT_UNREADABLE);
  }

  static DeltaTable forOutput(ConnectorContext run, TableStore store, Origin origin) {
    return new DeltaTable(
        run, store, origin, "output `" + origin.asset() + "` cannot be written to", ErrorCode.PATH);
  }

  static DeltaTable forVacuum(ConnectorContext run, TableStore store, Origin origin) {
    return new DeltaTable(run, store, origin, "cannot vacuum", ErrorCode.PATH);
  }

  TableStore store() {
    return store;
  }

  KernelFiles files() {
    return files;
  }

  Engine engine() {
    return engine;
  }

  Origin origin() {
    return origin;
  }

  /** The newest version, if there is a table. */
  Optional<SnapshotImpl> latest() {
    for (int tries = 1; ; tries++) {
      try {
        return Optional.of(
            (SnapshotImpl) TableManager.loadSnapshot(KernelFiles.ROOT).build(engine));
      } catch (TableNotFoundException none) {
        return Optional.empty();
      } catch (InvalidTableException gap) {
        // A listing made during two commits may hold only the later one.
        if (tries == MOST_LISTINGS) {
          throw gap;
        }
      }
    }
  }

  /** The number of a version, or -1 where there is no table. */
  static long number(Optional<SnapshotImpl> version) {
    return version.map(SnapshotImpl::getVersion).orElse(-1L);
  }

  /** What the log says of each data file of a scan. */
  List<Row> dataFiles(Scan scan, boolean withStatistics) throws IOException {
    List<Row> found = new ArrayList<>();
    try (CloseableIterator<FilteredColumnarBatch> batches =
        ((ScanImpl) scan).getScanFiles(engine, withStatistics)) {
      while (batches.hasNext()) {
        try (CloseableIterator<Row> rows = batches.next().getRows()) {
          rows.forEachRemaining(found::add);
        }
      }
    }
    return found;
  }

  /** An error that gives a reason why the table cannot be read or written. */
  Diagnostic problem(ErrorCode code, String reason) {
    return Diagnostic.error(
            code, subject + " the Delta table `" + store.display("") + "`: " + reason)
        .at(origin);
  }

  TeckelException failure(ErrorCode code, String reason, String help) {
    return TeckelException.failed(problem(code, reason).withHelp(help));
  }

  /** Does some work, and words whatever Kernel or the store throws. */
  <T> T guarded(Work<T> work) {
    try {
      return work.run();
    } catch (IOException | RuntimeException failure) {
      throw worded(failure);
    }
  }

  /** A failure and its causes. Kernel wraps what its engine throws, more than once. */
  static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }

  TeckelException worded(Exception failure) {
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
      if (cause instanceof UnsupportedTableFeatureException unknown) {
        return worded(Features.refusal(unknown.getUnsupportedFeatures()));
      }
      if (cause instanceof UnknownConfigurationException) {
        return TeckelException.failed(
            problem(ErrorCode.UNSUPPORTED, "one of its properties would be lost with its columns")
                .withNote(message(cause))
                .withHelp("leave `overwriteSchema` out, or use the spark backend"));
      }
      if (cause instanceof UnsupportedProtocolVersionException) {
        return failure(
            ErrorCode.UNSUPPORTED,
            "it needs a newer version of Delta's protocol",
            "use the spark backend");
      }

      if (cause instanceof IOException system && isOfStore(system)) {
        return TeckelException.failed(problem(storeFailure, InputProblems.reason(system)), failure);
      }
    }
    if (message(failure).contains("catalogManaged")) {
      return worded(Features.refusal(Set.of("catalogManaged")));
    }
    return TeckelException.failed(
        problem(ErrorCode.DATA, "Delta Kernel finds fault with it").withNote(message(failure)),
        failure);
  }

  /** Those of Jackson and Parquet, and an early end, tell of a file's content instead. */
  private static boolean isOfStore(IOException failure) {
    String kind = failure.getClass().getName();
    return (kind.startsWith("java.") || kind.startsWith("dev.teckel."))
        && !(failure instanceof EOFException);
  }

  String message(Throwable failure) {
    return Objects.toString(failure.getMessage(), failure.toString())
        .replace(KernelFiles.ROOT, store.display(""));
  }
}
