package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.protocol.v1.CancelJobRequest;
import dev.teckel.internal.protocol.v1.CreateSessionRequest;
import dev.teckel.internal.protocol.v1.JobResponse;
import dev.teckel.internal.protocol.v1.ListJobsRequest;
import io.grpc.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A worker with small bounds, each of which is met. */
class BoundsIT extends SharedWorker {
  @Override
  List<String> options() {
    return List.of(
        "--max-queue",
        "2",
        "--max-history",
        "4",
        "--max-request",
        "16K",
        "--max-sessions",
        "2",
        "--max-handles",
        "12",
        "--memory",
        "200M");
  }

  @Override
  Map<String, String> variables() {
    return Map.of("TECKEL_MAX_CONCURRENCY", "1");
  }

  @Test
  void aFullQueueRefusesUntilThereIsRoom() {
    String running = rest.submit(Site.endless("running"));
    site.awaitStaging("running");
    String first = rest.submit(Site.copy("orders.csv", "queue/first.csv"));
    String second = rest.submit(Site.copy("orders.csv", "queue/second.csv"));
    String third = Site.copy("orders.csv", "queue/third.csv");
    Rest.Answer full = rest.offer(third);
    assertThat(full.status()).isEqualTo(429);
    assertThat(full.header("retry-after")).isEqualTo("1");
    assertThat(
            Rpc.refused(
                Status.Code.RESOURCE_EXHAUSTED, () -> rpc.teckel().submitJob(Rpc.pipeline(third))))
        .contains("queue of jobs is full");
    assertThat(
            List.of(
                rest.metric("teckel_jobs_running"),
                rest.metric("teckel_jobs_queued"),
                rest.metric("teckel_jobs_rejected_total")))
        .containsExactly(1.0, 2.0, 2.0);

    assertThat(
            rpc.teckel()
                .cancelJob(CancelJobRequest.newBuilder().setJobId(first).build())
                .getStatus())
        .isEqualTo("cancelled");
    assertThat(rest.get("/api/jobs/" + first).json())
        .containsKey("report")
        .doesNotContainKey("started_at");
    String admitted = rest.submit(third);
    assertThat(rest.statusOf(second)).isEqualTo("queued");
    rest.send("DELETE", "/api/jobs/" + running, "");
    assertThat(rest.await(admitted).text("status")).isEqualTo("completed");
    assertThat(site.files("queue")).containsExactly("second.csv", "third.csv");
  }

  @Test
  void onlyTheLastJobsAreRemembered() {
    List<String> jobs =
        IntStream.range(0, 6)
            .mapToObj(i -> rest.run(Site.copy("orders.csv", "history.csv")).text("id"))
            .toList();
    assertThat(rpc.teckel().listJobs(ListJobsRequest.getDefaultInstance()).getJobsList())
        .extracting(JobResponse::getId)
        .isEqualTo(jobs.subList(2, 6));
    assertThat(rest.get("/api/jobs/" + jobs.get(0)).status()).isEqualTo(404);
  }

  @Test
  void aJobThatNeedsMoreThanItsShareFailsAlone() {
    assertThat(worker.log()).contains("1 at a time, with 200 MiB each");
    String greedy =
        Site.step(
            "sql: {views: [orders], query: 'SELECT size(collect_list(a.id + b.id)) AS n FROM range(20000) a, range(20000) b'}",
            "greedy.csv");
    assertThat(rest.run(greedy).text("error")).contains("ran out of memory", "/200.0 MiB used");
    assertThat(rest.run(Site.copy("orders.csv", "modest.csv")).text("status"))
        .isEqualTo("completed");
  }

  @Test
  void aLargeRequestIsRefused() throws IOException {
    String yaml = Site.copy("orders.csv", "never.csv") + "#".repeat(20_000);
    Rest.Answer answer = rest.offer(yaml);
    assertThat(answer.status()).isEqualTo(413);
    assertThat(answer.text("error")).contains("--max-request");
    Rpc.refused(Status.Code.RESOURCE_EXHAUSTED, () -> rpc.teckel().submitJob(Rpc.pipeline(yaml)));
    Rpc.refused(
        Status.Code.RESOURCE_EXHAUSTED,
        () -> rpc.teckel().submitJob(Rpc.pipeline(yaml.repeat(100))));
    Rpc.refused(
        Status.Code.RESOURCE_EXHAUSTED,
        () -> rpc.teckel().withCompression("gzip").submitJob(Rpc.pipeline(yaml.repeat(100))));
    assertThat(
            site.remote(
                1,
                worker.url(),
                Site.step(
                    "where: {from: orders, filter: \"city <> '" + "x".repeat(20_000) + "'\"}",
                    "never.csv")))
        .contains("E-X-LIMIT", "--max-request");
  }

  @Test
  void theResponsesOfEnrichTravelInPieces() throws IOException {
    try (Service service = new Service(4000)) {
      site.remote(0, worker.url(), service.enriching("id", "enriched.csv"));
      assertThat(service.calls()).isEqualTo(3);
      assertThat(site.read("enriched.csv"))
          .contains(
              "1,Oslo,30," + "/1".repeat(4000) + "\n", "3,Oslo,12," + "/3".repeat(4000) + "\n");
    }
  }

  @Test
  void sessionsAndHandlesAreCounted() {
    String one = rpc.session();
    String two = rpc.session();
    assertThat(Rpc.refused(Status.Code.RESOURCE_EXHAUSTED, rpc::session))
        .contains("--max-sessions");
    IntStream.range(0, 12).forEach(i -> rpc.read(one, "orders.csv"));
    assertThat(Rpc.refused(Status.Code.RESOURCE_EXHAUSTED, () -> rpc.read(one, "orders.csv")))
        .contains("--max-handles");
    assertThat(rpc.append(two, rpc.read(two, "orders.csv"), "other.csv", "")).isEqualTo(3);
    rpc.close(one);
    rpc.close(two);
    assertThat(rest.metric("teckel_handles_open")).isZero();
    rpc.close(rpc.session());
  }

  @Test
  void aSilentSessionExpires() {
    String session =
        rpc.teckel()
            .createSession(CreateSessionRequest.newBuilder().setLeaseSeconds(1).build())
            .getSessionId();
    Wait.until("the session expires", () -> rest.metric("teckel_sessions_open") == 0);
    Rpc.refused(Status.Code.NOT_FOUND, () -> rpc.read(session, "orders.csv"));
    assertThat(worker.log()).contains("session=" + session + " expired");
  }
}
