package dev.teckel.internal.delta;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.SchemaText;
import dev.teckel.internal.files.read.option.ReadOptions;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One version of a table, chosen when the input is described. */
final class DeltaInput implements TableSource {

  private final ConnectorContext run;
  private final DeltaTable table;
  private final Optional<Long> version;
  private final Optional<Instant> moment;
  private final Optional<StructType> declared;
  private final boolean emptyIfMissing;
  private final Optional<String> nanoseconds;

  private final boolean nullIfColumnMissing;

  /** The table's column for each of the schema's, where it has one. */
  private final List<Optional<StructField>> sources = new ArrayList<>();

  private Optional<SnapshotImpl> snapshot = Optional.empty();
  private StructType schema = new StructType(List.of());

  DeltaInput(ConnectorContext run, DeltaTable table, OptionValues options) {
    this.run = run;
    this.table = table;
    version =
        options.parsed(Long::parseUnsignedLong, "give a whole number from 0 on", "versionAsOf");
    moment =
        options.parsed(
            PartitionValues::instant,
            "give a time such as `2024-03-01T10:30:00Z`",
            "timestampAsOf");
    declared = options.text("schema").map(text -> TypeParser.schema(text, table.origin()));
    emptyIfMissing = options.choice("ifMissing", "error", "empty").equals(Optional.of("empty"));
    nullIfColumnMissing = ReadOptions.nullIfColumnMissing(options);
    if (version.isPresent() && moment.isPresent()) {
      throw options.invalid("sets both `versionAsOf` and `timestampAsOf`", "keep one of them");
    }
    if (emptyIfMissing && declared.isEmpty()) {
      throw options.invalid(
          "has `ifMissing: empty` but no `schema`",
          "declare the columns, as in `schema: \"id long, name string\"`");
    }
    nanoseconds = options.choice("nanoseconds", "warn", "drop", "error");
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
    boolean nothing = StagedFile.stranger(table.store()).isEmpty();
    if (!emptyIfMissing || !nothing) {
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
    return declared.orElseThrow();
  }

  private StructType columns(SnapshotImpl version) {
    Features.requireReadable(version);
    List<StructField> all = version.getSchema().fields();
    if (declared.isEmpty()) {
      all.forEach(column -> sources.add(Optional.of(column)));
      return new StructType(all.stream().map(DeltaTypes::ours).toList());
    }
    List<String> names = version.getSchema().fieldNames();
    for (StructType.Field column : declared.get().fields()) {
      List<Integer> found = Names.matches(column.name(), names);
      if (found.isEmpty() && nullIfColumnMissing) {
        sources.add(Optional.empty());
        continue;
      }
      String declares = "`schema` declares `" + column.name();
      if (found.isEmpty()) {
        throw TeckelException.invalid(
            table
                .problem(ErrorCode.UNKNOWN_COLUMN, declares + "`, which it does not have")
                .withHelp(InputProblems.absentColumnHelp(Names.nearest(column.name(), names))));
      }
      if (sources.contains(Optional.of(all.get(found.get(0))))) {
        throw TeckelException.invalid(
            table.problem(ErrorCode.UNKNOWN_COLUMN, declares + "` twice"));
      }
      DataType own = DeltaTypes.ours(all.get(found.get(0))).type();
      if (!DeltaTypes.takes(column.type(), own)) {
        throw table.failure(
            ErrorCode.DATA,
            "its column `"
                + column.name()
                + "` is "
                + own
                + ", but the schema declares "
                + column.type(),
            "declare it as it is stored, and convert it with `castColumns`");
      }
      sources.add(Optional.of(all.get(found.get(0))));
    }
    return declared.get();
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
          // A column that was added later is NULL in older files.
          Map<String, String> options =
              new HashMap<>(
                  Map.of("schema", SchemaText.of(scan.schema()), "missingColumns", "null"));
          nanoseconds.ifPresent(choice -> options.put("nanoseconds", choice));
          return new Splits.OfFiles("parquet", options, scan.splits(request));
        });
  }
}
