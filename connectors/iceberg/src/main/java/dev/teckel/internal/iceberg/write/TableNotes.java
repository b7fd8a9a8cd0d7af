package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.exchange.table.CheckpointFolder;
import dev.teckel.internal.files.publish.Digest;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** What Teckel keeps in a table's properties, which a commit changes together with its rows. */
final class TableNotes {
  private static final String STATE = "teckel.state.";

  /** The id of the checkpoint's index. The snapshot that it was made with has it too. */
  static final String CHECKPOINT = "teckel.checkpoint";

  private TableNotes() {}

  static String property(String entry) {
    return STATE + entry;
  }

  static Map<String, String> state(TableMetadata metadata) {
    Map<String, String> state = new TreeMap<>();
    metadata
        .properties()
        .forEach(
            (name, value) -> {
              if (name.startsWith(STATE)) {
                state.put(name.substring(STATE.length()), value);
              }
            });
    return state;
  }

  static Optional<Long> checkpoint(TableMetadata metadata) {
    return Optional.ofNullable(metadata.properties().get(CHECKPOINT))
        .filter(id -> id.matches("\\d{1,18}"))
        .map(Long::valueOf);
  }

  /**
   * Checkpoints are counted by themselves, since a table of version 1 does not count its commits.
   */
  static long nextCheckpoint(TableMetadata metadata) {
    return checkpoint(metadata).map(CheckpointFolder::versionOf).orElse(0L) + 1;
  }

  static String columns(TableMetadata metadata) {
    return new Digest().add(metadata.schema().asStruct().toString()).toString();
  }

  /** Whether the table has the rows and the columns that an index was committed with. */
  static boolean isCurrent(CheckpointFolder.Index index, TableMetadata metadata) {
    return index.columns().equals(columns(metadata))
        && Optional.ofNullable(metadata.currentSnapshot())
            .map(Snapshot::summary)
            .map(summary -> summary.get(CHECKPOINT))
            .equals(Optional.of(Long.toString(index.id())));
  }
}
