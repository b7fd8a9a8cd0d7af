package dev.teckel.internal.iceberg.read;

import dev.teckel.internal.exchange.table.ReadRequest;
import dev.teckel.internal.exchange.table.WordedTable;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.iceberg.table.Filters;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.internal.iceberg.table.IcebergTypes;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;

/** One snapshot of a table, chosen when the input is described. */
public final class IcebergInput implements TableSource {
  private final ConnectorContext run;
  private final IcebergTable table;
  private final WordedTable.Work<Optional<TableMetadata>> loader;
  private final Consumer<String> noteRead;
  private final SnapshotChoice choice;
  private final ReadRequest reading;
  private final Map<String, ReadRequest.Chosen> columns = new LinkedHashMap<>();
  private Optional<TableVersion> version = Optional.empty();

  /**
   * @param noteRead is told the id of the table
   */
  public IcebergInput(
      ConnectorContext run,
      IcebergTable table,
      WordedTable.Work<Optional<TableMetadata>> loader,
      OptionValues options,
      Consumer<String> noteRead) {
    this.run = run;
    this.table = table;
    this.loader = loader;
    this.noteRead = noteRead;
    choice = new SnapshotChoice(options);
    reading = ReadRequest.of(options, table.origin());
    options.refuseUnread();
  }

  @Override
  public Description describe() {
    version = table.guarded(() -> loader.run().map(metadata -> choice.of(table, metadata)));
    if (version.isEmpty()) {
      return new Description(missing(), OptionalLong.empty(), Optional.of(""));
    }
    noteRead.accept(String.valueOf(version.get().metadata().uuid()));
    Schema schema = version.get().schema();
    table
        .guarded(
            () ->
                reading.choose(
                    table,
                    IcebergTypes.names(schema),
                    i -> IcebergTypes.ours(schema.columns().get(i)).type()))
        .forEach(column -> columns.put(column.field().name(), column));
    return new Description(
        new StructType(columns.values().stream().map(ReadRequest.Chosen::field).toList()),
        OptionalLong.empty(),
        Optional.of(version.get().id()));
  }

  private StructType missing() {
    if (!reading.emptyIfMissing()) {
      throw TeckelException.failed(table.problem(ErrorCode.INPUT_UNREADABLE, "it does not exist"));
    }
    run.report(
        InputProblems.warning(
            table.origin(), "has no rows, as " + table.title() + " does not exist"));
    return reading.declared().orElseThrow();
  }

  private Optional<Types.NestedField> source(String column) {
    return Objects.requireNonNull(columns.get(column))
        .position()
        .map(version.orElseThrow().schema().columns()::get);
  }

  private String name(FileScanTask task) {
    return table.files().display(task.file().location());
  }

  /**
   * A file's rows also depend on those that are deleted, and on the columns that its ids stand for.
   */
  @Override
  public Optional<List<Part>> parts() {
    if (version.isEmpty()) {
      return Optional.of(List.of());
    }
    TableMetadata metadata = version.get().metadata();
    String ids =
        metadata.uuid()
            + " "
            + SchemaParser.toJson(version.get().schema())
            + metadata.property(TableProperties.DEFAULT_NAME_MAPPING, "");
    // A file that was added twice has its rows twice, and is one part.
    Map<String, Digest> files = new LinkedHashMap<>();
    for (FileScanTask task :
        table.guarded(() -> version.orElseThrow().files(Expressions.alwaysTrue()))) {
      files
          .computeIfAbsent(name(task), name -> new Digest().add(ids))
          .add(TableVersion.identity(task));
    }
    return Optional.of(
        files.entrySet().stream()
            .map(file -> new Part(file.getKey(), file.getValue().toString()))
            .toList());
  }

  @Override
  public Splits scan(ScanRequest request) {
    if (version.isEmpty()) {
      return new Splits.OfFiles("parquet", Map.of(), List.of());
    }
    List<StructType.Field> stored = new ArrayList<>();
    for (String column : request.columns()) {
      // Files may still hold a dropped column, so one that the table lacks gets a name that none
      // has.
      stored.add(
          new StructType.Field(
              source(column)
                  .map(Types.NestedField::name)
                  .orElseGet(() -> "absent-" + UUID.randomUUID()),
              Objects.requireNonNull(columns.get(column)).field().type()));
    }
    List<Types.NestedField> wanted =
        request.columns().stream().flatMap(column -> source(column).stream()).toList();
    return table.guarded(
        () ->
            reading.files(
                new StructType(stored),
                new DataScan(run, version.orElseThrow(), wanted).fetch(needed(request))));
  }

  /** The files that the manifests do not rule out. */
  private List<FileScanTask> needed(ScanRequest request) throws IOException {
    Schema now = version.orElseThrow().metadata().schema();
    Expression filter =
        Filters.atLeast(
            request.predicate(),
            column ->
                source(column)
                    .map(field -> now.asStruct().field(field.fieldId()))
                    .filter(version.orElseThrow()::hasBounds));
    List<FileScanTask> needed = new ArrayList<>();
    long missing = request.limit().orElse(Long.MAX_VALUE);
    for (FileScanTask task : version.orElseThrow().files(filter)) {
      if (missing > 0 && request.wants(name(task))) {
        needed.add(task);
        missing -= task.deletes().isEmpty() ? task.file().recordCount() : 0;
      }
    }
    return needed;
  }
}
