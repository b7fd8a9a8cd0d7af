package dev.teckel.internal.delta.read;

import dev.teckel.internal.delta.table.DeltaTable;
import dev.teckel.internal.delta.table.DeltaTypes;
import dev.teckel.internal.delta.table.Features;
import dev.teckel.internal.delta.table.KernelFiles;
import dev.teckel.internal.delta.table.LoggedStatistics;
import dev.teckel.internal.delta.table.PartitionValues;
import dev.teckel.internal.exchange.table.FileFooter;
import dev.teckel.internal.exchange.table.TableRows;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.read.dataset.PlainBounds;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ScanRequest;
import dev.teckel.spi.Splits;
import dev.teckel.spi.TableSource;
import io.delta.kernel.Scan;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.StructField;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Gives the engine the data files of one version. It reads one where it lies if matching columns by
 * name is all that it takes. Otherwise it gets a copy with another footer, or one without the
 * deleted rows.
 */
public final class TableScan {
  /** A column of the table, or none for NULLs, and the type to read it as. */
  public record Column(Optional<StructField> source, DataType type) {}

  public static final Comparator<Row> OLDEST_FIRST =
      Comparator.comparing(
          InternalScanFileUtils::getAddFileStatus,
          Comparator.comparingLong(FileStatus::getModificationTime)
              .thenComparing(FileStatus::getPath));

  private final ConnectorContext run;
  private final DeltaTable table;
  private final Map<String, Column> columns;
  private final Path folder;
  private final String mapping;
  private final List<StructField> keys = new ArrayList<>();

  /** The columns to take from the files; at least one, since it counts the rows. */
  private final List<StructField> stored = new ArrayList<>();

  private final Scan scan;

  public TableScan(
      ConnectorContext run,
      DeltaTable table,
      SnapshotImpl version,
      Map<String, Column> columns,
      Path folder) {
    this.run = run;
    this.table = table;
    this.columns = columns;
    this.folder = folder;
    mapping = Features.columnMapping(version);
    List<String> partitions = version.getPartitionColumnNames();
    for (Column column : columns.values()) {
      column
          .source()
          .ifPresent(source -> (isAmong(partitions, source) ? keys : stored).add(source));
    }
    if (stored.isEmpty()) {
      version.getSchema().fields().stream()
          .filter(field -> !isAmong(partitions, field))
          .limit(1)
          .forEach(stored::add);
    }
    scan =
        version
            .getScanBuilder()
            .withReadSchema(new io.delta.kernel.types.StructType(stored))
            .build();
  }

  private static boolean isAmong(List<String> names, StructField column) {
    return names.stream().anyMatch(column.getName()::equalsIgnoreCase);
  }

  private String physicalName(StructField column) {
    return mapping.equals("none") ? column.getName() : ColumnMapping.getPhysicalName(column);
  }

  private List<Row> entries(boolean withStatistics) throws IOException {
    List<Row> entries = table.dataFiles(scan, withStatistics);
    entries.sort(OLDEST_FIRST);
    return entries;
  }

  private String display(Row entry) {
    return table
        .store()
        .display(table.files().name(InternalScanFileUtils.getAddFileStatus(entry).getPath()));
  }

  /** A file's rows also depend on those that are deleted, and on how columns are mapped to it. */
  List<TableSource.Part> parts(SnapshotImpl version) throws IOException {
    String mapped = mapping.equals("none") ? "" : version.getMetadata().getSchemaString();
    List<TableSource.Part> parts = new ArrayList<>();
    for (Row entry : entries(false)) {
      FileStatus status = InternalScanFileUtils.getAddFileStatus(entry);
      Digest rows =
          new Digest()
              .add(version.getMetadata().getId())
              .add(status.getSize() + " " + status.getModificationTime())
              .add(String.valueOf(InternalScanFileUtils.getDeletionVectorDescriptorFromRow(entry)))
              .add(mapped);
      parts.add(new TableSource.Part(display(entry), rows.toString()));
    }
    return parts;
  }

  /** The files that the log does not rule out. */
  List<Splits.Split> splits(ScanRequest request) throws IOException {
    boolean narrowed = request.limit().isPresent() || !request.predicate().equals(Condition.ALWAYS);
    List<Row> entries = entries(narrowed);
    entries.removeIf(entry -> !request.wants(display(entry)));
    List<Row> needed = new ArrayList<>();
    long missing = request.limit().orElse(Long.MAX_VALUE);
    for (Row entry : entries) {
      LoggedStatistics logged = narrowed ? LoggedStatistics.of(entry) : LoggedStatistics.NONE;
      if (missing > 0
          && request
              .predicate()
              .mayHold(name -> bounds(entry, logged, Objects.requireNonNull(columns.get(name))))) {
        needed.add(entry);
        missing -=
            InternalScanFileUtils.getDeletionVectorDescriptorFromRow(entry) == null
                ? logged.rows()
                : 0;
      }
    }
    return fetch(needed);
  }

  /** These files, where the engine can read them. */
  public List<Splits.Split> fetch(List<Row> needed) {
    Splits.Split[] found = new Splits.Split[needed.size()];
    run.forEach(
        IntStream.range(0, found.length).boxed().toList(),
        i -> found[i] = table.guarded(() -> file(needed.get(i), i)));
    return List.of(found);
  }

  /** They are of the table's type, and so tell nothing where another is declared. */
  private ColumnBounds bounds(Row entry, LoggedStatistics logged, Column column) {
    if (column.source().isEmpty()) {
      return ColumnBounds.of(Optional.empty());
    }
    StructField source = column.source().get();
    DataType type = DeltaTypes.ours(source).type();
    return keys.contains(source)
        ? PlainBounds.of(partitionValue(entry, source), type)
        : logged.bounds(physicalName(source), type);
  }

  private Optional<String> partitionValue(Row entry, StructField key) {
    return PartitionValues.inLog(
            InternalScanFileUtils.getPartitionValues(entry),
            physicalName(key),
            DeltaTypes.ours(key))
        .map(PartitionValues::text);
  }

  /** The columns, as the files name them. */
  StructType schema() {
    return new StructType(
        columns.values().stream()
            .map(column -> new StructType.Field(storedName(column), column.type()))
            .toList());
  }

  /**
   * Files may still hold a dropped column, so one that the table lacks gets a name that none has.
   */
  private String storedName(Column column) {
    return column.source().map(this::physicalName).orElseGet(() -> "absent-" + UUID.randomUUID());
  }

  private Splits.Split file(Row entry, int position) throws IOException {
    FileStatus status = InternalScanFileUtils.getAddFileStatus(entry);
    String name = table.files().name(status.getPath());
    Path path;
    try {
      path = table.store().data(name);
    } catch (NoSuchFileException missing) {
      throw table.failure(
          ErrorCode.INPUT_UNREADABLE,
          "its file `" + table.store().display(name) + "` does not exist",
          "a `VACUUM` may have removed the files of this version");
    }
    DeletionVectorDescriptor vector =
        InternalScanFileUtils.getDeletionVectorDescriptorFromRow(entry);
    if (vector != null || !mapping.equals("none")) {
      TableRows rows =
          new TableRows(
              footer -> {
                if (!mapping.equals("none")) {
                  new MappedNames(mapping.equals("id"))
                      .name(footer.root(), stored, this::physicalName);
                }
              },
              stored.stream().map(this::physicalName).toList(),
              vector == null ? new BitSet() : deleted(vector),
              List.of());
      path = read(rows, path, name, folder.resolve(position + ".parquet"));
    }
    return new Splits.Split(path, table.store().display(name), folders(entry));
  }

  /** The libraries meet damage with exceptions of every kind. */
  private Path read(TableRows rows, Path file, String name, Path copy) throws IOException {
    try {
      return rows.of(run, file, new FileFooter(file), copy);
    } catch (TeckelException | FileSystemException worded) {
      throw worded;
    } catch (IOException | RuntimeException failure) {
      throw TeckelException.failed(
          table
              .problem(
                  ErrorCode.DATA, "its file `" + table.store().display(name) + "` cannot be read")
              .withNote(String.valueOf(failure.getMessage())),
          failure);
    }
  }

  private BitSet deleted(DeletionVectorDescriptor vector) {
    BitSet deleted = new BitSet();
    for (long row :
        DeletionVectorUtils.loadNewDvAndBitmap(table.engine(), KernelFiles.ROOT, vector)
            ._2
            .toArray()) {
      deleted.set(Math.toIntExact(row));
    }
    return deleted;
  }

  /** The log's partition values, as if they were the names of the file's folders. */
  private List<String> folders(Row entry) {

    List<String> folders = new ArrayList<>();
    for (StructField key : keys) {
      folders.add(
          PercentEncoding.encode(physicalName(key))
              + "="
              + partitionValue(entry, key)
                  .map(PercentEncoding::partitionValue)
                  .orElse(PercentEncoding.NULL_PARTITION));
    }
    return folders;
  }
}
