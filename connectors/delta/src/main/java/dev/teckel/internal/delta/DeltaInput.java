package dev.teckel.internal.delta;

import dev.teckel.internal.common.Names;
import dev.teckel.internal.connector.TableInput;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.ReadOptions;
import dev.teckel.internal.parser.expr.TypeParser;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.types.StructField;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One version of a table, chosen when the input is opened. */
final class DeltaInput implements TableInput {

  private final ConnectorContext run;
  private final DeltaTable table;
  private final Optional<SnapshotImpl> snapshot;
  private final StructType schema;
  private final Optional<String> nanoseconds;

  private final boolean nullIfColumnMissing;

  /** The table's column for each of the schema's, where it has one. */
  private final List<Optional<StructField>> sources = new ArrayList<>();

  DeltaInput(ConnectorContext run, DeltaTable table, OptionValues options) {
    this.run = run;
    this.table = table;
    Optional<Long> version =
        options.parsed(Long::parseUnsignedLong, "give a whole number from 0 on", "versionAsOf");
    Optional<Instant> moment =
        options.parsed(
            PartitionValues::instant,
            "give a time such as `2024-03-01T10:30:00Z`",
            "timestampAsOf");
    Optional<StructType> declared =
        options.text("schema").map(text -> TypeParser.schema(text, table.origin()));
    boolean emptyIfMissing =
        options.choice("ifMissing", "error", "empty").equals(Optional.of("empty"));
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
    snapshot = table.guarded(() -> table.latest().map(latest -> asOf(latest, version, moment)));
    run.inputVersion(
        table.origin(),
        snapshot.map(read -> read.getMetadata().getId() + " " + read.getVersion()).orElse(""));
    schema =
        table.guarded(
            () ->
                snapshot.isPresent()
                    ? columns(snapshot.get(), declared)
                    : missing(declared.filter(columns -> emptyIfMissing)));
  }

  private SnapshotImpl asOf(SnapshotImpl latest, Optional<Long> version, Optional<Instant> moment) {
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

  private StructType missing(Optional<StructType> declared) throws IOException {
    boolean nothing = StagedFile.stranger(table.store()).isEmpty();
    if (declared.isEmpty() || !nothing) {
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
    return declared.get();
  }

  private StructType columns(SnapshotImpl version, Optional<StructType> declared) {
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
  public StructType schema() {
    return schema;
  }

  @Override
  public Fetched fetch(List<Integer> columns, Path folder) {
    if (snapshot.isEmpty()) {
      return new Fetched("parquet", Map.of(), List.of());
    }
    List<TableScan.Column> wanted =
        columns.stream()
            .map(i -> new TableScan.Column(sources.get(i), schema.fields().get(i).type()))
            .toList();
    Fetched files =
        table.guarded(() -> new TableScan(run, table, snapshot.get(), wanted, folder).fetch());
    Map<String, String> options = new HashMap<>(files.options());
    nanoseconds.ifPresent(choice -> options.put("nanoseconds", choice));
    return new Fetched(files.format(), options, files.files());
  }
}
