package dev.teckel.internal.delta;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.exchange.table.NumberedFiles;
import dev.teckel.internal.exchange.table.TableColumns;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import io.delta.kernel.statistics.DataFileStatistics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
    Constraints constraints = table.guarded(() -> new Constraints(layout));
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
    return table.guarded(() -> collect(data, layout, constraints, rows));
  }

  private long collect(Path data, TableLayout layout, Constraints constraints, OutputRows engine)
      throws IOException {
    StandIns standIns = RunConnectors.behind(run).standIns();
    List<Splits.Split> distant = new ArrayList<>();
    long count = 0;
    for (Path part : Disk.files(data).keySet()) {
      DataFileStatistics statistics = FileStatistics.of(RowReader.footer(part), layout.schema());
      if (statistics.getNumRecords() > 0) {
        StagedFile file = StagedFile.of(data, part, files.size(), layout, statistics);
        constraints.check(file.partition());
        boolean here = standIns.behind(part).isEmpty();
        if (!here) {
          distant.add(new Splits.Split(part, "the staged rows", List.of()));
        }
        if (constraints.needsRows(statistics, here)) {
          constraints.check(
              standIns.whole(
                  part, table.origin(), "only it can check the constraints of the table's columns"),
              run::checkCancelled);
        }
        files.add(file);
        count += statistics.getNumRecords();
      }
    }
    if (!distant.isEmpty()) {
      TableSource staged =
          NumberedFiles.source(
              TableColumns.without(layout.schema(), layout.keys()),
              request -> new Splits.OfFiles("parquet", Map.of(), distant));
      constraints.checkLengths(() -> engine.read(staged));
    }
    return count;
  }
}
