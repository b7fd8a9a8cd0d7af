package dev.teckel.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real {@code teckel serve}, from the distribution, on a port of its own. */
final class WorkerProcess implements AutoCloseable {
  static final Path TECKEL = Path.of(System.getProperty("teckel.distribution"), "bin", "teckel");
  private static final Pattern LISTENING = Pattern.compile("(?m)^listening on (\\S+)\n");

  private final Process process;
  private final Path log;
  private final String url;

  /** The log goes beside the working directory, which is the default root. */
  WorkerProcess(Path folder, Map<String, String> environment, String... options)
      throws IOException {
    log = Files.createTempFile(folder.getParent(), "worker", ".log");
    process =
        start(
            folder,
            environment,
            log,
            Stream.concat(Stream.of("serve"), Stream.of(options)).toList());
    Wait.until(
        "the worker listens or ends", () -> LISTENING.matcher(log()).find() || !process.isAlive());
    Matcher listening = LISTENING.matcher(log());
    assertThat(listening.find()).as(log()).isTrue();
    url = listening.group(1);
  }

  /** Starts the command with none of the worker's variables but those given. */
  static Process start(Path folder, Map<String, String> environment, Path log, List<String> words)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of("sh", TECKEL.toString()), words.stream()).toList());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("TECKEL_(?!PYTHON$).*") || name.equals("SPARK_CONNECT_URL"));
    builder.environment().put("TECKEL_PORT", "0");
    builder.environment().put("XDG_STATE_HOME", folder.resolveSibling("state").toString());
    builder.environment().putAll(environment);
    return builder
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  String url() {
    return url;
  }

  int port() {
    return URI.create(url).getPort();
  }

  String log() {
    try {
      return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Rest rest() {
    return new Rest(url, List.of());
  }

  /** The processes that run its jobs. */
  List<ProcessHandle> runners() {
    return process.children().toList();
  }

  void signal(String name) throws IOException, InterruptedException {
    signal(name, process.toHandle());
  }

  static void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  int exitStatus() {
    Wait.until("the worker ends", () -> !process.isAlive());
    return process.exitValue();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
