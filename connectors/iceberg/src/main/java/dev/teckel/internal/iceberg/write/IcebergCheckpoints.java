package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.exchange.table.CheckpointFolder;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** The {@link Checkpoint} of a table. A property says which index of its folder counts. */
final class IcebergCheckpoints {
  /** The id of that index. The snapshot that it was made with has it too. */
  private static final String PROPERTY = "teckel.checkpoint";

  private final ConnectorContext run;
  private final IcebergTable table;
  private final Supplier<TeckelException> conflict;

  /** That of the last try at a commit, if it changed the checkpoint. */
  private Optional<CheckpointFolder> offered = Optional.empty();

  private long next;

  /**
   * @param conflict the failure for a file that another run's commit has removed
   */
  IcebergCheckpoints(ConnectorContext run, IcebergTable table, Supplier<TeckelException> conflict) {
    this.run = run;
    this.table = table;
    this.conflict = conflict;
  }

  private static Optional<Long> id(TableMetadata metadata) {
    return Optional.ofNullable(metadata.properties().get(PROPERTY))
        .filter(id -> id.matches("\\d{1,18}"))
        .map(Long::valueOf);
  }

  private static String columns(TableMetadata metadata) {
    return new Digest().add(metadata.schema().asStruct().toString()).toString();
  }

  /**
   * @param overtaken whether another commit has been made since
   */
  Optional<Checkpoint.Stored> of(TableMetadata metadata, BooleanSupplier overtaken)
      throws IOException {
    TableStore store = table.files().store(metadata.location());
    CheckpointFolder folder = new CheckpointFolder(run, store, conflict);
    return CheckpointFolder.index(store, id(metadata))
        .map(index -> folder.stored(index, () -> isCurrent(index, metadata), overtaken));
  }

  /** Whether the table has the rows and the columns that an index was committed with. */
  private static boolean isCurrent(CheckpointFolder.Index index, TableMetadata metadata) {
    return index.columns().equals(columns(metadata))
        && Optional.ofNullable(metadata.currentSnapshot())
            .map(Snapshot::summary)
            .map(summary -> summary.get(PROPERTY))
            .equals(Optional.of(Long.toString(index.id())));
  }

  /**
   * Writes the files for a try at a commit, and gives the properties that the table and the
   * snapshot are to have. An id without an index ends a checkpoint.
   */
  Map<String, String> offer(TableMetadata metadata, Optional<Checkpoint> given, boolean replacesAll)
      throws IOException {
    Optional<Long> before = id(metadata);
    if (given.isEmpty() && (before.isEmpty() || !replacesAll)) {
      return Map.of();
    }
    withdraw();
    TableStore store = table.files().store(metadata.location());
    CheckpointFolder folder = new CheckpointFolder(run, store, conflict);
    offered = Optional.of(folder);
    // They are counted by themselves, since a table of version 1 does not count its commits.
    next = before.map(CheckpointFolder::versionOf).orElse(0L) + 1;
    if (given.isEmpty()) {
      return Map.of(PROPERTY, Long.toString(CheckpointFolder.newId(next)));
    }
    Checkpoint own =
        new Checkpoint(
            PendingFiles.suited(run, table, given.get().added(), store), given.get().kept());
    return Map.of(PROPERTY, Long.toString(folder.offer(next, before, own, columns(metadata))));
  }

  /** As {@link CheckpointFolder#tidy}. */
  void tidy() {
    offered.ifPresent(folder -> folder.tidy(next));
  }

  /** As {@link CheckpointFolder#withdraw}. */
  void withdraw() throws IOException {
    if (offered.isPresent()) {
      offered.get().withdraw();
    }
  }
}
