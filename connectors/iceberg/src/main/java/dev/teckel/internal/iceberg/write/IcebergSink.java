package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.BucketStore;
import dev.teckel.internal.exchange.table.CheckpointFolder;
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
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
  private static final int MOST_TRIES = 200;

  private final ConnectorContext run;
  private final IcebergTable table;
  private final CatalogueEntry catalogue;
  private final OutputSource output;
  private final WriteRequest request;
  private final Predicate<String> isRead;

  /** The table before any input was opened. */
  private Optional<TableMetadata> start = Optional.empty();

  private @Nullable IcebergDelivery staged;
  private @Nullable CheckpointFolder checkpoints;

  /** A new table is started only once, since a catalogue may give each start another folder. */
  private @Nullable BaseTransaction creation;

  /** The folder that has been given the new files, while they may be taken back. */
  private Optional<String> stored = Optional.empty();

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
        Optional.of(start.map(TableNotes::state).orElse(Map.of())));
  }

  @Override
  public Increments increments() {
    return Increments.PIECES;
  }

  private CheckpointFolder checkpointsOf(TableMetadata metadata) {
    return new CheckpointFolder(run, table.files().store(metadata.location()), this::changed);
  }

  @Override
  public Optional<Checkpoint.Stored> checkpoint() {
    return start.flatMap(metadata -> table.guarded(() -> checkpoint(metadata)));
  }

  private Optional<Checkpoint.Stored> checkpoint(TableMetadata metadata) throws IOException {
    TableStore store = table.files().store(metadata.location());
    BooleanSupplier overtaken = () -> !version(latest()).equals(version(start));
    return CheckpointFolder.index(store, TableNotes.checkpoint(metadata))
        .map(
            index ->
                checkpointsOf(metadata)
                    .stored(index, () -> TableNotes.isCurrent(index, metadata), overtaken));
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
        .map(IcebergSink::dataFolder)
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
            String folder = dataFolder(metadata);
            Map<String, Path> named = new LinkedHashMap<>();
            TableStore store = table.files().store(folder);
            delivery().files().forEach(file -> named.put(file.name(), file.path()));
            stored = Optional.of(folder);
            store.add(suited(named, store), true);
          }
          return draft;
        });
  }

  /** A namespace may lie outside its warehouse, and a table outside the bucket of its data. */
  private Map<String, Path> suited(Map<String, Path> staged, TableStore store) throws IOException {
    Map<String, Path> files = new LinkedHashMap<>(staged);
    if (!(store instanceof BucketStore)) {
      StandIns standIns = RunConnectors.behind(run).standIns();
      for (Map.Entry<String, Path> file : files.entrySet()) {
        file.setValue(
            standIns.whole(file.getValue(), table.origin(), "the table lies in no bucket"));
      }
    }
    return files;
  }

  private static String dataFolder(TableMetadata metadata) {
    return metadata
        .property(
            TableProperties.WRITE_DATA_LOCATION, metadata.location().replaceFirst("/*$", "/data"))
        .replaceFirst("/+$", "");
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
    if (stored.filter(folder -> !folder.equals(dataFolder(next))).isPresent()) {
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
      long next = TableNotes.nextCheckpoint(draft.get().current());
      if (send(table.guarded(() -> filled(draft.get(), commit)))) {
        keep();
        Optional.ofNullable(checkpoints).ifPresent(folder -> folder.tidy(next));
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
    Map<String, String> properties = new HashMap<>();
    commit.state().forEach((name, value) -> properties.put(TableNotes.property(name), value));
    Optional<String> checkpoint = offerCheckpoint(draft.current(), commit).map(String::valueOf);
    SnapshotUpdate<?> update =
        delivery().update(draft, stored.orElseThrow(), commit.removedPieces());
    checkpoint.ifPresent(id -> properties.put(TableNotes.CHECKPOINT, id));
    checkpoint.ifPresent(id -> update.set(TableNotes.CHECKPOINT, id));
    update.commit();
    draft.setProperties(properties, Set.of());
    return draft;
  }

  /**
   * The id that counts after the commit, if that changes. One without an index ends a checkpoint.
   */
  private Optional<Long> offerCheckpoint(TableMetadata metadata, CommitRequest commit)
      throws IOException {
    Optional<Long> before = TableNotes.checkpoint(metadata);
    if (commit.checkpoint().isEmpty() && (before.isEmpty() || !request.replacesAll())) {
      return Optional.empty();
    }
    if (checkpoints != null) {
      checkpoints.withdraw();
    }
    checkpoints = checkpointsOf(metadata);
    long next = TableNotes.nextCheckpoint(metadata);
    if (commit.checkpoint().isEmpty()) {
      return Optional.of(CheckpointFolder.newId(next));
    }
    Checkpoint given = commit.checkpoint().get();
    Checkpoint own =
        new Checkpoint(
            suited(given.added(), table.files().store(metadata.location())), given.kept());
    return Optional.of(checkpoints.offer(next, before, own, TableNotes.columns(metadata)));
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
    Set<String> properties = names.stream().map(TableNotes::property).collect(Collectors.toSet());
    table.guarded(
        () -> {
          for (int tries = 1;
              latest()
                  .filter(now -> !Collections.disjoint(now.properties().keySet(), properties))
                  .isPresent();
              tries++) {
            TableOperations operations = catalogue.load(true).orElseThrow();
            MetadataDraft draft = new MetadataDraft(operations, operations.current());
            draft.setProperties(Map.of(), properties);
            try {
              draft.send();
              break;
            } catch (CommitFailedException overtaken) {
              if (tries == MOST_TRIES) {
                throw overtaken;
              }
            }
          }
          return names;
        });
  }

  @Override
  public void abort() {
    Optional<String> folder = stored;
    stored = Optional.empty();
    try {
      if (folder.isPresent()) {
        table.files().removeWritten();
        if (checkpoints != null) {
          checkpoints.withdraw();
        }
        table
            .files()
            .store(folder.get())
            .remove(delivery().files().stream().map(AddedFiles.Staged::name).toList());
      }
    } catch (IOException | RuntimeException failure) {
      run.report(
          OutputProblems.warning(
              table.origin(),
              "leaves files in `"
                  + table.files().display(folder.orElseThrow())
                  + "` that are no part of the table"));
    }
  }
}
