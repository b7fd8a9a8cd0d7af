package dev.teckel.internal.iceberg.write;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.internal.exchange.table.BucketStore;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.iceberg.table.IcebergTable;
import dev.teckel.spi.ConnectorContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** The new data files of a commit, and the folder of the table that gets them. */
record PendingFiles(IcebergTable table, String folder, List<AddedFiles.Staged> files) {
  static String dataFolder(TableMetadata metadata) {
    return metadata
        .property(
            TableProperties.WRITE_DATA_LOCATION, metadata.location().replaceFirst("/*$", "/data"))
        .replaceFirst("/+$", "");
  }

  void store(ConnectorContext run) throws IOException {
    Map<String, Path> named = new LinkedHashMap<>();
    files.forEach(file -> named.put(file.name(), file.path()));
    TableStore store = table.files().store(folder);
    store.add(suited(run, table, named, store), true);
  }

  void remove() throws IOException {
    table.files().store(folder).remove(files.stream().map(AddedFiles.Staged::name).toList());
  }

  /** A namespace may lie outside its warehouse, and a table outside the bucket of its data. */
  static Map<String, Path> suited(
      ConnectorContext run, IcebergTable table, Map<String, Path> staged, TableStore store)
      throws IOException {
    Map<String, Path> files = new LinkedHashMap<>(staged);
    if (!(store instanceof BucketStore)) {
      StandIns standIns = RunConnectors.behind(run).standIns();
      for (Map.Entry<String, Path> file : files.entrySet()) {
        file.setValue(
            standIns.whole(file.getValue(), table.origin(), "the table lies in no bucket"));
      }
    }
    return files;
  }
}
