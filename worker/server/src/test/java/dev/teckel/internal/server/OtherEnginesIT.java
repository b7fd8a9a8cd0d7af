package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.runtime.json.JsonTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A worker's other backends, which have options that name programs, and SQL of their own. */
class OtherEnginesIT extends SharedWorker {
  private static String query(String sql, String output) {
    return Site.step(
        "sql: {dialect: native, views: [orders], query: " + JsonTree.write(sql) + "}", output);
  }

  @Test
  void aClientNamesNoProgram() throws IOException {
    Path program = site.write("python", "#!/bin/sh\ntouch \"$0.ran\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    String copy = Site.copy("orders.csv", "never.csv");
    assertThat(
            rest.post(
                    "/api/jobs",
                    Map.of(
                        "yaml",
                        copy,
                        "backend",
                        "datafusion",
                        "backend_options",
                        Map.of("python", program.toString())))
                .text("error"))
        .contains("the option `python` of backend `datafusion`", "--allow code");
    assertThat(
            site.remote(
                1,
                worker.url(),
                copy,
                "--backend-option",
                "backend=polars",
                "--backend-option",
                "python=" + program))
        .contains("--allow code");
    assertThat(site.root().resolve("python.ran")).doesNotExist();
  }

  @Test
  void nativeSqlNeedsLeave() {
    assertThat(rest.offer(query("SELECT * FROM orders", "never.csv")).text("error"))
        .contains(
            "asset `result` has SQL of `dialect: native` for backend `duckdb` to run",
            "pipeline.yaml:5:");
  }

  @Test
  @Tag("engines")
  void aRemoteRunPicksTheEngine() throws IOException {
    site.remote(
        0,
        worker.url(),
        Site.copy("orders.csv", "polars.csv"),
        "--backend-option",
        "backend=polars");
    assertThat(site.read("polars.csv")).isEqualTo(Site.ORDERS);
    assertThat(worker.log()).contains("opened on backend polars");
    assertThat(
            site.remote(
                1,
                worker.url(),
                query("SELECT * FROM orders", "never.csv"),
                "--backend-option",
                "backend=polars"))
        .contains("--allow code");
  }

  @Test
  @Tag("engines")
  void dataFusionsSqlSeesOnlyItsViews() throws IOException {
    String file = site.root().resolveSibling("outside/private.csv").toString();
    for (String sql :
        List.of(
            "SELECT * FROM 'FILE'",
            "SELECT * FROM read_csv('FILE')",
            "CREATE EXTERNAL TABLE t STORED AS CSV LOCATION 'FILE'",
            "COPY orders TO 'FILE.new.csv'",
            "EXPLAIN ANALYZE COPY orders TO 'FILE.new.csv'")) {
      site.write("native.yaml", query(sql.replace("FILE", file), "fusion.csv"));
      assertThat(site.start(Map.of(), "run", "native.yaml", "--backend", "datafusion").endsWith(2))
          .as(sql)
          .containsAnyOf("E-REF-001", "E-X-SYNTAX");
    }
    assertThat(site.files("../outside")).containsExactly("private.csv");
    String compiled =
        Site.step("sql: {query: 'SELECT max(amount) AS most FROM orders'}", "fusion.csv");
    assertThat(
            rest.await(
                    rest.post("/api/jobs", Map.of("yaml", compiled, "backend", "datafusion"))
                        .text("job_id"))
                .body())
        .contains("\"backend\": \"datafusion\"");
    assertThat(site.read("fusion.csv")).isEqualTo("most\n30\n");
  }
}
