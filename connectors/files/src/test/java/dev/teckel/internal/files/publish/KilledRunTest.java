package dev.teckel.internal.files.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.WriteMode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kills real processes with SIGKILL, and looks at what they leave and at what the next run makes of
 * it.
 */
class KilledRunTest {
  @TempDir Path top;
  private int folders;

  @Test
  void everyStepOfARunLeavesAllOutputsOldOrAllNew() throws Exception {
    List<String> steps = steps();
    int commit = indexOf(steps, "committed");
    for (int step = 0; step < steps.size(); step++) {
      Path folder = sample();
      kill(start("publish", folder, step));
      Map<String, String> expected = step < commit ? SampleRun.BEFORE : SampleRun.AFTER;
      if (step < commit) {
        assertThat(visible(folder)).as(steps.get(step)).isEqualTo(SampleRun.BEFORE);
      }
      assertThat(Files.readString(folder.resolve("a file.csv"))).isIn("old", "new");

      for (String destination : SampleRun.DESTINATIONS) {
        Path copy = copy(folder);
        recover(copy, destination);
        assertThat(visible(copy))
            .as("%s, then %s", steps.get(step), destination)
            .isEqualTo(expected);
      }
      SampleRun.DESTINATIONS.forEach(destination -> recover(folder, destination));
      if (step == indexOf(steps, "locked made/for")) {
        // The run died between making these empty parents and writing down that it had.
        Disk.prune(folder.resolve("made/for"), 2);
      }
      assertThat(SampleRun.read(folder)).as(steps.get(step)).isEqualTo(expected);
    }
  }

  @Test
  void aRecoveryThatIsKilledIsRecoveredInTurn() throws Exception {
    Path committed = killedAt("committed");
    List<String> steps = new ArrayList<>();
    Path traced = copy(committed);
    new Recovery(SampleRun.surroundings(traced, steps::add))
        .around(traced.resolve("whole"), SampleRun.ORIGIN);
    for (int step = indexOf(steps, "changed"); step <= indexOf(steps, "discarded"); step++) {
      Path folder = copy(committed);
      kill(start("recover", folder, step));
      recover(folder, ".");
      assertThat(SampleRun.read(folder)).as(steps.get(step)).isEqualTo(SampleRun.AFTER);
    }
  }

  @Test
  void aPartitionOrAGlobLeadsToItsFolder() throws Exception {
    Path committed = killedAt("changed");
    for (String path : List.of("days/day=2", "days/day=*/*.csv", "*.csv", "made")) {
      Path folder = copy(committed);
      recover(folder, path);
      assertThat(SampleRun.read(folder)).as(path).isEqualTo(SampleRun.AFTER);
    }
  }

  @Test
  void theStagingOfALiveRunIsLeftAlone() throws Exception {
    Path folder = sample();
    Process live = start("publish", folder, steps().lastIndexOf("staged days"));
    recover(folder, ".");
    live.getOutputStream().close();
    assertThat(live.waitFor()).isZero();
    assertThat(SampleRun.read(folder)).isEqualTo(SampleRun.AFTER);
  }

  @Test
  void aRunThatDiesWhileAnotherStagesIsFinishedFirst() throws Exception {
    Path folder = sample();
    int commit = indexOf(steps(), "committed");
    PublishContext surroundings =
        SampleRun.surroundings(
            folder,
            step -> {
              if (step.startsWith("staged")) {
                kill(start("publish", folder, commit));
              }
            });
    SampleRun.publish(
        surroundings,
        Map.of(
            SampleRun.destination(surroundings.workspace(), "added", WriteMode.APPEND, Map.of()),
            "part-0.csv"),
        "later");
    assertThat(SampleRun.read(folder))
        .containsAllEntriesOf(SampleRun.AFTER)
        .containsEntry("added/part-00002.csv", "later")
        .hasSize(SampleRun.AFTER.size() + 1);
  }

  @Test
  void aFileThatWasEditedSinceIsNotOverwritten() throws Exception {
    Path folder = killedAt("committed");
    Files.writeString(folder.resolve("a file.csv"), "edited by hand");
    assertThatThrownBy(() -> recover(folder, "a file.csv"))
        .hasMessage(
            """
        error[E-X-PATH]: an earlier run stopped while it published `a file.csv`, which `t` needs, and cannot be finished: `a file.csv` was changed by something else meanwhile
          = help: its data is in `.a file.csv.teckel-staging`; remove the obstacle and run again, or remove that folder to give the data up""");
    assertThat(folder.resolve("a file.csv")).hasContent("edited by hand");

    Disk.deleteTree(folder.resolve(".a file.csv.teckel-staging"));
    recover(folder, ".");
    assertThat(within("whole", SampleRun.read(folder))).isEqualTo(within("whole", SampleRun.AFTER));
  }

  @Test
  void aJournalOfAnotherVersionOrThatLeavesItsDestinationIsRefused() throws Exception {
    Path committed = killedAt("committed");
    Map<String, String> journals =
        Map.of(
            "teckel-journal 2\nend\n", "its journal was written by another version of Teckel",
            "teckel-journal 1\nput data ../elsewhere.csv\nend\n", "its journal is damaged",
            "teckel-journal 1\nput data .\n", "its journal is damaged");
    for (Map.Entry<String, String> journal : journals.entrySet()) {
      Path folder = copy(committed);
      Files.writeString(
          Place.beside(folder.resolve("a file.csv")).stages().get(0).folder().resolve("journal"),
          journal.getKey());
      assertThatThrownBy(() -> recover(folder, "a file.csv"))
          .hasMessageContaining(journal.getValue());
      assertThat(visible(folder)).isEqualTo(SampleRun.BEFORE);
    }
  }

  private List<String> steps() throws IOException {
    Path folder = sample();
    List<String> steps = new ArrayList<>();
    SampleRun.publish(
        SampleRun.surroundings(folder, step -> steps.add(step.replace(folder + "/", ""))));
    assertThat(SampleRun.read(folder)).isEqualTo(SampleRun.AFTER);
    return steps;
  }

  private static int indexOf(List<String> steps, String kind) {
    return IntStream.range(0, steps.size())
        .filter(i -> steps.get(i).startsWith(kind))
        .findFirst()
        .orElseThrow();
  }

  private Path killedAt(String kind) throws IOException {
    Path folder = sample();
    kill(start("publish", folder, indexOf(steps(), kind)));
    return folder;
  }

  private Path sample() throws IOException {
    Path folder = top.toRealPath().resolve("run" + folders++);
    SampleRun.write(folder, SampleRun.BEFORE);
    return folder;
  }

  private Path copy(Path folder) throws IOException {
    Path copy = folder.resolveSibling("run" + folders++);
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.resolve(folder.relativize(path)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    return copy;
  }

  /** Starts a run, and waits until it has stopped at the step. */
  private static Process start(String action, Path folder, int step) {
    try {
      Process process =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-XX:-UsePerfData",
                  "-Dslf4j.internal.verbosity=ERROR",
                  "-cp",
                  System.getProperty("java.class.path"),
                  SampleRun.class.getName(),
                  action,
                  folder.toString(),
                  Integer.toString(step))
              .redirectErrorStream(true)
              .start();
      assertThat(process.inputReader(StandardCharsets.UTF_8).readLine())
          .contains(folder.toString())
          .doesNotContain("Exception");
      return process;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void kill(Process process) {
    // Process.destroyForcibly would also close the input that the run waits on.
    process.toHandle().destroyForcibly();
    assertThat(process.onExit().join().exitValue()).isEqualTo(128 + 9);
  }

  private static void recover(Path folder, String path) {
    new Recovery(SampleRun.surroundings(folder, step -> {}))
        .around(folder.resolve(path).normalize(), SampleRun.ORIGIN);
  }

  private static Map<String, String> visible(Path folder) throws IOException {
    Map<String, String> files = SampleRun.read(folder);
    files
        .entrySet()
        .removeIf(
            file ->
                file.getKey().contains(Place.SUFFIX) || file.getValue().equals("(empty folder)"));
    return files;
  }

  private static Map<String, String> within(String destination, Map<String, String> files) {
    Map<String, String> within = new TreeMap<>(files);
    within.keySet().removeIf(name -> !name.startsWith(destination));
    return within;
  }

  @Test
  void aReaderWaitsForAPublicationThatItMeets() throws Exception {
    Path folder = sample();
    Process live = start("publish", folder, indexOf(steps(), "changed whole/k=1"));
    InputSource input = new InputSource(SampleRun.ORIGIN, "csv", "whole", Map.of());
    Workspace workspace = new Workspace(folder, List.of());
    assertThat(InputFiles.of(input, workspace)).as("a new part and an old one").hasSize(2);
    PublishContext resumes =
        new PublishContext(
            workspace,
            () -> {
              assertThatCode(live.getOutputStream()::close).doesNotThrowAnyException();
              return false;
            },
            note -> {},
            step -> {});
    assertThat(new Recovery(resumes).list(input).listing().files())
        .extracting(InputFile::display)
        .containsExactly("whole/k=1/part-00000.csv");
    assertThat(live.waitFor()).isZero();
  }

  /** Each line of a resource is a file that the release left: its path, its age and its text. */
  @ParameterizedTest
  @ValueSource(strings = {"committed", "half-applied"})
  void whatTheFirstReleaseLeftIsFinished(String moment) throws Exception {
    Path folder = top.toRealPath();
    Path stored = Path.of(getClass().getResource("journal-1-" + moment + ".tsv").toURI());
    for (String line : Files.readAllLines(stored)) {
      String[] file = line.split("\t", -1);
      SampleRun.write(folder, Map.of(file[0], file[2].replace("\\n", "\n")));
      Files.setLastModifiedTime(
          folder.resolve(file[0]), FileTime.from(Long.parseLong(file[1]), TimeUnit.MICROSECONDS));
    }
    recover(folder, "added");
    assertThat(SampleRun.read(folder)).isEqualTo(SampleRun.AFTER);
  }
}
