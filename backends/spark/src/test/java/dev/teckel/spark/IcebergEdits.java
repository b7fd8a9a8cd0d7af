package dev.teckel.spark;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;

/** Changes the Iceberg tables of a lake as Teckel does not, through Apache's library. */
final class IcebergEdits {
  private final Lake lake;
  private final Set<String> written = ConcurrentHashMap.newKeySet();
  private final InMemoryFileIO files =
      new InMemoryFileIO() {
        @Override
        public OutputFile newOutputFile(String address) {
          written.add(address);
          return super.newOutputFile(address);
        }
      };

  IcebergEdits(Lake lake) {
    this.lake = lake;
    lake.names().stream()
        .filter(name -> name.contains("/metadata/"))
        .forEach(name -> files.addFile(lake.root() + name, lake.bytes(name)));
  }

  /** Makes the one file of another table an equality delete file, by the fields with some ids. */
  void deleteKeys(String table, String keys, int... ids) throws IOException {
    DataFile file;
    try (var tasks = load(keys).newScan().planFiles()) {
      file = tasks.iterator().next().file();
    }
    Table target = load(table);
    target
        .newRowDelta()
        .addDeletes(
            FileMetadata.deleteFileBuilder(target.spec())
                .ofEqualityDeletes(ids)
                .withPath(file.location())
                .withFileSizeInBytes(file.fileSizeInBytes())
                .withRecordCount(file.recordCount())
                .build())
        .commit();
    for (String address : written) {
      try (InputStream bytes = files.newInputFile(address).newStream()) {
        lake.put(address.substring(lake.root().length()), bytes.readAllBytes());
      }
    }
  }

  void changeSchema(String table, UnaryOperator<UpdateSchema> change) {
    change.apply(load(table).updateSchema()).commit();
  }

  private Table load(String table) {
    String name =
        lake.names().stream()
            .filter(one -> one.matches("n/" + table + "/metadata/.*json"))
            .reduce((a, b) -> b)
            .orElseThrow();
    return new BaseTable(
        new StaticTableOperations(lake.root() + name, files) {
          @Override
          public String metadataFileLocation(String file) {
            return current().location() + "/metadata/" + file;
          }

          @Override
          public LocationProvider locationProvider() {
            return LocationProviders.locationsFor(current().location(), Map.of());
          }

          @Override
          public void commit(TableMetadata base, TableMetadata next) {
            lake.put(name, TableMetadataParser.toJson(next));
          }
        },
        table);
  }
}
