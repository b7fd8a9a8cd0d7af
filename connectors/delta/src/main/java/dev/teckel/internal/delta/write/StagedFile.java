package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.table.DataFileNames;
import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.model.type.StructType;
import io.delta.kernel.statistics.DataFileStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A data file that the engine has written for a table.
 *
 * @param name the one that it gets there, which no other file ever has
 * @param partition the value of each partition column, or nothing for NULL
 */
record StagedFile(
    Path path,
    String name,
    long size,
    List<Optional<Object>> partition,
    DataFileStatistics statistics) {
  /** The file at a position among those that the engine wrote into a folder. */
  static StagedFile of(
      Path folder, Path file, int position, TableLayout layout, DataFileStatistics statistics)
      throws IOException {
    List<StructType.Field> keys = layout.keyColumns();
    List<Optional<Object>> partition = new ArrayList<>();
    StringBuilder name = new StringBuilder();
    for (StructType.Field key : keys) {
      Optional<Object> value =
          PartitionValues.inFolder(
              folder.relativize(file).getName(partition.size()).toString(), key);
      partition.add(value);
      name.append(PercentEncoding.encode(key.name()))
          .append('=')
          .append(
              value
                  .map(PartitionValues::text)
                  .map(PercentEncoding::partitionValue)
                  .orElse(PercentEncoding.NULL_PARTITION))
          .append('/');
    }
    name.append(DataFileNames.fresh(file, position));
    return new StagedFile(file, name.toString(), Files.size(file), partition, statistics);
  }
}
