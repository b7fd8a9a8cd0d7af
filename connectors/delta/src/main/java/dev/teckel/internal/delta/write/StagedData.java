package dev.teckel.internal.delta.write;

import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.exchange.table.Constraint;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.statistics.DataFileStatistics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The data files that the engine writes for one commit. */
final class StagedData {
  private final ConnectorContext run;
  private final DeltaTable table;
  private final String compression;
  private final List<StagedFile> files = new ArrayList<>();

  StagedData(ConnectorContext run, DeltaTable table, String compression) {
    this.run = run;
    this.table = table;
    this.compression = compression;
  }

  List<StagedFile> files() {
    return files;
  }

  /**
   * Writes rows that have the columns of a layout, and counts them.
   *
   * @param apart further columns, which are not kept but give each of their values its own files
   */
  long write(OutputRows rows, TableLayout layout, List<String> apart) throws IOException {
    Path data = table.store().newFolder(run).resolve("data");
    rows.write(
        "parquet",
        data,
        Map.of(
            "compression",
            compression,
            "partitionBy",
            Stream.concat(layout.keys().stream(), apart.stream())
                .map(key -> "`" + key + "`")
                .collect(Collectors.joining(","))));
    return table.guarded(() -> collect(data, layout, rows));
  }

  private long collect(Path data, TableLayout layout, OutputRows engine) throws IOException {
    long count = 0;
    List<Path> parts = new ArrayList<>();
    Set<String> withNulls = new HashSet<>();
    for (Path part : Disk.files(data).keySet()) {
      DataFileStatistics statistics = FileStatistics.of(RowReader.footer(part), layout.schema());
      if (statistics.getNumRecords() > 0) {
        StagedFile file = StagedFile.of(data, part, files.size(), layout, statistics);
        for (String name : layout.stored().fieldNames()) {
          int key = layout.keys().indexOf(name);
          if (key >= 0
              ? file.partition().get(key).isEmpty()
              : !Long.valueOf(0).equals(statistics.getNullCount().get(new Column(name)))) {
            withNulls.add(name);
          }
        }
        files.add(file);
        parts.add(part);
        count += statistics.getNumRecords();
      }
    }
    Constraint.check(
        layout.stored().fields().stream()
            .flatMap(
                column -> Constraints.of(column, withNulls.contains(column.getName())).stream())
            .toList(),
        engine,
        layout.schema(),
        parts,
        part ->
            IntStream.range(0, layout.keys().size())
                .mapToObj(key -> data.relativize(part).getName(key).toString())
                .toList());
    return count;
  }
}
