package dev.teckel.internal.files.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.model.WriteMode;
import dev.teckel.spi.CommitUnknownException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublicationTest {
  private Path folder;
  private PublishContext surroundings;

  @BeforeEach
  void enter(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    surroundings = SampleRun.surroundings(folder, step -> {});
  }

  @Test
  void threadsThatAppendAtOnceLoseNothing() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    List<Callable<Void>> runs = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      String content = "run " + i;
      List<String> paths = i % 2 == 0 ? List.of("deep/a", "deep/b") : List.of("deep/b", "deep/a");
      runs.add(
          () -> {
            new Recovery(surroundings).around(folder, SampleRun.ORIGIN);
            Map<Destination, String> parts = new LinkedHashMap<>();
            paths.forEach(path -> parts.put(destination(path, WriteMode.APPEND), "part-0.csv"));
            SampleRun.publish(surroundings, parts, content);
            return null;
          });
    }
    for (Future<Void> run : threads.invokeAll(runs)) {
      run.get();
    }
    threads.shutdown();
    assertThat(SampleRun.read(folder.resolve("deep/a")).values())
        .hasSize(30)
        .doesNotHaveDuplicates();
    assertThat(SampleRun.read(folder.resolve("deep/a")))
        .isEqualTo(SampleRun.read(folder.resolve("deep/b")));
    assertThat(SampleRun.read(folder)).hasSize(60);
  }

  @Test
  void aCancelledRunLeavesNoTrace() throws IOException {
    SampleRun.write(folder, SampleRun.BEFORE);
    assertThatThrownBy(
            () ->
                SampleRun.publish(
                    new PublishContext(
                        surroundings.workspace(), () -> true, note -> {}, step -> {})))
        .hasMessage("error[E-X-CANCELLED]: the run was cancelled");
    assertThat(SampleRun.read(folder)).isEqualTo(SampleRun.BEFORE);
  }

  @Test
  void anInterruptionAfterTheCommitDoesNotStopIt() throws IOException {
    SampleRun.write(folder, SampleRun.BEFORE);
    SampleRun.publish(
        SampleRun.surroundings(
            folder,
            step -> {
              if (step.startsWith("committed")) {
                Thread.currentThread().interrupt();
              }
            }));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(SampleRun.read(folder)).isEqualTo(SampleRun.AFTER);
  }

  @Test
  void theModeIsCheckedAgainUnderTheLock() throws IOException {
    assertThatThrownBy(
            () ->
                SampleRun.publish(
                    writing("staged", "out.csv"),
                    Map.of(destination("out.csv", WriteMode.ERROR), ""),
                    "new"))
        .hasMessage(
            """
        error[E-IO-002]: output `t` would be written to `out.csv`, which already exists
          = help: set `mode` to `overwrite`, `append` or `ignore`, or remove it""");
    SampleRun.publish(
        writing("staged", "kept.csv"),
        Map.of(destination("kept.csv", WriteMode.IGNORE), ""),
        "new");
    assertThat(SampleRun.read(folder)).isEqualTo(Map.of("out.csv", "theirs", "kept.csv", "theirs"));
  }

  @Test
  void aFirstStepThatFailsTakesTheCommitBack() throws IOException {
    SampleRun.write(folder, SampleRun.BEFORE);
    assertThatThrownBy(() -> SampleRun.publish(writing("committed", "a file.csv")))
        .hasMessage(
            "error[E-X-PATH]: output `t` cannot be written to `a file.csv`: `a file.csv` was changed by something else meanwhile");
    Map<String, String> expected = new HashMap<>(SampleRun.BEFORE);
    expected.put("a file.csv", "theirs");
    assertThat(SampleRun.read(folder)).isEqualTo(expected);
  }

  @Test
  void aLaterStepThatFailsIsLeftForTheNextRun() throws IOException {
    SampleRun.write(folder, SampleRun.BEFORE);
    assertThatThrownBy(() -> SampleRun.publish(writing("committed", "added/part-00001.csv")))
        .isInstanceOf(CommitUnknownException.class);
    Files.delete(folder.resolve("added/part-00001.csv"));
    new Recovery(surroundings).around(folder.resolve("days"), SampleRun.ORIGIN);
    assertThat(SampleRun.read(folder)).isEqualTo(SampleRun.AFTER);
  }

  @Test
  void aLinkIsWrittenThroughAndAPrivateFileStaysPrivate() throws IOException {
    SampleRun.write(folder, Map.of("store/real.csv", "old"));
    Files.setPosixFilePermissions(
        folder.resolve("store/real.csv"), PosixFilePermissions.fromString("rw-r-----"));
    Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("store/real.csv"));
    Files.createSymbolicLink(folder.resolve("dangling.csv"), Path.of("store/later.csv"));
    SampleRun.publish(
        surroundings,
        Map.of(
            destination("link.csv", WriteMode.OVERWRITE),
            "",
            destination("dangling.csv", WriteMode.ERROR),
            ""),
        "new");
    assertThat(folder.resolve("link.csv")).isSymbolicLink();
    assertThat(SampleRun.read(folder.resolve("store")))
        .isEqualTo(Map.of("real.csv", "new", "later.csv", "new"));
    assertThat(Files.getPosixFilePermissions(folder.resolve("store/real.csv")))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
  }

  @Test
  void aPartitionThatIsALinkIsRefused() throws IOException {
    SampleRun.write(
        folder, Map.of("out/k=2/part-0.csv", "old", "elsewhere/part-00000.csv", "theirs"));
    Files.createSymbolicLink(folder.resolve("out/k=1"), Path.of("../elsewhere"));
    assertThatThrownBy(
            () ->
                SampleRun.publish(
                    surroundings,
                    Map.of(destination("out", WriteMode.APPEND), "k=1/part-0.csv"),
                    "new"))
        .hasMessage(
            "error[E-X-PATH]: output `t` cannot be written to `out`: its partition `k=1` is a link");
  }

  @Test
  void aFolderThatIsTheRootIsStagedWithin() throws IOException {
    SampleRun.write(folder, Map.of("out/part-9.csv", "old"));
    Workspace confined = new Workspace(folder, List.of(folder.resolve("out")));
    List<String> steps = new ArrayList<>();
    SampleRun.publish(
        new PublishContext(confined, () -> false, note -> {}, steps::add),
        Map.of(SampleRun.destination(confined, "out", WriteMode.OVERWRITE, Map.of()), "part-0.csv"),
        "new");
    assertThat(steps).allMatch(step -> step.contains(folder.resolve("out").toString()));
    assertThat(SampleRun.read(folder)).isEqualTo(Map.of("out/part-00000.csv", "new"));
  }

  private Destination destination(String path, WriteMode mode) {
    return SampleRun.destination(surroundings.workspace(), path, mode, Map.of());
  }

  /** A context in which another program writes a file after steps of the given kind. */
  private PublishContext writing(String kind, String file) {
    return SampleRun.surroundings(
        folder,
        step -> {
          try {
            if (step.startsWith(kind)) {
              Files.writeString(folder.resolve(file), "theirs");
            }
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }
}
