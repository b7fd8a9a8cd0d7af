package dev.teckel.internal.execution.increment;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.execution.ScannedFiles;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.PartFiles;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.Pieces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Writes a folder in which each file has the rows of one piece, whose key is in its name. */
final class PieceFiles {
  private static final String COLUMN = "teckel_piece";

  /** The key of the part that keeps the columns of a result without rows. */
  private static final String NO_ROWS = "0";

  private final RunConnectors run;
  private final Set<String> filled = ConcurrentHashMap.newKeySet();

  PieceFiles(RunConnectors run) {
    this.run = run;
  }

  /** The keys of the pieces that have been written. */
  Set<String> filled() {
    return filled;
  }

  /**
   * Has each piece written as one more level of partitions, and then takes that level away.
   *
   * @param rows ordered by the key first
   */
  OptionalLong write(
      Relation rows, OutputSource output, BiFunction<Relation, OutputSource, OptionalLong> engine) {
    String level = COLUMN;
    while (!Names.matches(level, rows.columns().names()).isEmpty()) {
      level += "_";
    }
    Relation unkeyed = rows.orderedBy(rows.order().subList(1, rows.order().size()));
    try {
      OptionalLong count =
          unkeyed.order().isEmpty()
              ? writeTogether(
                  unkeyed, Column.of(level, rows.order().get(0).symbol()), output, engine)
              : writeApart(unkeyed, level, output, engine);
      for (Path file : Disk.files(Path.of(output.path())).keySet()) {
        lift(file, level + "=");
      }
      return count;
    } catch (IOException failure) {
      throw WriteFailure.of(output.origin(), output.path(), WriteFailure.reason(failure), failure);
    }
  }

  private static OptionalLong writeTogether(
      Relation rows,
      Column key,
      OutputSource output,
      BiFunction<Relation, OutputSource, OptionalLong> engine) {
    List<String> partitions = new ArrayList<>(WriteOptions.of(output).partitionBy());
    partitions.add(key.name());
    return engine.apply(
        rows.showing(Columns.put(rows.columns().all(), key)),
        OutputWrites.partitionedBy(output, String.join(",", partitions)));
  }

  /**
   * No engine keeps the order of the rows that it partitions, so each piece has its own statement.
   */
  private OptionalLong writeApart(
      Relation rows,
      String level,
      OutputSource output,
      BiFunction<Relation, OutputSource, OptionalLong> engine)
      throws IOException {
    List<Plan.Scan> keyed =
        PlainPlans.scans(rows.plan()).stream()
            .filter(scan -> scan.table() instanceof ScannedFiles)
            .toList();
    IdentityHashMap<Plan, Plan> none = new IdentityHashMap<>();
    keyed.forEach(
        scan ->
            none.put(scan, of(scan, ScannedFiles.of(scan.table()).only((group, file) -> false))));
    Map<String, Relation> pieces = new LinkedHashMap<>();
    for (Plan.Scan scan : keyed) {
      ScannedFiles.of(scan.table())
          .byLastColumn()
          .forEach(
              (key, files) -> {
                IdentityHashMap<Plan, Plan> own = new IdentityHashMap<>(none);
                own.put(scan, of(scan, files));
                pieces.put(key, rows.on(PlainPlans.replace(rows.query(), own).plan()));
              });
    }
    Path folder = Files.createDirectories(Path.of(output.path()));
    Map<String, Long> counts = new ConcurrentHashMap<>();
    run.forEach(
        List.copyOf(pieces.entrySet()),
        piece -> {
          OutputSource own = OutputWrites.at(output, folder.resolve(level + "=" + piece.getKey()));
          counts.put(piece.getKey(), engine.apply(piece.getValue(), own).orElseThrow());
        });
    for (Map.Entry<String, Long> piece : counts.entrySet()) {
      if (piece.getValue() == 0) {
        Disk.deleteTree(folder.resolve(level + "=" + piece.getKey()));
      }
    }
    long count = counts.values().stream().mapToLong(Long::longValue).sum();
    return count > 0
        ? OptionalLong.of(count)
        : engine.apply(
            OutputWrites.noRows(rows),
            OutputWrites.at(output, folder.resolve(level + "=" + PercentEncoding.NULL_PARTITION)));
  }

  private static Plan of(Plan.Scan scan, Dataset files) {
    return new Plan.Scan(new ScannedFiles(files), scan.columns(), scan.ordinal());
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
