package dev.teckel.internal.iceberg.read;

import dev.teckel.internal.exchange.table.Moments;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.model.diagnostic.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** The options that say which snapshot an input reads. */
final class SnapshotChoice {
  private final Optional<Long> id;
  private final Optional<Instant> moment;
  private final Optional<String> branch;
  private final Optional<String> tag;

  SnapshotChoice(OptionValues options) {
    id =
        options.parsed(
            Long::parseLong,
            "give the id of a snapshot; a name goes in `branch` or `tag`",
            "versionAsOf");
    moment = Moments.asOf(options);
    branch = options.text("branch");
    tag = options.text("tag");
    List<String> given = options.given(List.of("versionAsOf", "timestampAsOf", "branch", "tag"));
    if (given.size() > 1) {
      throw options.invalid(
          "sets both `" + given.get(0) + "` and `" + given.get(1) + "`", "keep one of them");
    }
  }

  /** A branch has the table's columns, and any other snapshot those of its own time. */
  TableVersion of(IcebergTable table, TableMetadata metadata) {
    if (branch.isPresent()) {
      return new TableVersion(
          table, metadata, named(table, metadata, "branch", branch.get()), metadata.schema());
    }
    if (id.isEmpty() && moment.isEmpty() && tag.isEmpty()) {
      return TableVersion.latest(table, metadata);
    }
    Snapshot snapshot =
        tag.flatMap(name -> named(table, metadata, "tag", name))
            .or(
                () ->
                    id.or(() -> moment.flatMap(time -> at(metadata, time))).map(metadata::snapshot))
            .orElseThrow(
                () ->
                    table.failure(
                        ErrorCode.INPUT_UNREADABLE,
                        "it has no snapshot "
                            + id.map(String::valueOf)
                                .orElseGet(() -> "as of " + moment.orElseThrow()),
                        metadata.snapshotLog().stream()
                            .findFirst()
                            .map(
                                first ->
                                    "its history starts with "
                                        + first.snapshotId()
                                        + ", at "
                                        + Instant.ofEpochMilli(first.timestampMillis()))
                            .orElse("nothing has been written to it")));
    Schema schema =
        snapshot.schemaId() == null
            ? metadata.schema()
            : metadata.schemasById().get(snapshot.schemaId());
    return new TableVersion(
        table,
        metadata,
        Optional.of(snapshot),
        Objects.requireNonNull(schema, "a snapshot has an unknown schema"));
  }

  private static Optional<Long> at(TableMetadata metadata, Instant time) {
    return metadata.snapshotLog().stream()
        .filter(entry -> !Instant.ofEpochMilli(entry.timestampMillis()).isAfter(time))
        .map(HistoryEntry::snapshotId)
        .reduce((earlier, later) -> later);
  }

  private static Optional<Snapshot> named(
      IcebergTable table, TableMetadata metadata, String kind, String name) {
    if (kind.equals("branch") && name.equals(SnapshotRef.MAIN_BRANCH)) {
      return Optional.ofNullable(metadata.currentSnapshot());
    }
    List<String> names =
        metadata.refs().keySet().stream()
            .filter(each -> metadata.ref(each).isTag() == kind.equals("tag"))
            .sorted()
            .toList();
    if (!names.contains(name)) {
      throw table.failure(
          ErrorCode.INPUT_UNREADABLE,
          "it has no " + kind + " `" + name + "`",
          names.isEmpty()
              ? "leave `" + kind + "` out"
              : "use one of `" + String.join("`, `", names) + "`");
    }
    return Optional.of(metadata.snapshot(metadata.ref(name).snapshotId()));
  }
}
