package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.runtime.json.JsonTree;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The REST routes, with their bodies and statuses. */
class RestIT extends SharedWorker {
  private static final String INVALID =
      Site.step("where: {from: order, filter: 'id > 1'}", "never.csv");

  @Test
  void tellsItsHealth() {
    Rest.Answer health = rest.get("/api/health");
    assertThat(health.json()).containsOnlyKeys("status", "version").containsEntry("status", "ok");
    assertThat(health.header("content-type")).startsWith("application/json");
  }

  @Test
  void validatesWithVariables() {
    String yaml = Site.copy("${FILE}", "never.csv");
    assertThat(
            rest.post(
                    "/api/validate",
                    Map.of("yaml", yaml, "variables", Map.of("FILE", "absent.csv")))
                .body())
        .isEqualTo("{\"valid\":true}\n");
    Rest.Answer invalid = rest.post("/api/validate", Map.of("yaml", INVALID));
    assertThat(invalid.status()).isEqualTo(200);
    assertThat(invalid.json()).containsEntry("valid", false);
    assertThat(invalid.text("error"))
        .contains("E-REF-001", "pipeline.yaml:5:", "did you mean `orders`?");
  }

  @Test
  void explains() {
    assertThat(
            rest.post("/api/explain", Map.of("yaml", Site.copy("orders.csv", "never.csv")))
                .text("plan"))
        .contains("orders.csv", "never.csv");
    Rest.Answer invalid = rest.post("/api/explain", Map.of("yaml", INVALID));
    assertThat(invalid.status()).isEqualTo(400);
    assertThat(invalid.text("error")).contains("E-REF-001");
  }

  @Test
  void runsAJobAndKeepsItsReport() throws IOException {
    Rest.Answer accepted = rest.offer(Site.copy("orders.csv", "copy.csv"));
    assertThat(accepted.status()).isEqualTo(202);
    assertThat(accepted.json())
        .containsOnlyKeys("job_id", "status")
        .containsEntry("status", "queued");
    String id = accepted.text("job_id");

    Rest.Answer job = rest.await(id);
    assertThat(job.json())
        .containsOnlyKeys(
            "id", "status", "created_at", "started_at", "completed_at", "duration_ms", "report")
        .containsEntry("status", "completed");
    assertThat(Instant.parse(job.text("completed_at")))
        .isAfterOrEqualTo(Instant.parse(job.text("started_at")));
    assertThat(JsonTree.write(job.json().get("report")))
        .contains("\"status\":\"succeeded\"", "\"path\":\"copy.csv\"", "\"rows\":3");
    assertThat(site.read("copy.csv")).isEqualTo(Site.ORDERS);
    assertThat(rest.get("/api/jobs/" + id).body()).isEqualTo(job.body());
    assertThat(rest.get("/api/jobs").body()).contains(id).doesNotContain("report");
    assertThat(worker.log())
        .contains(
            "job=" + id + " queued",
            "job=" + id + " executing pipeline",
            "job=" + id + " completed in ");
    assertThat(rest.metric("teckel_jobs_total{status=\"completed\"}")).isPositive();
    assertThat(rest.metric("teckel_job_duration_seconds_count")).isPositive();
  }

  @Test
  void aFailedJobHasItsCodeAndLineAndTouchesNoOther() throws IOException {
    List<String> jobs =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    rest.submit(
                        Site.step(
                            "select: {from: orders, columns: ['6 / (id - "
                                + (i % 2 == 0 ? 2 : 4)
                                + ")']}",
                            "mixed/" + i + ".csv")))
            .toList();
    for (int i = 0; i < jobs.size(); i += 2) {
      assertThat(rest.await(jobs.get(i)).text("error"))
          .contains("E-X-ARITHMETIC", "pipeline.yaml:5:");
      assertThat(rest.statusOf(jobs.get(i))).isEqualTo("failed");
      assertThat(rest.await(jobs.get(i + 1)).text("status")).isEqualTo("completed");
    }
    assertThat(site.files("mixed")).containsExactly("1.csv", "3.csv", "5.csv", "7.csv");
  }

  @Test
  void refusesAnInvalidJobAndABackendThatItLacks() {
    Rest.Answer invalid = rest.offer(INVALID);
    assertThat(invalid.status()).isEqualTo(400);
    assertThat(invalid.text("error")).startsWith("validation failed: error[E-REF-001]");
    for (String backend : List.of("flink", "remote")) {
      assertThat(
              rest.post(
                      "/api/jobs",
                      Map.of("yaml", Site.copy("orders.csv", "never.csv"), "backend", backend))
                  .text("error"))
          .contains("E-X-BACKEND", "the worker has no backend `" + backend + "`", "duckdb");
    }
  }

  @Test
  void cancellingStopsTheQueryAndRemovesWhatWasStaged() {
    String id = rest.submit(Site.endless("cancelled"));
    site.awaitStaging("cancelled");
    assertThat(rest.get("/api/jobs/" + id + "/wait?timeout=0").json())
        .containsOnlyKeys("id", "status", "created_at", "started_at")
        .containsEntry("status", "running");
    assertThat(rest.send("DELETE", "/api/jobs/" + id, "").body())
        .isEqualTo("{\"status\":\"cancelling\"}\n");
    assertThat(rest.await(id).text("status")).isEqualTo("cancelled");
    assertThat(site.files("cancelled")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET    | /api/jobs/none                |                                  | 404 | job not found
          GET    | /api/jobs/none/wait           |                                  | 404 | job not found
          DELETE | /api/jobs/none                |                                  | 404 | job not found
          GET    | /api/jobs/none/wait?timeout=x |                                  | 400 | `timeout` must be a whole number of seconds
          POST   | /api/jobs                     | {"yaml":                         | 400 | the body is not JSON
          POST   | /api/jobs                     | []                               | 422 | the string `yaml`
          POST   | /api/validate                 | {"yaml":"","variables":{"N":1}}  | 422 | `variables.N` must be a string
          """)
  void saysWhatIsWrongWithARequest(
      String method, String path, String body, int status, String error) {
    Rest.Answer answer = rest.send(method, path, Objects.requireNonNullElse(body, ""));
    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.text("error")).contains(error);
  }

  @Test
  void takesOnlyJson() {
    assertThat(
            rest.with("Content-Type", "text/plain")
                .offer(Site.copy("orders.csv", "never.csv"))
                .status())
        .isEqualTo(415);
  }
}
