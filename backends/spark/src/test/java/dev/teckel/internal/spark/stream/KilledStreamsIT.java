package dev.teckel.internal.spark.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.run.RunResult;
import dev.teckel.spark.Engines;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After a kill in the middle of a batch, a restart loses and repeats no row. */
class KilledStreamsIT {
  private static final int FILES = 6;
  private static final int ROWS = 20_000;
  private static final String PIPELINE =
      """
      streamingInput:
        - {name: rows, format: csv, path: in, options: {schema: "id long", maxFilesPerTrigger: 1}}
      streamingOutput:
        - {name: rows, format: csv, path: out, checkpointLocation: state, trigger: "%s"}
      """;
  private static final String ENDLESS = PIPELINE.formatted("processingTime:10 milliseconds");

  @TempDir private Path folder;

  private static void putFiles(Site site, int from, int to) throws IOException {
    for (int file = from; file < to; file++) {
      site.put(
          "in/" + file + ".csv",
          IntStream.range(file * ROWS, (file + 1) * ROWS)
              .mapToObj(id -> id + "\n")
              .collect(Collectors.joining()));
    }
  }

  private static void assertEveryRowOnce(Site site) {
    assertThat(site.lines("out").stream().mapToInt(Integer::parseInt).sorted().toArray())
        .isEqualTo(IntStream.range(0, FILES * ROWS).toArray());
  }

  @Test
  void ofTheClient() throws Exception {
    Site site = new Site(folder);
    putFiles(site, 0, FILES - 1);
    site.put("p.yaml", ENDLESS);
    Process client =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Site.class.getName(),
                folder.resolve("p.yaml").toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    try {
      Site.await(client.onExit(), () -> site.parts("out").size() >= 2);
    } finally {
      client.destroyForcibly().waitFor();
    }
    putFiles(site, FILES - 1, FILES);

    site.run(PIPELINE.formatted("once"));

    assertEveryRowOnce(site);
  }

  @Test
  void ofTheServer() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Site doomed = new Site(folder, "sc://127.0.0.1:" + port, new CopyOnWriteArrayList<>());
    putFiles(doomed, 0, FILES);
    CompletableFuture<RunResult> run;
    try {
      Engines.run("start", "spark", "--port", Integer.toString(port));
      run = Site.start(doomed.job(ENDLESS).build());
      Site.await(run, () -> doomed.parts("out").size() >= 2);
    } finally {
      Engines.run("kill", "spark", "--port", Integer.toString(port));
    }
    assertThat(run.get(60, TimeUnit.SECONDS).errors())
        .extracting(error -> error.code().orElseThrow())
        .containsExactly(ErrorCode.BACKEND);
    // The kill may have come between two batches, so one file of a batch under way is made sure of.
    doomed.put("out/part-00000-" + UUID.randomUUID() + "-c000.csv", "0\n1\n");

    Site site = new Site(folder);
    site.run(PIPELINE.formatted("once"));

    assertEveryRowOnce(site);
  }
}
