package dev.teckel.spark;

import static dev.teckel.spark.Lake.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet that only the server reaches, of which no row may pass through the client. */
class ParquetAtUriIT {
  private static final String ALL = "SELECT * FROM t";
  private static final String OUT = "format: json, path: out.json, mode: overwrite";

  @TempDir Path folder;
  private Runs runs;

  @BeforeEach
  void open() {
    runs = new Runs(folder, Runs.SHARED_SERVER);
  }

  private JobBuilder reading(String path, String options) {
    return runs.job(pipeline("format: parquet, " + runs.mounted(path, options), ALL, OUT))
        .backendOptions(Map.of("spark_connect_url", runs.url(), "spark_client_mb", "0"));
  }

  private void assertAsOnDuckDb(JobBuilder job, String path) throws IOException {
    job.build().run();
    String rows = runs.read("out.json");
    runs.onDuckDb(pipeline("format: parquet, path: " + path, ALL, OUT)).build().run();
    assertThat(rows).isNotEmpty().isEqualTo(runs.read("out.json"));
  }

  @Test
  void itHasTheTypesOfItsFooters() throws IOException {
    runs.write("one.csv", "1\n");
    runs.onDuckDb(
            pipeline(
                "format: csv, path: one.csv",
                "SELECT id, parse_json('[1]') AS v, cast('01:02:03' AS time) AS at, id % 2 AS k"
                    + " FROM (SELECT explode(sequence(1, 4)) AS id FROM t) AS ids",
                "format: parquet, path: in, options: {partitionBy: k}"))
        .build()
        .run();
    Files.move(folder.resolve("in/k=1"), folder.resolve("in/k=a %20+é[1]"));
    assertAsOnDuckDb(reading("in", ""), "in");
  }

  /** Spark reads no such file as bytes. A hole lies between its pages and its footer. */
  @Test
  void aFileMayHaveMoreThanTwoGigabytes() throws IOException {
    Path file = HiveFiles.write(folder.resolve("large.parquet"), Map.of(), 0, 0);
    byte[] bytes = Files.readAllBytes(file);
    int footer = 8 + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.seek(1L << 31);
      out.write(bytes, bytes.length - footer, footer);
    }
    assertAsOnDuckDb(reading("large.parquet", ""), "large.parquet");
  }

  @Test
  void itsTimesAndItsFooterAreChecked() throws IOException {
    HiveFiles.write(folder.resolve("fine.parquet"), Map.of(), 1, 7);
    assertThatThrownBy(reading("fine.parquet", "").build()::run)
        .hasMessageContainingAll("/mount/fine.parquet", "1970-01-02T00:00:00.000000007Z");

    runs.write("cut.parquet", "PAR1, and no more of it");
    assertThatThrownBy(reading("cut.parquet", "").build()::run)
        .hasMessageContaining("it is cut short or corrupt");
    runs.write("text.parquet", "a,b");
    assertThatThrownBy(reading("text.parquet", "").build()::run)
        .hasMessageContaining("it is not a Parquet file");
  }
}
