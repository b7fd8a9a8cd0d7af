package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.exchange.table.CheckpointFolder;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.ConnectorContext;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.internal.actions.SingleAction;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The {@link Checkpoint} of a table, which is not one of those that shorten Delta's log. The log's
 * {@code txn} action says which index of the folder counts.
 */
final class CheckpointFiles {
  private static final String APPLICATION = "teckel-checkpoint";

  private final DeltaTable table;
  private final CheckpointFolder folder;

  /**
   * @param conflict the failure for a file that another run's commit has removed
   */
  CheckpointFiles(ConnectorContext run, DeltaTable table, Supplier<TeckelException> conflict) {
    this.table = table;
    folder = new CheckpointFolder(run, table.store(), conflict);
  }

  CheckpointFolder folder() {
    return folder;
  }

  private static String columns(io.delta.kernel.types.StructType schema) {
    return new Digest().add(schema.toJson()).toString();
  }

  private static Optional<Long> id(DeltaTable table, SnapshotImpl version) {
    return version.getLatestTransactionVersion(table.engine(), APPLICATION);
  }

  Optional<Checkpoint.Stored> of(SnapshotImpl version) throws IOException {
    return CheckpointFolder.index(table.store(), id(table, version))
        .map(
            index ->
                folder.stored(
                    index,
                    () -> isCurrent(index, version),
                    () -> DeltaTable.number(table.latest()) != version.getVersion()));
  }

  private boolean isCurrent(CheckpointFolder.Index index, SnapshotImpl version) {
    return index.columns().equals(columns(version.getSchema()))
        && LongStream.rangeClosed(CheckpointFolder.versionOf(index.id()) + 1, version.getVersion())
            .allMatch(later -> table.guarded(() -> LoggedCommit.keepsRows(table.store(), later)));
  }

  /** Writes the files for the commit that follows a version, and gives its action. */
  Row offer(Optional<SnapshotImpl> now, Checkpoint checkpoint, TableLayout layout)
      throws IOException {
    return action(
        folder.offer(
            DeltaTable.number(now) + 1,
            now.flatMap(version -> id(table, version)),
            checkpoint,
            columns(layout.stored())));
  }

  /** The action that ends a version's checkpoint, if it has one. Its id has no index. */
  Optional<Row> end(SnapshotImpl now) {
    return id(table, now).map(unused -> action(CheckpointFolder.newId(now.getVersion() + 1)));
  }

  private static Row action(long id) {
    return SingleAction.createTxnSingleAction(
        new SetTransaction(APPLICATION, id, Optional.of(System.currentTimeMillis())).toRow());
  }

  /** Tells the files that a version has no use for. A later commit may have removed its index. */
  static Predicate<String> spent(DeltaTable table, SnapshotImpl version) throws IOException {
    Optional<CheckpointFolder.Index> index =
        CheckpointFolder.index(table.store(), id(table, version));
    return index.isEmpty() && DeltaTable.number(table.latest()) != version.getVersion()
        ? name -> false
        : CheckpointFolder.spent(index, version.getVersion());
  }
}
