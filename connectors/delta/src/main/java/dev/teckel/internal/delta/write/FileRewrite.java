package dev.teckel.internal.delta.write;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.teckel.internal.delta.read.TableScan;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.Features;
import dev.teckel.internal.delta.table.LoggedStatistics;
import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.internal.exchange.RowReader;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.NumberedFiles;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.statistics.DataFileStatistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Takes some rows out of a table. The engine finds the files that hold any, and writes the other
 * rows of each to a new file.
 */
final class FileRewrite {
  private final ConnectorContext run;
  private final DeltaTable table;
  private final Optional<SnapshotImpl> version;
  private final TableLayout layout;
  private final StagedData staged;
  private final List<LoggedFile> files;

  /**
   * @param layout the version's, perhaps with more columns
   */
  FileRewrite(
      ConnectorContext run,
      DeltaTable table,
      Optional<SnapshotImpl> version,
      TableLayout layout,
      StagedData staged) {
    this.run = run;
    this.table = table;
    this.version = version;
    this.layout = layout;
    this.staged = staged;
    files =
        version.map(found -> table.guarded(() -> LoggedFile.in(table, found))).orElse(List.of());
  }

  /** Removes the rows that meet a condition, which is known to suit the new rows. */
  Removal replacing(OutputRows rows, String condition) throws IOException {
    Function<TableSource, RowFilter> filter =
        source -> rows.read(source).filter(TableChange.REPLACE_WHERE, condition);
    RowFilter parsed = rows.filter(TableChange.REPLACE_WHERE, condition);
    Condition reach = parsed.exact().orElse(Condition.ALWAYS);
    if (layout.keys().containsAll(parsed.columns())) {
      return removal(inPartitions(parsed.columns(), filter), reach);
    }
    return rewrite(
        reach, source -> filter.apply(source).matching(), source -> filter.apply(source).others());
  }

  /** Removes the rows that have the keys of some new ones. */
  Removal upserting(OutputRows rows, List<String> keys) throws IOException {
    return rewrite(
        range(rows, keys),
        source -> rows.lookUp(source, keys, true),
        source -> rows.lookUp(source, keys, false));
  }

  /** A condition that holds for all the keys, by which the log rules files out. */
  private Condition range(OutputRows rows, List<String> keys) throws IOException {
    if (version.isEmpty()) {
      return Condition.ALWAYS;
    }
    TableLayout columns = layout.only(keys);
    Path file = table.store().newFolder(run).resolve("keys.parquet");
    rows.select(columns.schema().fields().stream().map(FileRewrite::unchanged).toList())
        .write("parquet", file, Map.of());
    DataFileStatistics statistics = FileStatistics.of(RowReader.footer(file), columns.schema());
    if (statistics.getNumRecords() == 0) {
      return new Condition.Any(List.of());
    }
    LoggedStatistics logged = LoggedStatistics.of(statistics.serializeAsJson(columns.stored()));
    List<Condition> tests = new ArrayList<>();
    for (StructType.Field key : columns.schema().fields()) {
      ColumnBounds bounds = logged.bounds(key.name(), key.type());
      bounds
          .least()
          .ifPresent(
              least ->
                  tests.add(
                      new Condition.Comparison(key.name(), Condition.Operator.AT_LEAST, least)));
      bounds
          .greatest()
          .ifPresent(
              most ->
                  tests.add(
                      new Condition.Comparison(key.name(), Condition.Operator.AT_MOST, most)));
    }
    return new Condition.All(tests);
  }

  private static OutputRows.Column unchanged(StructType.Field field) {
    return new OutputRows.Column(field.name(), field.name(), field.type());
  }

  private Removal rewrite(
      Condition reach,
      Function<TableSource, OutputRows> going,
      Function<TableSource, OutputRows> staying)
      throws IOException {
    List<LoggedFile> candidates =
        table.guarded(() -> files.stream().filter(file -> file.mayHold(reach, layout)).toList());
    List<LoggedFile> touched =
        candidates.isEmpty()
            ? candidates
            : NumberedFiles.named(candidates, going.apply(rowsOf(candidates)));
    if (!touched.isEmpty()) {
      if (Features.tracksRows(version.orElseThrow())) {
        throw table.failure(
            ErrorCode.UNSUPPORTED,
            "it tracks its rows, whose ids would change in a rewritten file",
            Unsupported.BY_SPARK);
      }
      staged.write(staying.apply(rowsOf(touched)), layout, List.of(NumberedFiles.FILE));
    }
    return removal(touched, reach);
  }

  private Removal removal(List<LoggedFile> removed, Condition reach) {
    return new Removal(
        files.stream().map(LoggedFile::id).collect(Collectors.toSet()),
        removed.stream().map(LoggedFile::id).collect(Collectors.toSet()),
        reach);
  }

  private TableSource rowsOf(List<LoggedFile> some) {
    SnapshotImpl read = version.orElseThrow();
    return NumberedFiles.rows(
        layout.schema(),
        columns -> {
          Map<String, TableScan.Column> wanted = new LinkedHashMap<>();
          for (StructType.Field column : columns) {
            wanted.put(
                column.name(),
                new TableScan.Column(
                    Optional.of(column.name())
                        .filter(read.getSchema().fieldNames()::contains)
                        .map(read.getSchema()::get),
                    column.type()));
          }
          return table.guarded(
              () ->
                  new TableScan(run, table, read, wanted, run.folder())
                      .fetch(some.stream().map(LoggedFile::entry).toList()));
        });
  }

  /** The files of the partitions that match. The engine is given each partition as one row. */
  private List<LoggedFile> inPartitions(List<String> keys, Function<TableSource, RowFilter> filter)
      throws IOException {
    if (files.isEmpty()) {
      return files;
    }
    List<StructType.Field> columns = layout.only(keys).schema().fields();
    Map<List<Optional<Object>>, List<LoggedFile>> partitions =
        table.guarded(
            () ->
                files.stream()
                    .collect(
                        Collectors.groupingBy(
                            file -> file.partition(columns),
                            LinkedHashMap::new,
                            Collectors.toList())));
    List<String> lines = new ArrayList<>();
    for (List<Optional<Object>> values : partitions.keySet()) {
      ObjectNode row = JsonNodeFactory.instance.objectNode().put(NumberedFiles.FILE, lines.size());
      for (int i = 0; i < keys.size(); i++) {
        row.put(keys.get(i), values.get(i).map(PartitionValues::text).orElse(null));
      }
      lines.add(row.toString());
    }
    Splits.Split split =
        new Splits.Split(
            Files.write(run.folder().resolve("partitions.json"), lines),
            table.store().display(DeltaLog.FOLDER),
            List.of());
    TableSource source =
        NumberedFiles.source(
            NumberedFiles.withNumber(columns),
            request -> new Splits.OfFiles("json", Map.of("encoding", "UTF-8"), List.of(split)));
    return NumberedFiles.named(List.copyOf(partitions.values()), filter.apply(source).matching())
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
