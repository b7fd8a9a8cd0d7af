package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worker that may use the network still keeps its connectors within its roots. */
@Tag("engines")
class ConnectorsIT {
  private static String toTable(String url) {
    return Site.copy("orders.csv", "unused.csv")
        .replaceFirst(
            "(?s)output:.*",
            "output: [{name: orders, format: jdbc, path: '" + url + "', options: {dbtable: t}}]");
  }

  @Test
  void aDatabaseIsConfined(@TempDir Path temporary) throws IOException {
    Site site = Site.in(temporary);
    Map<String, String> loopback =
        Map.of(
            "AWS_ENDPOINT_URL", "http://127.0.0.1:1",
            "AWS_REGION", "us-east-1",
            "AWS_ACCESS_KEY_ID", "none",
            "AWS_SECRET_ACCESS_KEY", "none",
            "AWS_EC2_METADATA_DISABLED", "true");
    try (WorkerProcess open = new WorkerProcess(site.root(), loopback, "--allow", "network");
        WorkerProcess closed = site.serve()) {
      assertThat(site.remote(1, closed.url(), toTable("jdbc:sqlite:shop.db")))
          .contains("--allow network");
      site.remote(0, open.url(), toTable("jdbc:sqlite:shop.db"));
      site.remote(
          0,
          open.url(),
          """
          version: "3.0"
          input: [{name: t, format: jdbc, path: "jdbc:sqlite:shop.db", options: {dbtable: t}}]
          output: [{name: t, format: csv, path: back.csv, options: {header: true}}]
          """);
      assertThat(site.read("back.csv")).isEqualTo(Site.ORDERS);

      assertThat(site.remote(1, open.url(), toTable("jdbc:sqlite:../outside/shop.db")))
          .contains("is outside the allowed folders");
      assertThat(site.remote(1, open.url(), toTable("jdbc:duckdb:")))
          .contains("cannot be kept within the allowed folders");
      assertThat(
              site.remote(
                  1, open.url(), toTable("jdbc:postgresql://127.0.0.1:1/db?socketFactory=a.B")))
          .contains("sets the driver's property `socketFactory`");
      assertThat(
              site.remote(
                  1,
                  open.url(),
                  toTable(
                      "jdbc:mysql:"
                          + open.url().toString().substring("http:".length())
                          + "/db?socketFactory=a.B")))
          .contains("sets the driver's property `socketFactory`");
      assertThat(
              site.remote(
                  1,
                  open.url(),
                  Site.copy("s3://bucket/a.csv", "a.csv")
                      .replace("inferSchema: true", "endpoint: 'http://127.0.0.1:1'")))
          .contains("names an `endpoint` and no keys");
    }
    assertThat(site.files("../outside")).containsExactly("private.csv");
  }

  @Test
  void aRunThatFailedAmongItsCommitsIsOnlyFinished(@TempDir Path temporary) throws IOException {
    Site site = Site.in(temporary);
    String both =
        Site.copy("orders.csv", "unused.csv")
            .replaceFirst(
                "(?s)output:.*",
                """
                output:
                  - {name: orders, format: delta, path: first}
                  - {name: orders, format: delta, path: second}
                """);
    // A link that leads nowhere, in the place of its log, fails the second commit.
    Path obstacle = Files.createDirectory(site.root().resolve("second")).resolve("_delta_log");
    Files.createSymbolicLink(obstacle, Path.of("nowhere"));
    try (WorkerProcess worker = site.serve()) {
      assertThat(site.remote(1, worker.url(), both)).contains("run it again");
      Files.delete(obstacle);
      assertThat(site.remote(0, worker.url(), both))
          .contains("is not written to", "did that before");
      assertThat(site.remote(1, worker.url(), both)).contains("E-IO-002");
    }
  }
}
