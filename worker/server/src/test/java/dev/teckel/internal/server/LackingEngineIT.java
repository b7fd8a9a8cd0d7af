package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A worker on which neither DataFusion nor Polars is installed. */
class LackingEngineIT extends SharedWorker {
  private static final String SAID =
      "backend `datafusion` is not installed on the worker, so `duckdb` runs the pipeline";

  @Override
  List<String> options() {
    return List.of("--allow", "code");
  }

  @Override
  Map<String, String> variables() {
    return Map.of("TECKEL_PYTHON", "no-such-python");
  }

  private Rest.Answer offer(String yaml, String backend) {
    return rest.post("/api/jobs", Map.of("yaml", yaml, "backend", backend));
  }

  /** The editor names the backend twice, and writes {@code true} as 1. */
  @Test
  void aJobOfTheEditorRunsOnTheDefaultAndSaysSo() throws IOException {
    String yaml =
        Site.copy("orders.csv", "editor.csv").replace("true", "1")
            + "config: {backend: datafusion}";
    Rest.Answer job = rest.await(offer(yaml, "datafusion").text("job_id"));
    assertThat(job.text("status")).isEqualTo("completed");
    assertThat(job.body()).contains("\"backend\": \"duckdb\"", SAID);
    assertThat(worker.log()).contains("job=" + job.text("id") + " " + SAID);
    assertThat(site.read("editor.csv")).isEqualTo(Site.ORDERS);
  }

  @Test
  void soDoesARemoteRun() throws IOException {
    String copy = Site.copy("orders.csv", "remote.csv");
    assertThat(site.remote(0, worker.url(), copy, "--backend-option", "backend=datafusion"))
        .contains(SAID);
    assertThat(site.read("remote.csv")).isEqualTo(Site.ORDERS);
  }

  @Test
  void nothingStandsInForAnUnknownNameOrForNativeSql() {
    assertThat(offer(Site.copy("orders.csv", "never.csv"), "datafuson").text("error"))
        .contains("the worker has no backend `datafuson`");
    String query =
        Site.step("sql: {dialect: native, views: [orders], query: 'SELECT 1 / 2'}", "never.csv");
    assertThat(offer(query, "polars").text("error"))
        .contains("`dialect: native` for backend `polars`, which is not installed on the worker");
  }
}
