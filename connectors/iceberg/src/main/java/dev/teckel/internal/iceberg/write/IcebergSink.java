package dev.teckel.internal.iceberg.write;

import static dev.teckel.internal.iceberg.write.PendingFiles.dataFolder;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.iceberg.catalogue.CatalogueEntry;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.jspecify.annotations.Nullable;

/**
 * One commit to a table. Where another writer commits first, the mode and the table's layout are
 * checked again, and the same files are offered once more.
 */
public final class IcebergSink implements Sink {
  /** Each failed try means that another writer got through. */
  static final int MOST_TRIES = 200;

  private final ConnectorContext run;
  private final IcebergTable table;
  private final CatalogueEntry catalogue;
  private final OutputSource output;
  private final WriteRequest request;
  private final Predicate<String> isRead;
  private final IcebergCheckpoints checkpoints;

  /** The table before any input was opened. */
  private Optional<TableMetadata> start = Optional.empty();

  private @Nullable IcebergDelivery staged;

  /** A new table is started only once, since a catalogue may give each start another folder. */
  private @Nullable BaseTransaction creation;

  /** The files that the table has been given, while they may be taken back. */
  private Optional<PendingFiles> stored = Optional.empty();

  /**
   * @param isRead tells by its id whether an input of the run reads a table
   */
  public IcebergSink(
      ConnectorContext run,
      IcebergTable table,
      CatalogueEntry catalogue,
      OutputSource output,
      WriteRequest request,
      Predicate<String> isRead) {
    this.run = run;
    this.table = table;
    this.catalogue = catalogue;
    this.output = output;
    this.request = request;
    this.isRead = isRead;
    checkpoints = new IcebergCheckpoints(run, table, this::changed);
  }

  private Optional<TableMetadata> latest() {
    return table.guarded(() -> catalogue.load(false).map(TableOperations::current));
  }

  private String version(Optional<TableMetadata> metadata) {
    return metadata.map(found -> TableVersion.latest(table, found).id()).orElse("");
  }

  private TeckelException changed() {
    return SinkErrors.changedSinceRead(output, catalogue.display());
  }

  @Override
  public Status describe() {
    start = latest();
    if (start.isEmpty()) {
      catalogue.requireWarehouse();
    } else if (start.get().properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw table.failure(ErrorCode.UNSUPPORTED, "it is encrypted", Unsupported.BY_SPARK);
    }
    table.guarded(this::home).ifPresent(store -> store.expectWrites(output));
    return new Status(
        start.isPresent(),
        version(start),
        Optional.of(start.map(IcebergState::of).orElse(Map.of())));
  }

  @Override
  public Increments increments() {
    return Increments.PIECES;
  }

  @Override
  public Optional<Checkpoint.Stored> checkpoint() {
    BooleanSupplier overtaken = () -> !version(latest()).equals(version(start));
    return start.flatMap(metadata -> table.guarded(() -> checkpoints.of(metadata, overtaken)));
  }

  @Override
  public OptionalLong stage(OutputRows rows) {
    staged =
        table.guarded(() -> IcebergDelivery.stage(run, table, request, start, rows, this::home));
    return OptionalLong.of(staged.rows());
  }

  /** Where a cluster stages the files, if the table or its warehouse tells. */
  private Optional<TableStore> home() {
    return start
        .map(PendingFiles::dataFolder)
        .or(catalogue::warehouse)
        .filter(folder -> RunConnectors.behind(run).standIns().areUsed())
        .map(table.files()::store);
  }

  /** A REST catalogue tells the folder of a new table only once that is started. */
  private Optional<TableStore> home(IcebergLayout layout) {
    RunConnectors own = RunConnectors.behind(run);
    if (home().isPresent() || !own.standIns().areUsed() || own.context().isDryRun()) {
      return home();
    }
    creation = table.guarded(() -> catalogue.create(layout.schema(), layout.spec()));
    return Optional.of(table.files().store(dataFolder(creation.currentMetadata())));
  }

  private IcebergDelivery delivery() {
    return Objects.requireNonNull(staged);
  }

  @Override
  public void prepare(CommitRequest commit) {
    table.guarded(
        () -> {
          // What is known to fail should do so before any output of the run is committed.
          Optional<MetadataDraft> draft = draft(commit);
          if (draft.isPresent()) {
            TableMetadata metadata = draft.get().current();
            delivery().removed(TableVersion.latest(table, metadata), commit.removedPieces());
            stored = Optional.of(new PendingFiles(table, dataFolder(metadata), delivery().files()));
            stored.get().store(run);
          }
          return draft;
        });
  }

  /** The table as it is now with its new layout, unless the output is to be skipped. */
  private Optional<MetadataDraft> draft(CommitRequest commit) throws IOException {
    Optional<TableOperations> found = catalogue.load(true);
    Optional<TableMetadata> now = found.map(TableOperations::current);
    if (!SinkErrors.admits(output, catalogue.display(), now.isPresent())) {
      return Optional.empty();
    }
    boolean overtaken = !version(now).equals(version(start));
    if (commit.conflictsWith(version(now))
        || (overtaken
            && start
                .filter(first -> now.isEmpty() || isRead.test(String.valueOf(first.uuid())))
                .isPresent())) {
      throw changed();
    }
    IcebergLayout layout = delivery().layout();
    if (now.isEmpty()) {
      try {
        if (creation == null) {
          creation = catalogue.create(layout.schema(), layout.spec());
        }
        return Optional.of(
            new MetadataDraft(
                creation.underlyingOps(), layout.requireSame(creation.currentMetadata())));
      } catch (AlreadyExistsException meanwhile) {
        if (latest().isEmpty()) {
          throw meanwhile;
        }
        return draft(commit);
      }
    }
    TableMetadata next = layout.onto(now.get());
    if (stored.filter(files -> !files.folder().equals(dataFolder(next))).isPresent()) {
      throw table.failure(
          ErrorCode.PATH,
          "another writer has given it another folder during this run",
          "run again");
    }
    if (overtaken
        && delivery().removal().isPresent()
        && !delivery().removal().get().holdsFor(TableVersion.latest(table, next))) {
      throw changed();
    }
    return Optional.of(new MetadataDraft(found.orElseThrow(), next));
  }

  @Override
  public Result commit(CommitRequest commit) throws CommitUnknownException {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      Optional<MetadataDraft> draft =
          stored.isEmpty() ? Optional.empty() : table.guarded(() -> draft(commit));
      if (draft.isEmpty()) {
        return Result.SKIPPED;
      }
      if (send(table.guarded(() -> filled(draft.get(), commit)))) {
        keep();
        checkpoints.tidy();
        return Result.COMMITTED;
      }
      table.guarded(
          () -> {
            table.files().removeWritten();
            return draft;
          });
    }
    throw table.failure(
        ErrorCode.PATH,
        "other writers committed first, " + MOST_TRIES + " times over",
        "run again when they are fewer");
  }

  /** Writes the manifests of the new snapshot, and the files of its checkpoint. */
  private MetadataDraft filled(MetadataDraft draft, CommitRequest commit) throws IOException {
    Map<String, String> checkpoint =
        checkpoints.offer(draft.current(), commit.checkpoint(), request.replacesAll());
    SnapshotUpdate<?> update =
        delivery().update(draft, stored.orElseThrow().folder(), commit.removedPieces());
    checkpoint.forEach(update::set);
    update.commit();
    checkpoint.forEach(draft::setProperty);
    IcebergState.put(draft, commit.state());
    return draft;
  }

  /** Says whether the commit was made, or another writer came first. */
  private boolean send(MetadataDraft draft) throws CommitUnknownException {
    long snapshot = draft.current().currentSnapshot().snapshotId();
    try {
      draft.send();
      return true;
    } catch (RuntimeException failure) {
      boolean overtaken =
          failure instanceof CommitFailedException || failure instanceof AlreadyExistsException;
      boolean inDoubt = catalogue.leavesDoubt(failure);
      try {
        // Even a conflict may be the answer to a commit that was sent twice.
        if (latest().filter(now -> now.snapshot(snapshot) != null).isPresent()) {
          return true;
        }
      } catch (TeckelException unreachable) {
        inDoubt |= overtaken;
      }
      if (inDoubt) {
        keep();
        throw WordedTable.inDoubt(table.worded(failure));
      }
      if (overtaken) {
        return false;
      }
      throw table.worded(failure);
    }
  }

  /** Takes nothing back from now on. */
  private void keep() {
    stored = Optional.empty();
    table.files().keepWritten();
  }

  @Override
  public void removeState(Set<String> names) {
    table.guarded(
        () -> {
          IcebergState.remove(catalogue, names);
          return names;
        });
  }

  @Override
  public void abort() {
    Optional<PendingFiles> files = stored;
    stored = Optional.empty();
    try {
      if (files.isPresent()) {
        table.files().removeWritten();
        checkpoints.withdraw();
        files.get().remove();
      }
    } catch (IOException | RuntimeException failure) {
      run.report(
          OutputProblems.warning(
              table.origin(),
              "leaves files in `"
                  + table.files().display(files.orElseThrow().folder())
                  + "` that are no part of the table"));
    }
  }
}
