package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.protocol.v1.InspectSourceRequest;
import dev.teckel.internal.runtime.json.JsonTree;
import io.grpc.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a worker that allows nothing refuses. */
class ConfinementIT extends SharedWorker {
  private static final String COPY = Site.copy("orders.csv", "refused/copy.csv");

  @BeforeAll
  void link() throws IOException {
    Path outside = site.root().resolveSibling("outside");
    Files.createSymbolicLink(site.root().resolve("door"), outside);
    Files.createSymbolicLink(
        site.write("parts/a.csv", "word\nopen\n").resolveSibling("b.csv"),
        outside.resolve("private.csv"));
  }

  @AfterEach
  void nothingGotOutOrIn() {
    assertThat(site.files("../outside")).containsExactly("private.csv");
    assertThat(site.files("refused")).isEmpty();
    assertThat(rest.get("/api/jobs").body() + worker.log()).doesNotContain(Site.PRIVATE);
  }

  private String refusal(Map<String, ?> request) {
    Rest.Answer answer = rest.post("/api/jobs", request);
    assertThat(answer.status()).as(answer.body()).isEqualTo(400);
    assertThat(answer.body()).doesNotContain(Site.PRIVATE);
    return answer.text("error");
  }

  private String refusal(String yaml) {
    return refusal(Map.of("yaml", yaml));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/private.csv",
        "OUTSIDE/private.csv",
        "file://OUTSIDE/private.csv",
        "../out*/*.csv",
        "door/private.csv",
        "door",
        "d*/*.csv",
        "**/private.csv",
        "parts",
        "parts/*.csv",
        "door/../outside/private.csv"
      })
  void noCallReadsOutsideTheRoots(String spelling) throws IOException {
    String path = spelling.replace("OUTSIDE", site.root().resolveSibling("outside").toString());
    assertThat(rest.run(Site.copy(path, "refused/read.csv")).text("error")).contains("E-X-PATH");
    assertThat(site.remote(1, worker.url(), Site.copy(path, "refused/read.csv"), "--root", "/"))
        .contains("E-X-PATH");
    assertThat(
            Rpc.refused(
                Status.Code.INVALID_ARGUMENT,
                () ->
                    rpc.teckel()
                        .inspectSource(
                            InspectSourceRequest.newBuilder()
                                .setFormat("csv")
                                .setPath(path)
                                .build())))
        .contains("E-X-PATH");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../outside/new.csv", "door/new.csv", "parts/b.csv", "door"})
  void noCallWritesOutsideTheRoots(String path) throws IOException {
    assertThat(rest.run(Site.copy("orders.csv", path)).text("error")).contains("E-X-PATH");
    assertThat(site.remote(1, worker.url(), Site.copy("orders.csv", path))).contains("E-X-PATH");
    String session = rpc.session();
    assertThat(
            Rpc.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> rpc.append(session, rpc.read(session, "orders.csv"), path, "")))
        .contains("E-X-PATH");
    rpc.close(session);
    assertThat(site.read("../outside/private.csv")).isEqualTo("word\n" + Site.PRIVATE + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aNameThatOnlyLooksLikeAWayOutIsNone(String format) throws IOException {
    site.write("[a]/kept.csv", Site.ORDERS);
    String name = "[a]\\..\\..\\outside\\private." + format;
    String input = "version: '3.0'\ninput: [{name: t, format: %s, path: '%s'}]\n";
    String output = "output: [{name: t, format: %s, path: '%s'}]\n";
    String writing = input.formatted("csv", "orders.csv") + output.formatted(format, name);
    String reading = input.formatted(format, name) + output.formatted("csv", "refused/read.csv");
    assertThat(rest.run(writing).text("status")).isEqualTo("completed");
    assertThat(rest.run(reading).text("error")).contains("E-X-PATH", "backslash");
  }

  @Test
  void partitionsStayInTheirFolder() {
    String yaml =
        Site.step(
                "select: {from: orders, columns: [id, \"'/../../../../../../outside/x' as `../../../../../../outside/y`\"]}",
                "keys")
            .replace(
                "append, options: {",
                "append, options: {partitionBy: '../../../../../../outside/y', ");
    assertThat(rest.run(yaml).text("status")).isEqualTo("completed");
    assertThat(site.files("keys")).hasSize(1);
    String way = "[a]\\..\\..\\outside\\parts";
    assertThat(rest.run(yaml.replace("'keys'", "'" + way + "'")).text("error"))
        .contains("E-X-PATH", "backslash");
    assertThat(
            rest.run(Site.step("repartition: {from: orders, numPartitions: 2}", way))
                .text("status"))
        .isEqualTo("completed");
    assertThat(site.files(way)).isNotEmpty();
  }

  @Test
  void norDoTheFilesBesideTheOutputs() {
    assertThat(
            refusal(
                COPY
                    + "config: {notifications: {onSuccess: [{channel: file, path: door/told.json}]}}"))
        .contains("E-X-PATH");
    assertThat(
            rest.run(
                    COPY.replace(
                        "inferSchema: true", "mode: DROPMALFORMED, badRecordsPath: door/bad.json"))
                .text("error"))
        .contains("E-X-PATH");
    assertThat(
            rest.run(
                    Site.step(
                        "assertion: {from: orders, onFailure: drop, checks: [{rule: 'id > 1'}], rejects: {path: door/rejects.csv, format: csv}}",
                        "refused/a.csv"))
                .text("error"))
        .contains("E-X-PATH");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM read_csv('FILE')",
        "SELECT * FROM 'FILE'",
        "WITH \"FILE[É]*.csv\" AS (SELECT 1) SELECT * FROM \"FILE[é]*.csv\"",
        "SELECT (SELECT content FROM read_text('FILE')) AS leak FROM orders",
        "SELECT * FROM glob('FILE')",
        "SELECT * FROM query('FROM read_csv(''FILE'')')",
        "SELECT getenv('WORD') AS leak",
        "COPY orders TO 'FILE.copy'",
        "SELECT 1; ATTACH 'FILE.db'"
      })
  void nativeSqlNeedsLeaveAndSeesOnlyItsViews(String query) throws IOException {
    String text =
        JsonTree.write(
            query.replace("FILE", site.root().resolveSibling("outside/private.csv").toString()));
    String yaml =
        Site.step(
            "sql: {dialect: native, views: [orders], query: " + text + "}", "refused/sql.csv");
    assertThat(rest.offer(yaml).text("error")).contains("--allow code");
    site.write("native.yaml", yaml);
    assertThat(site.command(2, Map.of(), "run", "native.yaml"))
        .containsAnyOf("E-REF-001", "E-X-SYNTAX");
  }

  @Test
  void aFileOfSqlLiesWithinTheRoots() {
    assertThat(
            rest.offer(Site.step("sql: {file: ../outside/private.csv}", "refused/sql.csv"))
                .text("error"))
        .contains("E-X-PATH")
        .doesNotContain(Site.PRIVATE);
  }

  @Test
  void includedFilesLieWithinTheRootsAndAreJudged() throws IOException {
    assertThat(refusal(COPY + "include: [../outside/a.sql]")).contains("E-X-PATH");
    assertThat(refusal(COPY + "include: [door/*]")).contains("E-X-PATH").doesNotContain("private");
    site.write(
        "hooked.yaml",
        "hooks: {preExecution: [{name: mark, command: 'mkdir refused; touch refused/ran'}]}");
    assertThat(refusal(COPY + "include: [hooked.yaml]"))
        .contains("hook `mark` runs a command", "hooked.yaml:1:");
  }

  @Test
  void aClientsOwnRootNarrowsTheWorkers() throws IOException {
    Files.createSymbolicLink(
        site.write("narrow/a.csv", Site.ORDERS).resolveSibling("b.csv"),
        site.root().resolve("orders.csv"));
    assertThat(
            site.remote(
                1, worker.url(), Site.copy("narrow/*.csv", "narrow/out"), "--root", "narrow"))
        .contains("E-X-PATH", "b.csv");
    assertThat(site.remote(1, worker.url(), COPY, "--root", "../outside"))
        .contains("no `--root` of this run lies within the worker's");
  }

  @Test
  void theEnvironmentAndTheSecretsAreHidden() {
    String variable = Site.copy("${WORD}.csv", "refused/a.csv");
    assertThat(refusal(variable)).contains("E-VAR-001", "--allow environment");
    assertThat(rest.post("/api/explain", Map.of("yaml", variable)).text("error"))
        .contains("E-VAR-001");
    assertThat(refusal(Site.copy("${TECKEL_SECRET__KEY}", "refused/a.csv"))).contains("E-VAR-001");
    assertThat(
            refusal(
                Site.copy("{{secrets.key}}", "refused/a.csv")
                    + "secrets: {keys: {key: {key: key}}}"))
        .contains("E-SECRET-001", "--allow secrets");
  }

  @Test
  void noHookRunsAndNoClassLoads() {
    assertThat(
            refusal(
                COPY
                    + "hooks: {postExecution: [{name: mark, command: 'mkdir refused; touch refused/ran'}]}"))
        .isEqualTo(
            """
            validation failed: error[E-X-UNSUPPORTED]: hook `mark` runs a command, which this worker does not allow
             --> pipeline.yaml:6:47
            6 | hooks: {postExecution: [{name: mark, command: 'mkdir refused; touch refused/ran'}]}
              |                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
              = help: its operator can start it with `--allow hooks`""");
    assertThat(
            refusal(
                COPY
                    + "config: {components: {transformers: [{name: c, class: example.Anything}]}}"))
        .contains("--allow code");
  }

  @Test
  void itConnectsNowhere() throws IOException {
    try (Service service = new Service(1)) {
      String address = service.address();
      for (String yaml :
          List.of(
              service.enriching("city", "refused/a.csv"),
              Site.copy("absent.csv", "refused/a.csv")
                  + "config: {notifications: {onFailure: [{channel: webhook, url: 'http://"
                  + address
                  + "/'}]}}",
              Site.copy("http://" + address + "/a.csv", "refused/a.csv"),
              Site.copy("http://" + address + "/a", "refused/a.csv")
                  .replaceFirst("csv", "rest")
                  .replaceFirst("header: true(, inferSchema: true)?", "records: data"),
              Site.copy("orders.csv", "s3a://" + address + "/a"),
              Site.copy("jdbc:postgresql://" + address + "/db", "refused/a.csv")
                  .replaceFirst("csv", "jdbc"))) {
        assertThat(refusal(yaml)).contains("--allow network");
      }
      assertThat(
              refusal(
                  Map.of(
                      "yaml",
                      COPY,
                      "backend_options",
                      Map.of("spark_connect_url", "sc://" + address))))
          .contains("--allow network");
      assertThat(
              refusal(
                  Map.of(
                      "yaml",
                      COPY,
                      "backend",
                      "remote",
                      "backend_options",
                      Map.of("url", address))))
          .contains("no backend `remote`");
      assertThat(service.calls()).isZero();
    }
  }

  @Test
  void foreignPagesAndNamesAreRefused() throws IOException {
    for (String origin :
        List.of(
            "https://foreign.example",
            "null",
            "http://localhost:3001",
            EDITOR + ".foreign.example")) {
      Rest.Answer answer = rest.with("Origin", origin).offer(COPY);
      assertThat(answer.status()).as(origin).isEqualTo(403);
      assertThat(answer.header("access-control-allow-origin")).isEmpty();
      assertThat(
              rest.with("Origin", origin, "Content-Type", "application/grpc-web+proto")
                  .send("POST", "/teckel.v1.TeckelService/Health", "\0\0\0\0\0")
                  .status())
          .isEqualTo(403);
    }
    assertThat(
            rest.with("Origin", EDITOR).get("/api/jobs/none").header("access-control-allow-origin"))
        .isEqualTo(EDITOR);
    for (String host :
        List.of(
            "foreign.example",
            "localhost.foreign.example:" + worker.port(),
            "127.0.0.1.foreign.example",
            "192.0.2.1")) {
      assertThat(statusFor(host)).as(host).startsWith("HTTP/1.1 403");
    }
    for (String host :
        List.of("localhost:" + worker.port(), "[::1]:1", "Worker.Example", "other.example")) {
      assertThat(statusFor(host)).as(host).startsWith("HTTP/1.1 200");
    }
    assertThat(rest.metric("teckel_requests_refused_total{reason=\"host\"}")).isEqualTo(4);
  }

  @Override
  Map<String, String> variables() {
    return Map.of("TECKEL_ALLOWED_HOSTS", "worker.example");
  }

  /** The JDK's client will not set this header. */
  private String statusFor(String host) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), worker.port())) {
      socket
          .getOutputStream()
          .write(
              ("GET /api/jobs HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                  .getBytes(StandardCharsets.US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
