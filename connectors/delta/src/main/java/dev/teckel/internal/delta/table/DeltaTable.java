package dev.teckel.internal.delta.table;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.exchange.table.WordedTable;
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
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table as one input or output sees it, with the wording of what goes wrong there. */
public final class DeltaTable extends WordedTable {
  private static final int MOST_LISTINGS = 5;

  private final TableStore store;
  private final KernelFiles files;
  private final Engine engine;

  private DeltaTable(ConnectorContext run, TableStore store, Access access) {
    super(access);
    this.store = store;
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

  public static DeltaTable forInput(ConnectorContext run, TableStore store, Origin origin) {
    return new DeltaTable(run, store, Access.ofInput(origin));
  }

  public static DeltaTable forOutput(ConnectorContext run, TableStore store, Origin origin) {
    return new DeltaTable(run, store, Access.ofOutput(origin));
  }

  public static DeltaTable forVacuum(ConnectorContext run, TableStore store, Origin origin) {
    return new DeltaTable(run, store, new Access(origin, "cannot vacuum", ErrorCode.PATH));
  }

  public TableStore store() {
    return store;
  }

  public KernelFiles files() {
    return files;
  }

  public Engine engine() {
    return engine;
  }

  /** The newest version, if there is a table. */
  public Optional<SnapshotImpl> latest() {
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
  public static long number(Optional<SnapshotImpl> version) {
    return version.map(SnapshotImpl::getVersion).orElse(-1L);
  }

  /** What the log says of each data file of a scan. */
  public List<Row> dataFiles(Scan scan, boolean withStatistics) throws IOException {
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

  @Override
  protected String title() {
    return "the Delta table `" + store.display("") + "`";
  }

  @Override
  protected Optional<TeckelException> known(Throwable cause) {
    if (cause instanceof UnsupportedTableFeatureException unknown) {
      return Optional.of(worded(Features.refusal(unknown.getUnsupportedFeatures())));
    }
    if (cause instanceof UnknownConfigurationException) {
      return Optional.of(
          TeckelException.failed(
              problem(ErrorCode.UNSUPPORTED, "one of its properties would be lost with its columns")
                  .withNote(message(cause))
                  .withHelp("leave `overwriteSchema` out, or " + Unsupported.BY_SPARK)));
    }
    return cause instanceof UnsupportedProtocolVersionException
        ? Optional.of(
            failure(
                ErrorCode.UNSUPPORTED,
                "it needs a newer version of Delta's protocol",
                Unsupported.BY_SPARK))
        : Optional.empty();
  }

  @Override
  protected TeckelException unknown(Exception failure) {
    if (message(failure).contains("catalogManaged")) {
      return worded(Features.refusal(Set.of("catalogManaged")));
    }
    return TeckelException.failed(
        problem(ErrorCode.DATA, "Delta Kernel finds fault with it").withNote(message(failure)),
        failure);
  }

  @Override
  public String message(Throwable failure) {
    return super.message(failure).replace(KernelFiles.ROOT, store.display(""));
  }
}
