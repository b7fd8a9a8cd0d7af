package dev.teckel.internal.delta.read;

import dev.teckel.internal.delta.table.DataFileNames;
import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.DeltaTypes;
import dev.teckel.internal.delta.table.Features;
import dev.teckel.internal.delta.table.KernelFiles;
import dev.teckel.internal.exchange.table.Moments;
import dev.teckel.internal.exchange.table.ReadRequest;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.types.StructField;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One version of a table, chosen when the input is described. */
public final class DeltaInput implements TableSource {

  private final ConnectorContext run;
  private final DeltaTable table;
  private final Optional<Long> version;
  private final Optional<Instant> moment;
  private final ReadRequest reading;

  /** The table's column for each of the schema's, where it has one. */
  private final List<Optional<StructField>> sources = new ArrayList<>();

  private Optional<SnapshotImpl> snapshot = Optional.empty();
  private StructType schema = new StructType(List.of());

  public DeltaInput(ConnectorContext run, DeltaTable table, OptionValues options) {
    this.run = run;
    this.table = table;
    version =
        options.parsed(Long::parseUnsignedLong, "give a whole number from 0 on", "versionAsOf");
    moment = Moments.asOf(options);
    reading = ReadRequest.of(options, table.origin());
    if (version.isPresent() && moment.isPresent()) {
      throw options.invalid("sets both `versionAsOf` and `timestampAsOf`", "keep one of them");
    }
    options.refuseUnread();
  }

  @Override
  public Description describe() {
    snapshot = table.guarded(() -> table.latest().map(this::asOf));
    schema = table.guarded(() -> snapshot.isPresent() ? columns(snapshot.get()) : missing());
    return new Description(
        schema,
        OptionalLong.empty(),
        Optional.of(
            snapshot.map(read -> read.getMetadata().getId() + " " + read.getVersion()).orElse("")));
  }

  private SnapshotImpl asOf(SnapshotImpl latest) {
    SnapshotBuilder builder = TableManager.loadSnapshot(KernelFiles.ROOT);
    if (version.isPresent() && Long.compareUnsigned(version.get(), latest.getVersion()) > 0) {
      throw table.failure(
          ErrorCode.INPUT_UNREADABLE,
          "it has no version " + Long.toUnsignedString(version.get()),
          "its latest version is " + latest.getVersion());
    }
    if (version.isEmpty() && moment.isEmpty()) {
      return latest;
    }
    try {
      return (SnapshotImpl)
          (version.isPresent()
                  ? builder.atVersion(version.get())
                  : builder.atTimestamp(moment.orElseThrow().toEpochMilli(), latest))
              .build(table.engine());
    } catch (KernelException gone) {
      throw TeckelException.failed(
          table
              .problem(
                  ErrorCode.INPUT_UNREADABLE,
                  "its log gives no version "
                      + (version.isPresent() ? version.get() : "as of " + moment.orElseThrow()))
              .withNote(table.message(gone)),
          gone);
    }
  }

  private StructType missing() throws IOException {
    boolean nothing = DataFileNames.stranger(table.store()).isEmpty();
    if (!reading.emptyIfMissing() || !nothing) {
      throw nothing
          ? TeckelException.failed(table.problem(ErrorCode.INPUT_UNREADABLE, "it does not exist"))
          : table.failure(
              ErrorCode.INPUT_UNREADABLE,
              "the folder has no `_delta_log` with a commit in it",
              "give the folder that holds `_delta_log`, or read plain files as `parquet`");
    }
    run.report(
        InputProblems.warning(
            table.origin(),
            "has no rows, as there is nothing at `" + table.store().display("") + "`"));
    return reading.declared().orElseThrow();
  }

  private StructType columns(SnapshotImpl version) {
    Features.requireReadable(version);
    List<StructField> all = version.getSchema().fields();
    List<ReadRequest.Chosen> chosen =
        reading.choose(
            table, version.getSchema().fieldNames(), i -> DeltaTypes.ours(all.get(i)).type());
    chosen.forEach(column -> sources.add(column.position().map(all::get)));
    return new StructType(chosen.stream().map(ReadRequest.Chosen::field).toList());
  }

  @Override
  public Optional<List<Part>> parts() {
    return Optional.of(
        snapshot
            .map(
                read ->
                    table.guarded(
                        () -> new TableScan(run, table, read, Map.of(), run.folder()).parts(read)))
            .orElse(List.of()));
  }

  @Override
  public Splits scan(ScanRequest request) {
    if (snapshot.isEmpty()) {
      return new Splits.OfFiles("parquet", Map.of(), List.of());
    }
    Map<String, TableScan.Column> wanted = new LinkedHashMap<>();
    for (String name : request.columns()) {
      int position = schema.names().indexOf(name);
      wanted.put(
          name, new TableScan.Column(sources.get(position), schema.fields().get(position).type()));
    }
    return table.guarded(
        () -> {
          TableScan scan = new TableScan(run, table, snapshot.orElseThrow(), wanted, run.folder());
          return reading.files(scan.schema(), scan.splits(request));
        });
  }
}
