package dev.teckel.internal.files.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.model.WriteMode;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of the folder at each step of a commit is what a kill at that step leaves. */
class CheckpointRecoveryTest {
  @TempDir Path top;

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.csv"})
  void rowsAndCheckpointAreBothOldOrBothNew(String path) throws IOException {
    Path folder = Files.createDirectory(top.toRealPath().resolve("live"));
    publish(folder, path, "old", step -> {});
    List<Path> copies = new ArrayList<>();
    publish(folder, path, "new", step -> copies.add(copy(folder, "step" + copies.size())));

    List<String> found = new ArrayList<>();
    for (Path copy : copies) {
      PublishContext next = SampleRun.surroundings(copy, step -> {});
      new Recovery(next).around(copy.resolve(path), SampleRun.ORIGIN);
      Destination out = SampleRun.destination(next.workspace(), path, WriteMode.APPEND, Map.of());
      Checkpoint.Stored stored =
          out.contents().checkpoint(out.state()).stored(out::checkpointFile).orElseThrow();
      String name = stored.names().iterator().next();
      assertThat(stored.isCurrent()).isTrue();
      assertThat(stored.fetch(name)).hasContent(name);
      assertThat(out.contents().visible().get(0)).hasContent(name);
      assertThat(SampleRun.read(copy)).as("a part, an entry and its file").hasSize(3);
      found.add(name);
    }
    assertThat(found).startsWith("old").endsWith("new");
  }

  private void publish(Path folder, String path, String name, Consumer<String> trace)
      throws IOException {
    PublishContext context = SampleRun.surroundings(folder, trace);
    Destination out =
        SampleRun.destination(context.workspace(), path, WriteMode.OVERWRITE, Map.of());
    Checkpoint checkpoint =
        new Checkpoint(Map.of(name, Files.writeString(top.resolve(name), name)), Set.of());
    CommitRequest request =
        new CommitRequest(Optional.empty(), Map.of(), Optional.of(checkpoint), Set.of());
    Publication publication = new Publication(context);
    publication.add(out);
    Path staged = publication.stage(out).resolve("data");
    SampleRun.write(staged, Map.of(path.endsWith(".csv") ? "" : "part-k" + name + "-0.csv", name));
    publication.prepare(
        out, () -> out.plan(new Delivery(staged, true, Set.of()), out.contents(), request));
    publication.commit();
  }

  private static Path copy(Path folder, String name) {
    Path copy = folder.resolveSibling(name);
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        Files.copy(path, copy.resolve(folder.relativize(path)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return copy;
  }
}
