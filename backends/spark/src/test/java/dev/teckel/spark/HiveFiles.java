package dev.teckel.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Parquet files with times in INT96, as Hive and older releases of Spark write them. */
final class HiveFiles {
  static final Map<String, String> OF_SPARK_2 = Map.of("org.apache.spark.version", "2.4.8");

  private static final int JULIAN_1970 = 2_440_588;
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          "message m { required int32 id; optional int96 at; optional group log { repeated int96 seen; } }");

  private HiveFiles() {}

  /** A hundred rows of 1970, of which the last has also been seen on a day at some nanosecond. */
  static Path write(Path file, Map<String, String> notes, int day, long nanos) throws IOException {
    try (ParquetWriter<Group> rows =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(SCHEMA)
            .withExtraMetaData(notes)
            .build()) {
      for (int id = 1; id <= 100; id++) {
        Group row =
            new SimpleGroup(SCHEMA)
                .append("id", id)
                .append("at", new NanoTime(JULIAN_1970, id * 1000L));
        if (id == 100) {
          row.addGroup("log").append("seen", new NanoTime(JULIAN_1970 + day, nanos));
        }
        rows.write(row);
      }
    }
    return file;
  }
}
