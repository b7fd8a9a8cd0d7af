package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs examples/warehouse.yaml from the distribution, on each local engine. Needs {@code
 * .ci/engines start postgres} and {@code .ci/engines start s3}. It stands in this module since it
 * is the last of the connectors to be put into the distribution.
 */
class WarehouseIT {
  private static final Path REPOSITORY = Path.of(System.getProperty("teckel.repository"));

  /** Saves what the example wrote, and then spoils one row and adds one for the next upsert. */
  private static final String LOOK =
      """
      version: "3.0"
      input:
        - {name: sales, format: delta, path: s3://teckel/lake/sales}
        - {name: revenue, DB, query: "SELECT * FROM revenue WHERE country <> 'Peru' ORDER BY 1"}}
        - {name: kept, DB, query: "SELECT count(*) FROM revenue WHERE country = 'Peru'"}}
        - {name: wrong, DB, query: "SELECT unnest('{Norway,Peru}'::text[]) AS country, 0 AS total"}}
      transformation:
        - {name: sorted, orderBy: {from: sales, columns: [order_id]}}
      output:
        - {name: sorted, format: csv, path: sales.csv, mode: overwrite}
        - {name: revenue, format: csv, path: revenue.csv, mode: overwrite}
        - {name: kept, format: csv, path: kept.csv, mode: overwrite}
        - {name: wrong, mode: append, DB, dbtable: revenue, upsertKeys: country}}
      """;

  private static final String ORPHAN =
      """
      version: "3.0"
      input:
        - {name: t, DB, query: "SELECT 1 AS order_id, 99 AS customer_id, 'shipped' AS status"}}
      output:
        - {name: t, mode: append, DB, dbtable: orders}}
      """;

  private static final String SALES =
      """
      1001,2025-01-06,Harbour Books,Norway,39.00
      1002,2025-01-07,Café Azul,Portugal,120.00
      1004,2025-01-15,Linden & Co.,Austria,21.75
      1005,2025-01-21,North Paper,Norway,24.00
      1006,2025-02-02,Café Azul,Portugal,128.00
      1008,2025-02-11,Linden & Co.,Austria,117.00
      1009,2025-02-14,Harbour Books,Norway,64.00
      """;

  @TempDir Path folder;

  @Test
  void readsADatabaseAndABucketAndWritesDeltaAndAnUpsert() throws Exception {
    teckel(0, REPOSITORY, "run", "examples/warehouse-seed.yaml");
    for (String backend : List.of("duckdb", "datafusion", "polars")) {
      teckel(0, REPOSITORY, "run", "examples/warehouse.yaml", "--backend", backend);
      run(LOOK, "--backend", backend);
      assertThat(read("sales.csv")).as(backend).isEqualTo(SALES);
      assertThat(read("revenue.csv"))
          .as(backend)
          .isEqualTo("Austria,2,138.75\nNorway,3,127.00\nPortugal,2,248.00\n");
    }
    assertThat(read("kept.csv")).isEqualTo("1\n");

    run(ORPHAN);
    assertThat(teckel(1, REPOSITORY, "run", "examples/warehouse.yaml")).contains("E-QUALITY-001");
    run(LOOK);
    assertThat(read("sales.csv")).isEqualTo(SALES);
    assertThat(read("revenue.csv")).contains("Norway,3,0.00");
  }

  @Test
  void aPluginAddsADriver() throws Exception {
    String jar =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    run(
        """
        version: "3.0"
        input: [{name: t, format: jdbc, path: "jdbc:h2:mem:", options: {query: SELECT 6 * 7 AS n}}]
        output: [{name: t, format: csv, path: t.csv}]
        """,
        "--plugin",
        jar);
    assertThat(read("t.csv")).isEqualTo("42\n");
  }

  private String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  private void run(String yaml, String... options) throws Exception {
    String table =
        "format: jdbc, path: \"${POSTGRES_URL}\", options: {user: teckel, password: on-loopback";
    Files.writeString(folder.resolve("p.yaml"), yaml.replace("DB", table));
    teckel(
        0,
        folder,
        Stream.concat(Stream.of("run", "p.yaml"), Stream.of(options)).toArray(String[]::new));
  }

  private static String teckel(int status, Path directory, String... words) throws Exception {
    Path launcher = REPOSITORY.resolve("teckel-cli/target/teckel/bin/teckel");
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(Stream.of("sh", launcher.toString()), Stream.of(words)).toList());
    Map<String, String> environment = command.environment();
    environment.keySet().removeIf(name -> name.startsWith("AWS_"));
    environment.putIfAbsent("POSTGRES_URL", "jdbc:postgresql://127.0.0.1:15432/teckel");
    environment.putAll(
        Map.of(
            "TECKEL_SECRET__DB", "on-loopback",
            "AWS_ENDPOINT_URL", environment.getOrDefault("S3_ENDPOINT", "http://127.0.0.1:18333"),
            "AWS_REGION", "us-east-1",
            "AWS_ACCESS_KEY_ID", "teckel",
            "AWS_SECRET_ACCESS_KEY", "on-loopback",
            "AWS_EC2_METADATA_DISABLED", "true"));
    Process process = command.directory(directory.toFile()).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isEqualTo(status);
    assertThat(said).doesNotContain("warning", "on-loopback");
    return said;
  }
}
