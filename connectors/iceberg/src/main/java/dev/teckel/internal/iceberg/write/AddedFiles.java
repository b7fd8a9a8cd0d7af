package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.exchange.table.Constraint;
import dev.teckel.internal.exchange.table.FileFooter;
import dev.teckel.internal.exchange.table.NumberedFiles;
import dev.teckel.internal.exchange.table.TableColumns;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.iceberg.table.FieldIds;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Pieces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Types;

/** The data files that the engine writes for one commit. */
final class AddedFiles {
  /**
   * One of them.
   *
   * @param name the one that it gets below the table's data folder, which no other file ever has
   */
  record Staged(Path path, String name, long size, StructLike partition, Metrics metrics) {}

  private final ConnectorContext run;
  private final IcebergLayout layout;
  private final Optional<TableStore> home;
  private final PartitionTransforms partitions;
  private final List<Staged> files = new ArrayList<>();

  /**
   * @param home the store that the files are for, if that is known yet
   */
  AddedFiles(ConnectorContext run, IcebergLayout layout, Optional<TableStore> home) {
    this.home = home;
    this.run = run;
    this.layout = layout;
    partitions = new PartitionTransforms(layout.spec());
  }

  List<Staged> files() {
    return files;
  }

  /** A new folder for Parquet that the engine writes. */
  Path newFolder() throws IOException {
    return home.isPresent() ? home.get().newFolder(run) : run.folder();
  }

  /**
   * Writes rows that have the table's columns, and counts them.
   *
   * @param apart further columns, which are not kept but give each of their values its own files
   */
  long write(OutputRows rows, List<String> apart) throws IOException {
    Path data = newFolder().resolve("data");
    Map<String, String> options = new HashMap<>();
    options.put("compression", layout.request().compression());
    options.put(
        "partitionBy",
        Stream.concat(partitions.names().stream(), apart.stream())
            .map(key -> "`" + key + "`")
            .collect(Collectors.joining(",")));
    layout
        .schema()
        .columns()
        .forEach(
            column -> options.put(WriteOptions.FIELD_ID + column.name(), "" + column.fieldId()));
    partitions.addTo(rows).write("parquet", data, options);
    long count = 0;
    MetricsConfig wanted =
        MetricsConfig.from(
            layout.metadata().properties(), layout.schema(), layout.metadata().sortOrder());
    Map<Path, Metrics> metrics = new LinkedHashMap<>();
    Set<String> withNulls = new HashSet<>();
    for (Path part : Disk.files(data).keySet()) {
      FileFooter footer = new FileFooter(part);
      if (footer.rows() > 0) {
        footer.root().children().stream()
            .filter(node -> !FileMetrics.nulls(footer, node).equals(Optional.of(0L)))
            .forEach(node -> withNulls.add(node.name()));
        count += footer.rows();
        if (!FieldIds.areNumbered(footer.root(), layout.schema().asStruct())) {
          FieldIds.number(footer.root(), layout.schema().asStruct());
          footer.writeTo(part);
        }
        metrics.put(part, FileMetrics.of(footer, layout.schema(), wanted::columnMode));
      }
    }
    List<Path> parts = List.copyOf(metrics.keySet());
    RunConnectors.behind(run).standIns().settle(parts, layout.table().origin());
    StructType columns = TableColumns.without(rows.schema(), apart);
    Supplier<OutputRows> staged =
        () -> rows.read(NumberedFiles.staged(columns, parts, part -> List.of()));
    for (Path part : parts) {
      StructLike partition = partitions.partition(data.relativize(part), staged);
      add(part, Objects.requireNonNull(metrics.get(part)), partition);
    }
    List<Constraint> open =
        columns.names().stream()
            .filter(withNulls::contains)
            .flatMap(
                name ->
                    within(layout.schema().asStruct().field(name)).map(own -> own.ofColumn(name)))
            .toList();
    Constraint.check(open, rows, columns, parts, part -> List.of());
    return count;
  }

  /** Engines write every field as optional, so those that the table requires are checked. */
  private Stream<Constraint> within(Types.NestedField field) {
    Stream<Constraint> inner = Stream.empty();
    if (field.type() instanceof Types.StructType struct) {
      inner =
          struct.fields().stream()
              .flatMap(part -> within(part).map(own -> own.inField(part.name())));
    } else if (field.type() instanceof Types.ListType list) {
      inner = within(list.field(list.elementId())).map(Constraint::inItems);
    } else if (field.type() instanceof Types.MapType map) {
      // A key is never NULL.
      inner =
          Stream.concat(
              within(map.field(map.keyId()).asOptional()).map(Constraint::inKeys),
              within(map.field(map.valueId())).map(Constraint::inValues));
    }
    return field.isOptional()
        ? inner
        : Stream.concat(
            Stream.of(Constraint.notNull(layout.schema().findColumnName(field.fieldId()))), inner);
  }

  private void add(Path file, Metrics metrics, StructLike partition) throws IOException {
    String prefix =
        Pieces.keyOf(String.valueOf(file.getFileName())).map(Pieces::prefix).orElse("part-");
    // The manifest has the values. Folders are only for people, and their names are limited.
    String folders =
        layout.spec().isUnpartitioned()
            ? ""
            : Stream.of(layout.spec().partitionToPath(partition).split("/", -1))
                .map(folder -> folder.substring(0, Math.min(folder.length(), 200)) + "/")
                .collect(Collectors.joining());
    files.add(
        new Staged(
            file,
            folders
                + String.format(
                    Locale.ROOT, "%s%05d-%s.parquet", prefix, files.size(), UUID.randomUUID()),
            Files.size(file),
            partition,
            metrics));
  }
}
