package dev.teckel.internal.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.Job;
import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of the process that runs a Python engine. */
@ParameterizedClass
@ValueSource(strings = {"datafusion", "polars"})
@Timeout(180)
final class ChildProcessIT {
  private static final String QUICK =
      """
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
      output: [{name: t, format: json, path: t.json, mode: overwrite}]
      """;
  private static final String SLOW =
      """
      version: "3.0"
      input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
      transformation:
        - {name: many, select: {from: t, columns: ["explode(sequence(1, n)) as i"]}}
        - {name: last, select: {from: many, columns: ["max(sha2(repeat(cast(i as string), 9), 512)) as digest"]}}
      output: [{name: t, format: json, path: t.json}, {name: last, format: json, path: last.json}]
      """;

  /** More than starting takes, and far less than the slow pipeline. */
  private static final Duration BUSY = Duration.ofMillis(1500);

  private final String backend;
  private final Set<ProcessHandle> earlier =
      ProcessHandle.current().children().collect(Collectors.toSet());

  @TempDir Path folder;

  ChildProcessIT(String backend) {
    this.backend = backend;
  }

  /** A parent for a test to kill: the folder and the backend. */
  public static void main(String[] arguments) {
    job(Path.of(arguments[0]), arguments[1], SLOW).build().run();
  }

  private static JobBuilder job(Path folder, String backend, String pipeline) {
    return Teckel.job().document("pipeline.yaml", pipeline).baseDirectory(folder).backend(backend);
  }

  private JobBuilder quick() {
    return job(folder, backend, QUICK);
  }

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "n,m\n" + "2000000,1\n".repeat(10));
  }

  private Stream<ProcessHandle> children() {
    return ProcessHandle.current().children().filter(child -> !earlier.contains(child));
  }

  private static ProcessHandle busy(Callable<Stream<ProcessHandle>> candidates) throws Exception {
    while (true) {
      Optional<ProcessHandle> found =
          candidates
              .call()
              .filter(
                  child ->
                      child.info().totalCpuDuration().orElse(Duration.ZERO).compareTo(BUSY) > 0)
              .findFirst();
      if (found.isPresent()) {
        return found.get();
      }
      Thread.sleep(20);
    }
  }

  private void assertFailsWithoutTrace(CompletableFuture<?> run, ErrorCode code) {
    assertThatThrownBy(run::join)
        .cause()
        .isInstanceOfSatisfying(
            TeckelException.class,
            failure -> assertThat(failure.diagnostics().get(0).code()).contains(code));
    assertThat(children()).isEmpty();
    assertThat(folder.toFile().list()).containsExactly("t.csv");
  }

  @Test
  void endsWithItsRun() {
    quick().build().run();
    assertThat(children()).isEmpty();
  }

  @Test
  void aWarmOneServesTheNextRunAndIsReplacedIfItDies() {
    // No other test leaves a warm child of three threads.
    JobBuilder warm = quick().threads(3).backendOptions(Map.of("warm", "true"));
    warm.build().run();
    List<ProcessHandle> first = children().toList();
    warm.build().run();
    assertThat(children()).hasSize(1).isEqualTo(first);
    first.get(0).destroyForcibly();
    first.get(0).onExit().join();
    warm.build().run();
    assertThat(children()).hasSize(1).isNotEqualTo(first);
  }

  @Test
  void diesOnCancellation() throws Exception {
    Job job = job(folder, backend, SLOW).build();
    CompletableFuture<?> run = CompletableFuture.runAsync(job::run);
    busy(this::children);
    job.cancel();
    assertFailsWithoutTrace(run, ErrorCode.CANCELLED);
  }

  @Test
  void aCrashPublishesNothing() throws Exception {
    CompletableFuture<?> run = CompletableFuture.runAsync(job(folder, backend, SLOW).build()::run);
    busy(this::children).destroyForcibly();
    assertFailsWithoutTrace(run, ErrorCode.BACKEND);
  }

  @Test
  void diesWithAParentThatIsKilled() throws Exception {
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                folder.toString(),
                backend)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    ProcessHandle child = busy(parent::children);
    parent.destroyForcibly().waitFor();
    // Where nothing reaps an orphan it stays in the table of processes, but without a program.
    while (child.isAlive() && child.info().command().isPresent()) {
      Thread.sleep(20);
    }
    assertThat(folder.resolve("last.json")).doesNotExist();
  }

  @Test
  void aMissingPackageIsSaidPlainly() throws Exception {
    Path bare = folder.resolve("bare");
    assertThat(
            new ProcessBuilder("python3", "-m", "venv", "--without-pip", bare.toString())
                .start()
                .waitFor())
        .isZero();
    assertThatThrownBy(quick().backendOptions(Map.of("python", bare + "/bin/python")).build()::run)
        .hasMessageContaining("E-X-BACKEND")
        .hasMessageContaining("lacks a working `" + backend + "` package")
        .hasMessageContaining("teckel backends install " + backend);
  }

  @Test
  void theOptionWinsOverTheVariable() {
    JobBuilder job = quick().environment(Map.of("TECKEL_PYTHON", "/absent/variable"));
    assertThatThrownBy(job.build()::run)
        .hasMessageContaining("TECKEL_PYTHON names `/absent/variable`, which is no program");
    assertThatThrownBy(job.backendOptions(Map.of("python", "/absent/option")).build()::run)
        .hasMessageContaining("the option `python` names `/absent/option`");
  }

  @Test
  void anUnknownOptionIsRefused() {
    assertThatThrownBy(quick().backendOptions(Map.of("pyton", "x")).build()::run)
        .hasMessageContaining("the " + backend + " backend has no option `pyton`");
  }
}
