package dev.teckel.internal.iceberg;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.exchange.table.FileFooter;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Pieces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.GenericRecord;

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
  private final StandIns standIns;
  private final PartitionDivider partitions;
  private final List<Staged> files = new ArrayList<>();

  /**
   * @param home the store that the files are for, if that is known yet
   */
  AddedFiles(ConnectorContext run, IcebergLayout layout, Optional<TableStore> home) {
    this.home = home;
    standIns = RunConnectors.behind(run).standIns();
    this.run = run;
    this.layout = layout;
    partitions = new PartitionDivider(run, layout.spec());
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
        Stream.concat(partitions.keys().stream(), apart.stream())
            .map(key -> "`" + key + "`")
            .collect(Collectors.joining(",")));
    layout
        .schema()
        .columns()
        .forEach(
            column -> options.put(WriteOptions.FIELD_ID + column.name(), "" + column.fieldId()));
    partitions.addTo(rows).write("parquet", data, options);
    long count = 0;
    for (Path part : Disk.files(data).keySet()) {
      FileFooter footer = new FileFooter(part);
      if (footer.rows() > 0) {
        if (RequiredFields.needsRows(footer, layout.schema())) {
          RequiredFields.check(
              whole(part, "only it can check the fields that the table requires"),
              footer,
              layout.schema(),
              run::checkCancelled);
        }
        count += footer.rows();
        boolean anew = hasOtherUnits(footer.root());
        String prefix =
            Pieces.keyOf(String.valueOf(part.getFileName())).map(Pieces::prefix).orElse("part-");
        for (PartitionDivider.Divided divided :
            partitions.divide(
                data.relativize(part),
                partitions.needsRows() || anew
                    ? whole(part, "only it can compute the table's partitions")
                    : part,
                anew)) {
          add(divided, prefix);
        }
      }
    }
    return count;
  }

  private Path whole(Path file, String why) throws IOException {
    return standIns.whole(file, layout.table().origin(), why);
  }

  /** Iceberg counts microseconds. */
  private static boolean hasOtherUnits(FileFooter.Node node) {
    org.apache.parquet.format.LogicalType type = node.element().getLogicalType();
    return (type != null && (type.isSetTIME() || type.isSetTIMESTAMP()))
        ? !(type.isSetTIME() ? type.getTIME().getUnit() : type.getTIMESTAMP().getUnit())
            .isSetMICROS()
        : node.children().stream().anyMatch(AddedFiles::hasOtherUnits);
  }

  private void add(PartitionDivider.Divided divided, String prefix) throws IOException {
    Path file = divided.file();
    FileFooter footer = new FileFooter(file);
    if (!FieldIds.areNumbered(footer.root(), layout.schema().asStruct())) {
      if (standIns.behind(file).filter(object -> object.body() < StandIns.LEAST_PART).isPresent()) {
        file = whole(file, "a bucket cannot give a file below 5 MB the ids of its nested fields");
      }
      FieldIds.number(footer.root(), layout.schema().asStruct());
      footer.writeTo(file);
    }
    GenericRecord partition = GenericRecord.create(layout.spec().partitionType());
    for (int i = 0; i < divided.values().size(); i++) {
      partition.set(i, divided.values().get(i));
    }
    // The manifest has the values. Folders are only for people, and their names are limited.
    String folders =
        layout.spec().isUnpartitioned()
            ? ""
            : Stream.of(layout.spec().partitionToPath(partition).split("/", -1))
                .map(folder -> folder.substring(0, Math.min(folder.length(), 200)) + "/")
                .collect(Collectors.joining());
    MetricsConfig wanted =
        MetricsConfig.from(
            layout.metadata().properties(), layout.schema(), layout.metadata().sortOrder());
    files.add(
        new Staged(
            file,
            folders
                + String.format(
                    Locale.ROOT, "%s%05d-%s.parquet", prefix, files.size(), UUID.randomUUID()),
            Files.size(file),
            partition,
            FileMetrics.of(footer, layout.schema(), wanted::columnMode)));
  }
}
