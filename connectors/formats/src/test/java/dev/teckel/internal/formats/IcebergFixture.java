package dev.teckel.internal.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;

/** A table in a SQLite catalogue, which Apache's own library reaches too. */
abstract class IcebergFixture extends Fixture {
  static final TableIdentifier NAME = TableIdentifier.of("n", "t");

  private JdbcCatalog catalog;

  static String table(String... options) {
    return at(
        "iceberg",
        "jdbc:sqlite:catalog.db",
        "table: n.t, warehouse: lake",
        String.join(", ", options));
  }

  JdbcCatalog catalog() {
    return catalog == null ? catalog("unique-table-location", "false") : catalog;
  }

  JdbcCatalog catalog(String property, String value) {
    closeCatalog();
    // Hadoop's usual files come with others for their checksums.
    Configuration hadoop = new Configuration(false);
    hadoop.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    hadoop.set("fs.file.impl.disable.cache", "true");
    catalog = new JdbcCatalog();
    catalog.setConf(hadoop);
    catalog.initialize(
        "default",
        Map.of(
            "uri",
            "jdbc:sqlite:" + folder.resolve("catalog.db"),
            "warehouse",
            folder.resolve("lake").toString(),
            property,
            value));
    return catalog;
  }

  @AfterEach
  void closeCatalog() {
    if (catalog != null) {
      catalog.close();
    }
  }

  Table loaded() {
    return catalog().loadTable(NAME);
  }

  /** The one file of the table whose name matches. */
  Path file(String pattern) throws IOException {
    List<String> found = files("lake").stream().filter(name -> name.matches(pattern)).toList();
    if (found.size() != 1) {
      throw new AssertionError(found);
    }
    return folder.resolve("lake").resolve(found.get(0));
  }

  OutputFile newFile(String extension) {
    return loaded()
        .io()
        .newOutputFile(loaded().location() + "/data/" + UUID.randomUUID() + extension);
  }

  static Record row(Types.StructType type, Object... values) {
    Record row = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      row.set(i, values[i]);
    }
    return row;
  }

  /** Appends a file that Apache's writer makes, with several row groups if it is long. */
  DataFile append(List<Record> rows) throws IOException {
    DataWriter<Record> writer =
        Parquet.writeData(newFile(".parquet"))
            .forTable(loaded())
            .set("write.parquet.row-group-size-bytes", "20000")
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      rows.forEach(writer::write);
    }
    loaded().newAppend().appendFile(writer.toDataFile()).commit();
    return writer.toDataFile();
  }

  void deletePositions(DataFile file, long... positions) throws IOException {
    PositionDeleteWriter<Record> writer =
        Parquet.writeDeletes(newFile(".parquet"))
            .withSpec(loaded().spec())
            .withPartition(file.partition())
            .buildPositionWriter();
    try (writer) {
      LongStream.of(positions)
          .forEach(
              position ->
                  writer.write(PositionDelete.<Record>create().set(file.location(), position)));
    }
    loaded().newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  /** Each key has a value for each of the columns, in the table's order. */
  void deleteKeys(List<String> columns, Object[]... keys) throws IOException {
    Schema schema = loaded().schema().select(columns);
    EqualityDeleteWriter<Record> writer =
        Parquet.writeDeletes(newFile(".parquet"))
            .withSpec(loaded().spec())
            .rowSchema(schema)
            .equalityFieldIds(
                columns.stream().map(name -> schema.findField(name).fieldId()).toList())
            .createWriterFunc(GenericParquetWriter::create)
            .buildEqualityWriter();
    try (writer) {
      Stream.of(keys).forEach(key -> writer.write(row(schema.asStruct(), key)));
    }
    loaded().newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }
}
