package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.exchange.table.Arrival;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.exchange.table.WriteRequest;
import dev.teckel.internal.files.option.TableChange;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.internal.iceberg.table.IcebergTypes;
import dev.teckel.internal.iceberg.table.TableVersion;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Pieces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.StructLikeSet;

/**
 * What an output's rows come to in a table.
 *
 * @param rows how many of the output's are written
 */
record IcebergDelivery(
    IcebergLayout layout, List<AddedFiles.Staged> files, Optional<RowRemoval> removal, long rows) {
  /** Has the engine write the new rows, and the old ones that stay of the files that go. */
  static IcebergDelivery stage(
      ConnectorContext run,
      IcebergTable table,
      WriteRequest request,
      Optional<TableMetadata> start,
      OutputRows given,
      Function<IcebergLayout, Optional<TableStore>> home)
      throws IOException {
    TableChange change = request.change();
    List<String> existing =
        start.map(metadata -> IcebergTypes.names(metadata.schema())).orElse(given.schema().names());
    IcebergLayout layout =
        IcebergLayout.of(
            table, request, Arrival.kept(given, change, existing, table.origin()), start);
    Arrival arrival = Arrival.of(given, change, layout.arrange(), table.origin());
    AddedFiles staged = new AddedFiles(run, layout, home.apply(layout));
    long count = staged.write(arrival.written(), List.of());
    RowRemoval.Finder finder =
        new RowRemoval.Finder(run, TableVersion.latest(table, layout.metadata()), staged);
    Optional<RowRemoval> removal = Optional.empty();
    if (change.upserts()) {
      removal =
          Optional.of(
              finder.upserting(arrival.all(), change.keys(arrival.all().schema(), table.origin())));
    } else if (change.replaceWhere().isPresent()) {
      removal = Optional.of(finder.replacing(arrival.written(), change.replaceWhere().get()));
    }
    return new IcebergDelivery(layout, List.copyOf(staged.files()), removal, count);
  }

  /** The next snapshot of a draft, once the new files are in a folder. */
  SnapshotUpdate<?> update(MetadataDraft draft, String folder, Set<String> pieces)
      throws IOException {
    TableMetadata metadata = draft.current();
    List<DataFile> added = added(metadata.spec(), folder);
    List<DataFile> removed = removed(TableVersion.latest(layout.table(), metadata), pieces);
    boolean replacesAll = layout.request().replacesAll();
    if (removed.isEmpty() && !(replacesAll && metadata.currentSnapshot() != null)) {
      AppendFiles append = draft.table().newAppend();
      added.forEach(append::appendFile);
      return append;
    }
    OverwriteFiles overwrite = draft.table().newOverwrite();
    if (replacesAll) {
      overwrite.overwriteByRowFilter(Expressions.alwaysTrue());
    }
    removed.forEach(overwrite::deleteFile);
    added.forEach(overwrite::addFile);
    return overwrite;
  }

  /** The files of a snapshot that a commit removes, unless it removes all. */
  List<DataFile> removed(TableVersion version, Set<String> pieces) throws IOException {
    if (!layout.request().replacesAll()) {
      requireDeletesKept(version);
    }
    List<DataFile> removed = new ArrayList<>();
    removal.ifPresent(found -> found.removed().forEach(task -> removed.add(task.file())));
    boolean dynamic = layout.request().dynamic() && !files.isEmpty();
    if (!dynamic && pieces.isEmpty()) {
      return removed;
    }
    PartitionSpec spec = version.metadata().spec();
    StructLikeSet written = StructLikeSet.create(spec.partitionType());
    files.forEach(file -> written.add(file.partition()));
    for (FileScanTask task : version.files(Expressions.alwaysTrue())) {
      if (dynamic && task.file().specId() != spec.specId()) {
        throw new Unsupported(
            "some of its files are of an earlier partitioning, which a `dynamic` overwrite would leave",
            "say which rows go with `replaceWhere`");
      }
      String address = task.file().location();
      if ((dynamic && written.contains(task.file().partition()))
          || Pieces.keyOf(address.substring(address.lastIndexOf('/') + 1))
              .filter(pieces::contains)
              .isPresent()) {
        removed.add(task.file());
      }
    }
    return removed;
  }

  /**
   * Any commit may write older manifests anew. Iceberg 1.12 then loses the partition values of a
   * dropped column, by which delete files find their data files.
   */
  private static void requireDeletesKept(TableVersion version) {
    TableMetadata metadata = version.metadata();
    if (version.snapshot().stream()
        .flatMap(snapshot -> snapshot.deleteManifests(version.table().files()).stream())
        .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
        .flatMap(manifest -> metadata.spec(manifest.partitionSpecId()).fields().stream())
        .anyMatch(
            field ->
                !field.transform().isVoid()
                    && metadata.schema().findField(field.sourceId()) == null)) {
      throw new Unsupported(
          "it has delete files in the partitions of a column that was dropped",
          "read it, and write all of its rows back with `mode: overwrite`");
    }
  }

  /** The new files, as the manifest of a table lists them once they are in a folder. */
  private List<DataFile> added(PartitionSpec spec, String folder) {
    return files.stream()
        .map(
            file ->
                DataFiles.builder(spec)
                    .withPath(folder + "/" + file.name())
                    .withFormat(org.apache.iceberg.FileFormat.PARQUET)
                    .withFileSizeInBytes(file.size())
                    .withPartition(file.partition())
                    .withMetrics(file.metrics())
                    .build())
        .toList();
  }
}
