package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.Job;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * On a server that wants a token, has a folder of its own through a mount namespace, and is killed
 * at the end.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OwnServerIT {
  private static final String TOKEN = "open-sesame";

  /** Caches an asset on disk, and then keeps every core busy for days. */
  private static final String ENDLESS =
      """
    config: {cache: {defaultStorageLevel: DISK_ONLY}}
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation:
      - {name: u, where: {from: t, filter: "id = '1'"}}
      - {name: s, sql: {dialect: native, views: [t, u], query: "SELECT r.id FROM range(99999999999999) r, t, u WHERE xxhash64(r.id, t.id, u.id) = 1"}}
      - {name: parts, coalesce: {from: s, numPartitions: 2}}
    output: [{name: parts, format: csv, path: parts}]
    """;

  @TempDir static Path hidden;
  private static int port;
  @TempDir Path folder;
  private Runs runs;

  @BeforeAll
  static void start() throws IOException {
    port = Engines.freePort();
    Engines.run("install", "spark");
    Engines.command(
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        "mount -t tmpfs tmpfs \"$0\" && printf 'id\\n7\\n' >\"$0/t.csv\" && exec \"$@\"",
        hidden.toString(),
        Engines.SCRIPT,
        "start",
        "spark",
        "--port",
        "" + port,
        // A task that is being killed can store a block again after its cache was released. Spark
        // removes such a block at its next collection, and never one that is still cached.
        "spark.cleaner.periodicGC.interval=5s",
        "spark.connect.authenticate.token=" + TOKEN);
  }

  @AfterAll
  static void stop() {
    Engines.run("kill", "spark", "--port", "" + port);
  }

  @BeforeEach
  void writeInput() throws IOException {
    runs = new Runs(folder, "sc://localhost:" + port + "/;token=" + TOKEN);
    runs.write("t.csv", "id\n1\n2\n");
  }

  @Test
  void aWrongTokenIsRefusedAndNotShown() {
    assertThat(
            new Runs(folder, "sc://localhost:" + port + "/;token=hush").failure(Runs.COPY).render())
        .startsWith(
            "error[E-X-BACKEND]: the Spark server at localhost:"
                + port
                + " refused the credentials")
        .doesNotContain("hush");
  }

  @Test
  void aServerBehindTlsIsReachedOnceItIsTrusted(@TempDir Path keys) throws Exception {
    try (TlsProxy proxy = new TlsProxy(keys, port)) {
      Runs secure =
          new Runs(folder, "sc://127.0.0.1:" + proxy.port() + "/;use_ssl=true;token=" + TOKEN);
      assertThat(secure.failure(Runs.COPY).render())
          .startsWith("error[E-X-BACKEND]")
          .doesNotContain(TOKEN);
      proxy.trust();
      secure.run(Runs.COPY);
      assertThat(runs.read("out.csv")).isEqualTo("id\n1\n2\n");
    }
  }

  @Test
  void filesThatOnlyTheServerHasAreReadAndWrittenThere() throws IOException {
    Runs apart = new Runs(hidden, runs.url());
    apart.write("t.csv", "id\nnot the server's\n");
    assertThat(apart.failure(Runs.COPY.replace("out.csv", "out")).message())
        .isEqualTo(
            "asset `t` is at `t.csv` on this machine, and the Spark server does not see that file");
    Files.delete(hidden.resolve("t.csv"));
    RunResult result = apart.run(Runs.COPY.replace("out.csv", "out"));
    assertThat(result.warnings())
        .map(Diagnostic::message)
        .containsExactly(
            "output `t` is written among the Spark server's own files, and committed apart from the other outputs, as the server does not see this machine's",
            "input `t` is read from the Spark server's own files, as this machine has none there");
    assertThat(apart.names("")).isEmpty();
    runs.run(Runs.COPY.replace(" t.csv", " " + hidden.resolve("out").toString()));
    assertThat(runs.read("out.csv")).isEqualTo("id\n7\n");
  }

  @Test
  void thereOneFileAndOverwritingAnInputAreRefused() {
    Runs apart = new Runs(hidden, runs.url());
    assertThat(apart.failure(Runs.COPY).code()).contains(ErrorCode.UNSUPPORTED);
    assertThat(
            apart
                .failure(
                    Runs.COPY
                        .replace(" t.csv", " data")
                        .replace("out.csv", "data, mode: overwrite"))
                .code())
        .contains(ErrorCode.UNSUPPORTED);
  }

  @Test
  void thereNothingIsCommittedUnlessEveryOutputIsComputed() {
    Runs apart = new Runs(hidden, runs.url());
    assertThat(
            apart
                .failure(
                    """
    input: [{name: t, format: csv, path: t.csv, options: {header: true}}]
    transformation: [{name: bad, select: {from: t, columns: ["id / 0 as x"]}}]
    output: [{name: t, format: csv, path: first}, {name: bad, format: csv, path: second}]
    """)
                .code())
        .contains(ErrorCode.ARITHMETIC);
    assertThat(
            apart.failure(Runs.COPY.replace(" t.csv", " first").replace("out.csv", "third")).code())
        .contains(ErrorCode.INPUT_UNREADABLE);
  }

  @Test
  void cancellingStopsTheJobAndReleasesTheCache() throws Exception {
    Job job = runs.job(ENDLESS).build();
    CompletableFuture<RunResult> run = started(job);
    job.cancel();
    assertThatThrownBy(run::join).hasMessageContaining("E-X-CANCELLED");
    Engines.await(() -> !holdsBlocks());
    assertThat(runs.names("")).containsExactly("t.csv");
    assertThat(runs.run(Runs.COPY).rows()).as("a run that needs the freed cores").isEqualTo(2);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aServerThatDiesFailsTheRunAndNothingIsPublished() throws Exception {
    CompletableFuture<RunResult> run = started(runs.job(ENDLESS).build());
    stop();
    assertThatThrownBy(() -> run.get(1, TimeUnit.MINUTES))
        .hasMessageContaining(
            "error[E-X-BACKEND]: the Spark server at localhost:" + port + " does not answer");
    assertThat(runs.names("")).containsExactly("t.csv");
  }

  private CompletableFuture<RunResult> started(Job job) throws Exception {
    CompletableFuture<RunResult> run = CompletableFuture.supplyAsync(job::run);
    Engines.await(() -> run.isDone() || (holdsBlocks() && isWriting()));
    assertThat(run).isNotDone();
    return run;
  }

  private boolean isWriting() {
    return finds(folder, "attempt_");
  }

  private static boolean holdsBlocks() {
    Path cache =
        Path.of(
            System.getenv()
                .getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"));
    return finds(cache.resolve("teckel/servers/spark-" + port + "/local"), "rdd_");
  }

  private static boolean finds(Path file, String prefix) {
    String[] children = file.toFile().list();
    return file.getFileName().toString().startsWith(prefix)
        || (children != null
            && Stream.of(children).anyMatch(child -> finds(file.resolve(child), prefix)));
  }
}
