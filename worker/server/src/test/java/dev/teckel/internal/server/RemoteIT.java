package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.testkit.Relay;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --backend remote}, beyond what the conformance cases show. */
class RemoteIT extends SharedWorker {
  @Test
  void pathsStartOnTheClientAndHooksRunThere() throws IOException {
    site.write("client/in.csv", Site.ORDERS);
    site.write(
        "client/p.yaml",
        Site.copy("in.csv", "out.csv")
            + "hooks: {postExecution: [{name: after, command: 'wc -l < out.csv'}]}");
    try (Site.Call call =
        new Site(site.root().resolve("client"))
            .start(
                Map.of(),
                "run",
                "p.yaml",
                "--backend",
                "remote",
                "--backend-option",
                "url=" + worker.url(),
                "--backend-option",
                "backend=duckdb")) {
      assertThat(call.endsWith(0)).contains("[after] 4", "wrote orders to out.csv (csv, 3 rows)");
    }
    assertThat(site.read("client/out.csv")).isEqualTo(Site.ORDERS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select: {from: orders, columns: [amont]}",
        "select: {from: orders, columns: ['CAST(city AS long)']}",
        "castColumns: {from: orders, columns: [{name: city, targetType: long}]}"
      })
  void saysWhatALocalRunSays(String step) throws IOException {
    String yaml = Site.step(step, "same.csv");
    int status = step.contains("amont") ? 2 : step.contains("CAST") ? 1 : 0;
    String remote = site.remote(status, worker.url(), yaml, "--dry-run");
    assertThat(remote.replaceAll("[\\d.]+ s", ""))
        .contains("pipeline.yaml:5:")
        .isEqualTo(
            site.command(status, Map.of(), "run", "pipeline.yaml", "--dry-run")
                .replaceAll("[\\d.]+ s", ""));
  }

  @Test
  void aChainOfStepsIsOneQuery() throws IOException {
    site.write(
        "pipeline.yaml", Site.step("where: {from: orders, filter: 'amount > 7'}", "never.csv"));
    assertThat(
            site.command(
                0,
                Map.of("TECKEL_REMOTE_URL", worker.url()),
                "explain",
                "pipeline.yaml",
                "--sql",
                "--backend",
                "remote"))
        .contains("read_csv")
        .isEqualTo(site.command(0, Map.of(), "explain", "pipeline.yaml", "--sql"));
  }

  @Test
  void noDatasetCrossesTheWire() throws IOException {
    site.write(
        "many.csv",
        IntStream.range(0, 200_000)
            .mapToObj(i -> i + ",Oslo\n")
            .collect(Collectors.joining("", "id,city\n", "")));
    AtomicLong passed = new AtomicLong();
    try (Relay relay = new Relay(worker.port())) {
      relay.meddler =
          bytes -> {
            passed.addAndGet(bytes.length());
            return Optional.empty();
          };
      site.remote(
          0,
          relay.url(),
          Site.copy("many.csv", "many-again.csv")
              + "quality: [{suite: s, target: orders, checks: [{type: uniqueness, columns: [id]}]}]");
      assertThat(site.read("many-again.csv")).isEqualTo(site.read("many.csv"));
      assertThat(passed.get()).isLessThan(site.read("many.csv").length() / 20);
    }
  }

  @Test
  void publishesOnceThoughTheAnswerIsLost() throws IOException {
    AtomicBoolean lost = new AtomicBoolean();
    Relay.Tap once =
        (toServer, bytes) ->
            Relay.cutIf(!toServer && bytes.contains("appended.csv") && !lost.getAndSet(true));
    try (Relay relay = new Relay(worker.port(), () -> once)) {
      assertThat(site.remote(0, relay.url(), Site.copy("orders.csv", "appended.csv")))
          .contains("wrote orders to appended.csv (csv, 3 rows)");
      assertThat(lost).isTrue();
      assertThat(site.read("appended.csv")).isEqualTo(Site.ORDERS);
    }
  }

  @Test
  void oneOutputThatFailsLeavesNoOther() throws IOException {
    site.remote(
        1,
        worker.url(),
        Site.step("select: {from: orders, columns: ['1 / (id - 3)']}", "both/bad.csv")
            + Site.output("orders", "both/good.csv"));
    assertThat(site.files("both")).isEmpty();
  }

  @Test
  void aCallHasADeadline() throws IOException {
    assertThat(site.remote(1, worker.url(), Site.endless("late"), "--backend-option", "timeout=1"))
        .contains("E-X-BACKEND", "did not finish a call in 1 s");
    assertThat(site.files("late")).isEmpty();
    assertThat(rest.metric("teckel_sessions_open")).isZero();
  }

  @Test
  void aCancelledClientStopsTheWorkersQuery() throws IOException {
    site.write("endless.yaml", Site.endless("stopped"));
    try (Site.Call call =
        site.start(
            Map.of("TECKEL_REMOTE_URL", worker.url()),
            "run",
            "endless.yaml",
            "--backend",
            "remote")) {
      site.awaitStaging("stopped");
      call.process().destroy();
      assertThat(call.endsWith(1)).contains("E-X-CANCELLED", "nothing was published");
    }
    assertThat(site.files("stopped")).isEmpty();
    assertThat(rest.metric("teckel_sessions_open")).isZero();
  }

  @Test
  void aWrongAddressOrEngineIsNamed() throws IOException {
    String copy = Site.copy("orders.csv", "never.csv");
    assertThat(site.remote(2, "", copy))
        .contains("backend `remote` has no address", "TECKEL_REMOTE_URL");
    assertThat(site.remote(2, "http://me:hunter2@host/x", copy))
        .contains("is not a worker's address")
        .doesNotContain("hunter2");
    assertThat(site.remote(2, worker.url(), copy, "--backend-option", "backend=duckbd"))
        .contains("the worker has no backend `duckbd`", "did you mean `duckdb`?");
    try (Service other = new Service(1)) {
      assertThat(site.remote(1, other.address(), copy))
          .contains("E-X-BACKEND", "cannot be reached");
    }
  }
}
