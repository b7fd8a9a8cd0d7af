package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.read.TableScan;
import dev.teckel.internal.delta.table.DataFileNames;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.DeltaTypes;
import dev.teckel.internal.delta.table.KernelFiles;
import dev.teckel.internal.delta.table.LoggedStatistics;
import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.internal.files.read.dataset.PlainBounds;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.SingleAction;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A data file of one version, as the log describes it.
 *
 * @param entry Kernel's row for it
 */
record LoggedFile(Row entry) {
  /** Those of a version, oldest first, with their statistics. */
  static List<LoggedFile> in(DeltaTable table, SnapshotImpl version) throws IOException {
    return table.dataFiles(version.getScanBuilder().build(), true).stream()
        .sorted(TableScan.OLDEST_FIRST)
        .map(LoggedFile::new)
        .toList();
  }

  private AddFile added() {
    return new AddFile(entry.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
  }

  /** What stands for the same rows in every version. */
  String id() {
    return added().getPath()
        + " "
        + added().getDeletionVector().map(DeletionVectorDescriptor::getUniqueId).orElse("");
  }

  /** Where it lies, and its deletion vector. */
  List<String> paths() {
    return paths(added().getPath(), added().getDeletionVector());
  }

  /** The same for a path as the log spells it. One in the table's folder is relative to that. */
  static List<String> paths(String logged, Optional<DeletionVectorDescriptor> vector) {
    return Stream.concat(
            Stream.of(URI.create(logged).getPath()),
            vector
                .filter(DeletionVectorDescriptor::isOnDisk)
                .map(
                    stored ->
                        stored
                            .getAbsolutePath(KernelFiles.ROOT)
                            .replace(KernelFiles.ROOT + "/", ""))
                .stream())
        .toList();
  }

  Optional<String> piece() {
    return DataFileNames.piece(added().getPath());
  }

  Row removal() {
    return SingleAction.createRemoveFileSingleAction(
        added().toRemoveFileRow(true, Optional.empty()));
  }

  /** The value of each of some partition columns, or nothing for NULL. */
  List<Optional<Object>> partition(List<StructType.Field> keys) {
    Map<String, String> values = InternalScanFileUtils.getPartitionValues(entry);
    return keys.stream().map(key -> PartitionValues.inLog(values, key.name(), key)).toList();
  }

  /** False only if none of its rows can meet a condition on the columns of a layout. */
  boolean mayHold(Condition condition, TableLayout layout) {
    LoggedStatistics logged = LoggedStatistics.of(entry);
    Map<String, ColumnBounds> known = new HashMap<>();
    return condition.mayHold(
        column ->
            known.computeIfAbsent(
                column,
                name -> {
                  StructType.Field field = DeltaTypes.ours(layout.stored().get(name));
                  return layout.keys().contains(name)
                      ? PlainBounds.of(
                          partition(List.of(field)).get(0).map(PartitionValues::text), field.type())
                      : logged.bounds(name, field.type());
                }));
  }
}
