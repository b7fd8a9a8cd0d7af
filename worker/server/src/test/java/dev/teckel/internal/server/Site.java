package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.cli.Command;
import dev.teckel.internal.cli.args.CommandCall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A worker's root in a temporary folder, with a file outside it, and pipelines that tests share.
 */
record Site(Path root) {
  static final String ORDERS = "id,city,amount\n1,Oslo,30\n2,Lima,5\n3,Oslo,12\n";
  static final String PRIVATE = "not-for-clients";
  private static final String INPUT =
      "version: '3.0'\ninput:\n  - {name: orders, format: csv, path: '%s', options: {header: true, inferSchema: true}}\n";

  static Site in(Path temporary) throws IOException {
    Site site = new Site(Files.createDirectory(temporary.toRealPath().resolve("root")));
    site.write("orders.csv", ORDERS);
    site.write("../outside/private.csv", "word\n" + PRIVATE + "\n");
    return site;
  }

  static String copy(String from, String to) {
    return INPUT.formatted(from) + "output:\n" + output("orders", to);
  }

  /** The step is named {@code result}, reads {@code orders}, and stands on line 5. */
  static String step(String step, String to) {
    return INPUT.formatted("orders.csv")
        + "transformation:\n  - {name: result, "
        + step
        + "}\noutput:\n"
        + output("result", to);
  }

  static String output(String asset, String path) {
    return "  - {name: "
        + asset
        + ", format: csv, path: '"
        + path
        + "', mode: append, options: {header: true}}\n";
  }

  /** Stages {@code folder/quick.csv}, beside an output whose query would run for years. */
  static String endless(String folder) {
    return step(
            "sql: {views: [orders], query: 'SELECT max(a.id + b.id + c.id) AS n FROM range(100000) a, range(100000) b, range(100000) c'}",
            folder + "/endless.csv")
        + output("orders", folder + "/quick.csv");
  }

  WorkerProcess serve(String... options) throws IOException {
    return new WorkerProcess(root, Map.of(), options);
  }

  /** A {@code teckel} process. */
  record Call(Process process, Path log) implements AutoCloseable {
    /** Waits for the end, and gives what was printed. */
    String endsWith(int status) throws IOException {
      Wait.until("the command ends", () -> !process.isAlive());
      assertThat(process.exitValue()).as(Files.readString(log)).isEqualTo(status);
      return Files.readString(log);
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  Call start(Map<String, String> environment, String... words) throws IOException {
    Path log = Files.createTempFile(root.getParent(), "call", ".log");
    return new Call(WorkerProcess.start(root, environment, log, List.of(words)), log);
  }

  /** Runs the command in this JVM, checks its exit status, and gives what it printed. */
  String command(int status, Map<String, String> environment, String... words) {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Map<String, String> variables = new HashMap<>(environment);
    variables.putIfAbsent("XDG_STATE_HOME", root.resolveSibling("state").toString());
    int actual =
        new Command(
                new CommandCall(
                    List.of(words),
                    root,
                    variables,
                    InputStream.nullInputStream(),
                    said,
                    said,
                    false,
                    Optional.empty()))
            .run();
    assertThat(actual).as(said.toString(StandardCharsets.UTF_8)).isEqualTo(status);
    return said.toString(StandardCharsets.UTF_8);
  }

  /** The same for a pipeline on a worker. */
  String remote(int status, String url, String yaml, String... more) throws IOException {
    write("pipeline.yaml", yaml);
    return command(
        status,
        Map.of("TECKEL_REMOTE_URL", url),
        Stream.concat(Stream.of("run", "pipeline.yaml", "--backend", "remote"), Stream.of(more))
            .toArray(String[]::new));
  }

  Path write(String name, String text) throws IOException {
    Path file = root.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  String read(String name) throws IOException {
    return Files.readString(root.resolve(name));
  }

  /** Waits until the quick output of {@link #endless} has been staged. */
  void awaitStaging(String folder) {
    Wait.until(
        "an output is staged",
        () ->
            files(folder).stream()
                .anyMatch(file -> file.contains("quick.csv") && file.endsWith("data.csv")));
  }

  /** Every file below a folder, hidden or not. */
  List<String> files(String folder) {
    Path top = root.resolve(folder);
    while (Files.exists(top)) {
      try (Stream<Path> paths = Files.walk(top)) {
        return paths
            .filter(Files::isRegularFile)
            .map(path -> top.relativize(path).toString())
            .sorted()
            .toList();
      } catch (IOException | UncheckedIOException changedMeanwhile) {
        Thread.onSpinWait();
      }
    }
    return List.of();
  }
}
