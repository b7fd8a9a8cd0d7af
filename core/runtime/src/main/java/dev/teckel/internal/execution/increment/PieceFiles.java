package dev.teckel.internal.execution.increment;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.PartFiles;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.Pieces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** OutputWrites a folder in which each file has the rows of one piece, whose key is in its name. */
final class PieceFiles {
  private static final String COLUMN = "teckel_piece";

  /** The key of the part that keeps the columns of a result without rows. */
  private static final String NO_ROWS = "0";

  private final Set<String> filled = ConcurrentHashMap.newKeySet();

  /** The keys of the pieces that have been written. */
  Set<String> filled() {
    return filled;
  }

  /**
   * Has the engine write the key as one more level of partitions, and then takes that level away.
   *
   * @param rows ordered by the key first
   */
  OptionalLong write(
      Relation rows, OutputSource output, BiFunction<Relation, OutputSource, OptionalLong> engine) {
    String name = COLUMN;
    while (!Names.matches(name, rows.columns().names()).isEmpty()) {
      name += "_";
    }
    String level = name;
    List<Column> columns = new ArrayList<>(rows.columns().all());
    columns.add(Column.of(level, rows.order().get(0).symbol()));
    String partitions =
        new OptionValues(output)
            .text("partitionBy")
            .filter(own -> !own.isBlank())
            .map(own -> own + "," + level)
            .orElse(level);
    OptionalLong count =
        engine.apply(
            rows.showing(columns).orderedBy(rows.order().subList(1, rows.order().size())),
            OutputWrites.partitionedBy(output, partitions));
    try {
      for (Path file : Disk.files(Path.of(output.path())).keySet()) {
        lift(file, level + "=");
      }
    } catch (IOException failure) {
      throw WriteFailure.of(output.origin(), output.path(), WriteFailure.reason(failure), failure);
    }
    return count;
  }

  private void lift(Path file, String level) throws IOException {
    Path folder = Disk.parent(file);
    String key = String.valueOf(folder.getFileName()).substring(level.length());
    if (key.equals(PercentEncoding.NULL_PARTITION)) {
      key = NO_ROWS;
    } else {
      filled.add(key);
    }
    String part = String.valueOf(file.getFileName());
    String name = PartFiles.name(PartFiles.number(file), part.substring(part.indexOf('.')));
    Files.move(file, folder.resolveSibling(name.replace("part-", Pieces.prefix(key))));
    if (Disk.files(folder).isEmpty()) {
      Files.delete(folder);
    }
  }
}
