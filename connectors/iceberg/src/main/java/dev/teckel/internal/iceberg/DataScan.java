package dev.teckel.internal.iceberg;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.exchange.ColumnarFile;
import dev.teckel.internal.exchange.Unsupported;
import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Splits;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Gives the engine some data files. It reads one where it lies if its columns still have their
 * names. Otherwise it gets a copy with another footer, or one without the deleted rows.
 */
final class DataScan {
  /** A file of equality deletes that a cluster applies. */
  private record KeyFile(
      List<Types.NestedField> fields, List<List<?>> stored, StandIn.DeletedKeys keys) {}

  private final ConnectorContext run;
  private final TableVersion version;
  private final List<Types.NestedField> columns;
  private final DeletedRows deletes;
  private final Path folder;
  private final StandIns standIns;
  private final Map<String, Optional<KeyFile>> keyFiles = new ConcurrentHashMap<>();

  DataScan(ConnectorContext run, TableVersion version, List<Types.NestedField> columns)
      throws IOException {
    this.run = run;
    this.version = version;
    this.columns = columns;
    deletes = new DeletedRows(run, version);
    folder = run.folder();
    standIns = RunConnectors.behind(run).standIns();
  }

  /** One split for each file, which names the columns as the schema does. */
  List<Splits.Split> fetch(List<FileScanTask> tasks) {
    Splits.Split[] splits = new Splits.Split[tasks.size()];
    run.forEach(
        IntStream.range(0, splits.length).boxed().toList(),
        i ->
            splits[i] =
                version.table().guarded(() -> split(tasks.get(i), folder.resolve(i + ".parquet"))));
    return List.of(splits);
  }

  private Splits.Split split(FileScanTask task, Path copy) throws IOException {
    run.checkCancelled();
    TableFile file = TableFile.of(version, task.file());
    List<String> constants = constants(task, file.ids());
    if (standIns.behind(file.path()).isPresent()) {
      if (inPlace(task, file, copy)) {
        return new Splits.Split(copy, file.display(), constants);
      }
      file = TableFile.of(version, task.file());
      file =
          file.at(
              standIns.whole(
                  file.path(),
                  version.table().origin(),
                  "the table has changed the fields within a column, or the keys of its equality deletes"));
    }
    return local(file, deletes.of(task, task.deletes(), file), constants, copy);
  }

  /** Makes a stand-in, unless only this machine can give the file its names or its rows. */
  private boolean inPlace(FileScanTask task, TableFile file, Path copy) throws IOException {
    Set<Types.NestedField> named = new LinkedHashSet<>(columns);
    List<DeleteFile> ofPositions = new ArrayList<>();
    List<StandIn.DeletedKeys> keys = new ArrayList<>();
    for (DeleteFile each : task.deletes()) {
      if (each.content() != FileContent.EQUALITY_DELETES) {
        ofPositions.add(each);
        continue;
      }
      Optional<KeyFile> found =
          keyFiles.computeIfAbsent(
              each.location(), unused -> version.table().guarded(() -> keyFile(each)));
      if (found.isEmpty() || !found.get().stored().equals(stored(file, found.get().fields()))) {
        return false;
      }
      named.addAll(found.get().fields());
      keys.add(found.get().keys());
    }
    return standIn(file, List.copyOf(named), deletes.of(task, ofPositions, file), keys, copy);
  }

  /** Nothing unless a cluster reaches the file, and each key is a column of the schema. */
  private Optional<KeyFile> keyFile(DeleteFile listed) throws IOException {
    List<Types.NestedField> fields =
        listed.equalityFieldIds().stream().map(version.schema().asStruct()::field).toList();
    TableFile file = TableFile.of(version, listed, true);
    if (fields.stream().anyMatch(Objects::isNull) || standIns.behind(file.path()).isEmpty()) {
      return Optional.empty();
    }
    List<List<?>> stored = stored(file, fields);
    Path copy = folder.resolve(UUID.randomUUID() + ".parquet");
    if (stored.size() < fields.size() || !standIn(file, fields, new BitSet(), List.of(), copy)) {
      return Optional.empty();
    }
    List<@Nullable Object> scope = new ArrayList<>(List.of(listed.specId()));
    for (int i = 0; i < listed.partition().size(); i++) {
      scope.add(listed.partition().get(i, Object.class));
    }
    return Optional.of(
        new KeyFile(
            fields,
            stored,
            new StandIn.DeletedKeys(
                copy,
                fields.stream().map(Types.NestedField::name).toList(),
                scope,
                listed.dataSequenceNumber())));
  }

  /** The types in which a file has some columns, of which it may lack any. */
  private static List<List<?>> stored(TableFile file, List<Types.NestedField> fields) {
    return fields.stream()
        .flatMap(field -> file.ids().column(field.fieldId()).stream())
        .map(FileFooter.Node::element)
        .<List<?>>map(
            leaf -> Arrays.asList(leaf.getType(), leaf.getConverted_type(), leaf.getLogicalType()))
        .toList();
  }

  /** Makes one with the schema's names, unless more than those at the top must change. */
  private boolean standIn(
      TableFile file,
      List<Types.NestedField> named,
      BitSet deleted,
      List<StandIn.DeletedKeys> keys,
      Path copy)
      throws IOException {
    List<FileFooter.Node> top = file.footer().root().children();
    List<String> stored = top.stream().map(FileFooter.Node::name).toList();
    boolean changed = TableDamage.reading(file.display(), () -> file.ids().name(named));
    if (file.ids().changedWithin()) {
      return false;
    }
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < top.size(); i++) {
      if (!top.get(i).name().equals(stored.get(i))) {
        names.put(top.get(i).name(), stored.get(i));
      }
    }
    standIns.copy(file.path(), names, deleted, keys, copy);
    if (changed) {
      file.footer().writeTo(copy);
    }
    return true;
  }

  private Splits.Split local(TableFile file, BitSet deleted, List<String> constants, Path copy)
      throws IOException {
    if (!deleted.isEmpty()) {
      Set<String> names = new HashSet<>();
      columns.forEach(
          column -> file.ids().column(column.fieldId()).ifPresent(node -> names.add(node.name())));
      if (names.isEmpty()) {
        // It counts the rows.
        names.add(file.footer().root().children().get(0).name());
      }
      TableDamage.reading(
          file.display(),
          () -> {
            new ColumnarFile(file.path(), run::checkCancelled).copy(names, deleted, copy);
            return copy;
          });
      FileFooter footer = new FileFooter(copy);
      new FieldIds(footer, version.metadata(), file.display()).name(columns);
      footer.writeTo(copy);
    } else if (TableDamage.reading(file.display(), () -> file.ids().name(columns))) {
      try (FileChannel from = FileChannel.open(file.path());
          FileChannel to =
              FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        // Unlike a copy by path, this one does not take a read-only file's permissions.
        while (to.position() < from.size()) {
          from.transferTo(to.position(), from.size(), to);
        }
      }
      file.footer().writeTo(copy);
    } else {
      return new Splits.Split(file.path(), file.display(), constants);
    }
    return new Splits.Split(copy, file.display(), constants);
  }

  /** The values of the columns that a file lacks, as if they were the names of its folders. */
  private List<String> constants(FileScanTask task, FieldIds ids) {
    List<String> folders = new ArrayList<>();
    for (Types.NestedField column : columns) {
      if (ids.column(column.fieldId()).isEmpty()) {
        TableFile.inPlaceOf(task, column)
            .ifPresent(
                value ->
                    folders.add(
                        PercentEncoding.encode(column.name())
                            + "="
                            + PercentEncoding.partitionValue(text(column, value))));
      }
    }
    return folders;
  }

  private static String text(Types.NestedField column, Object value) {
    return switch (column.type().typeId()) {
      case BOOLEAN, INTEGER, LONG, FLOAT, DOUBLE, STRING, UUID -> value.toString();
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case DATE -> DateTimeUtil.daysToIsoDate((Integer) value);
      case TIME -> DateTimeUtil.microsToIsoTime((Long) value);
      case TIMESTAMP -> DateTimeUtil.microsToIsoTimestamp((Long) value);
      default ->
          throw new Unsupported(
              "the column `"
                  + column.name()
                  + "` is "
                  + column.type()
                  + ", and has values that stand only in the metadata",
              "leave it out, by declaring the other columns in `schema`");
    };
  }
}
