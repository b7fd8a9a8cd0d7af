package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.FileFooter;
import dev.teckel.internal.exchange.table.NumberedFiles;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.iceberg.read.DataScan;
import dev.teckel.internal.iceberg.table.Filters;
import dev.teckel.internal.iceberg.table.IcebergTypes;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.RowFilter;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * The files that an upsert or a {@code replaceWhere} removes, as they were found in one snapshot.
 * The engine finds those that hold any of the rows, and writes the other rows of each to a new
 * file.
 *
 * @param reach true of at least the rows that go
 * @param seen the addresses of the files that may have held any
 */
record RowRemoval(Expression reach, Set<String> seen, List<FileScanTask> removed) {
  /** Whether another snapshot has the same rows to remove. */
  boolean holdsFor(TableVersion other) throws IOException {
    List<FileScanTask> now = other.files(reach);
    return now.stream().allMatch(task -> seen.contains(task.file().location()))
        && now.stream()
            .map(TableVersion::identity)
            .collect(Collectors.toSet())
            .containsAll(removed.stream().map(TableVersion::identity).toList());
  }

  /** Finds the files, and stages the rows that stay. */
  record Finder(ConnectorContext run, TableVersion version, AddedFiles staged) {
    /** Removes the rows that meet a condition, which is known to suit the new rows. */
    RowRemoval replacing(OutputRows rows, String condition) throws IOException {
      Optional<Condition> exact = rows.filter(TableChange.REPLACE_WHERE, condition).exact();
      Function<String, Optional<Types.NestedField>> columns =
          name -> Optional.ofNullable(version.schema().asStruct().field(name));
      Expression certain =
          exact.map(test -> Filters.atMost(test, columns)).orElse(Expressions.alwaysFalse());
      Map<PartitionSpec, Evaluator> whole = new HashMap<>();
      Function<TableSource, RowFilter> filter =
          source -> rows.read(source).filter(TableChange.REPLACE_WHERE, condition);
      return find(
          Filters.atLeast(exact.orElse(Condition.ALWAYS), columns),
          task ->
              whole
                  .computeIfAbsent(
                      task.spec(),
                      spec ->
                          new Evaluator(
                              spec.partitionType(),
                              Projections.strict(spec)
                                  .project(
                                      Expressions.and(
                                          certain,
                                          Expressions.not(
                                              Filters.wrapped(spec, version.schema()))))))
                  .eval(task.file().partition()),
          source -> filter.apply(source).matching(),
          source -> filter.apply(source).others());
    }

    /** Removes the rows that have the keys of some new ones. */
    RowRemoval upserting(OutputRows rows, List<String> keys) throws IOException {
      return find(
          range(rows, keys),
          task -> false,
          source -> rows.lookUp(source, keys, true),
          source -> rows.lookUp(source, keys, false));
    }

    /**
     * An expression that holds for all the keys. Their times may be in another unit than Iceberg's.
     */
    private Expression range(OutputRows rows, List<String> keys) throws IOException {
      List<Types.NestedField> columns =
          keys.stream()
              .map(version.schema().asStruct()::field)
              .filter(key -> key.type().typeId() != Type.TypeID.TIME)
              .toList();
      Expression range = Expressions.alwaysTrue();
      if (version.snapshot().isEmpty() || columns.isEmpty()) {
        return range;
      }
      Path file = staged.newFolder().resolve("keys.parquet");
      rows.select(
              columns.stream()
                  .map(
                      key ->
                          new OutputRows.Column(
                              key.name(), key.name(), IcebergTypes.ours(key).type()))
                  .toList())
          .write("parquet", file, Map.of());
      Metrics metrics =
          FileMetrics.of(new FileFooter(file), version.schema(), name -> MetricsModes.Full.get());
      for (Types.NestedField key : columns) {
        if (metrics.lowerBounds().containsKey(key.fieldId())) {
          Object least =
              Conversions.fromByteBuffer(key.type(), metrics.lowerBounds().get(key.fieldId()));
          Object greatest =
              Conversions.fromByteBuffer(key.type(), metrics.upperBounds().get(key.fieldId()));
          range =
              Expressions.and(
                  range,
                  Filters.mayWrap(least)
                      ? Expressions.alwaysTrue()
                      : Expressions.greaterThanOrEqual(key.name(), least),
                  Expressions.lessThanOrEqual(key.name(), greatest));
        }
      }
      return metrics.recordCount() == 0 ? Expressions.alwaysFalse() : range;
    }

    /**
     * @param goesWhole tells the files that need not be read, since none of their rows stays
     */
    private RowRemoval find(
        Expression reach,
        Predicate<FileScanTask> goesWhole,
        Function<TableSource, OutputRows> going,
        Function<TableSource, OutputRows> staying)
        throws IOException {
      List<FileScanTask> candidates = version.files(reach);
      List<FileScanTask> unsure = candidates.stream().filter(goesWhole.negate()).toList();
      List<FileScanTask> touched =
          unsure.isEmpty() ? unsure : NumberedFiles.named(unsure, going.apply(rowsOf(unsure)));
      if (!touched.isEmpty()) {
        if (version.metadata().formatVersion() >= 3) {
          throw new Unsupported(
              "it tracks its rows, whose ids would change in a rewritten file",
              Unsupported.BY_SPARK);
        }
        staged.write(staying.apply(rowsOf(touched)), List.of(NumberedFiles.FILE));
      }
      return new RowRemoval(
          reach,
          candidates.stream().map(task -> task.file().location()).collect(Collectors.toSet()),
          Stream.concat(candidates.stream().filter(goesWhole), touched.stream()).toList());
    }

    private TableSource rowsOf(List<FileScanTask> some) {
      return NumberedFiles.rows(
          IcebergTypes.ours(version.schema()),
          columns ->
              version
                  .table()
                  .guarded(
                      () ->
                          new DataScan(
                                  run,
                                  version,
                                  columns.stream()
                                      .map(
                                          column ->
                                              version.schema().asStruct().field(column.name()))
                                      .toList())
                              .fetch(some)));
    }
  }
}
