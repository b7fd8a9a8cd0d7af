package dev.teckel.internal.spark.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.api.RunListener;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder in which pipelines run on a real server. */
record Site(Path folder, String server, List<String> reported) {
  static final String SERVER =
      System.getenv().getOrDefault("SPARK_CONNECT_URL", "sc://127.0.0.1:15002");
  static final String BROKER = System.getenv().getOrDefault("KAFKA_BROKER", "127.0.0.1:19092");

  Site(Path folder) {
    this(folder, SERVER, new CopyOnWriteArrayList<>());
  }

  /** Runs the pipeline in a file, as a process that a test can kill. */
  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    new Site(file.getParent()).run(Files.readString(file));
  }

  JobBuilder job(String sections) {
    return onDuckDb(sections).backend("spark").backendOptions(Map.of("spark_connect_url", server));
  }

  JobBuilder onDuckDb(String sections) {
    return Teckel.job()
        .document(
            "p.yaml", sections.startsWith("version") ? sections : "version: \"3.0\"\n" + sections)
        .baseDirectory(folder)
        .variables(Map.of("broker", BROKER, "topic", String.valueOf(folder.getFileName())))
        .listener(
            new RunListener() {
              @Override
              public void diagnostic(Diagnostic diagnostic) {
                reported.add(diagnostic.message());
              }
            });
  }

  RunResult run(String sections) {
    return job(sections).build().run();
  }

  /** The code, line and message of each error of a run that must fail. */
  String failure(String sections) {
    TeckelException failure = catchThrowableOfType(TeckelException.class, () -> run(sections));
    assertThat(failure).as("the run's failure").isNotNull();
    return describe(failure.diagnostics());
  }

  static String describe(List<Diagnostic> errors) {
    return errors.stream()
        .map(
            error ->
                error.code().orElseThrow().code()
                    + (error.span().isKnown() ? " at " + error.span().line() : "")
                    + ": "
                    + error.message())
        .collect(Collectors.joining("\n"));
  }

  /** Starts a job on a thread of its own. The future gives how it ended, however that was. */
  static CompletableFuture<RunResult> start(Job job) {
    return CompletableFuture.supplyAsync(job::run, work -> new Thread(work).start())
        .exceptionally(failure -> job.result().orElseThrow());
  }

  /** Puts a file in place whole, as a stream needs. */
  void put(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.move(
        Files.writeString(folder.resolve(".arriving"), text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** The part files in a folder, as a reader who knows nothing of Spark's log finds them. */
  List<Path> parts(String name) {
    return partsIn(folder.resolve(name).toFile()).toList();
  }

  private static Stream<Path> partsIn(java.io.File within) {
    return Stream.ofNullable(within.listFiles())
        .flatMap(Stream::of)
        .flatMap(
            file ->
                file.getName().contains("=")
                    ? partsIn(file)
                    : Stream.of(file.toPath()).filter(path -> file.getName().startsWith("part-")));
  }

  List<String> lines(String name) {
    List<String> lines = new ArrayList<>();
    for (Path part : parts(name)) {
      try {
        lines.addAll(Files.readAllLines(part));
      } catch (java.nio.file.NoSuchFileException withdrawn) {
        // A batch that is stopped removes its files.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return lines;
  }

  boolean has(String name) {
    return Files.exists(folder.resolve(name));
  }

  /** Waits for something that a run must bring about before it ends. */
  static void await(Future<?> run, BooleanSupplier condition) throws Exception {
    Instant deadline = Instant.now().plusSeconds(240);
    while (!condition.getAsBoolean()) {
      if (run.isDone()) {
        throw new AssertionError("the run ended too soon: " + run.get());
      }
      assertThat(Instant.now()).as("the time").isBefore(deadline);
      Thread.sleep(20);
    }
  }
}
