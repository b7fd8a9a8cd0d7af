package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VacuumTest extends Fixture {
  private static final String TABLE = at("delta", "t");
  private static final Optional<Duration> NONE = Optional.of(Duration.ZERO);

  private void age(int days) throws IOException {
    for (String name : files("t")) {
      Files.setLastModifiedTime(
          folder.resolve("t/" + name), FileTime.from(Instant.now().minus(Duration.ofDays(days))));
    }
  }

  private void overwrite(long id) {
    copy(ids(id), mode("overwrite", at("delta", "t", "partitionBy: k")), "id", "'a b%é' as k");
  }

  @Test
  void keepsTheVersionsOfTheRetention() throws IOException {
    overwrite(0);
    overwrite(1);
    age(8);
    overwrite(2);
    List<String> before = files("t");
    Workbench.use(
        this,
        bench -> {
          assertThat(bench.vacuum(TABLE, Optional.of(Duration.ofDays(9)), false)).isEmpty();
          assertThat(bench.vacuum(TABLE, NONE, true)).hasSize(2);
          assertThat(files("t")).isEqualTo(before);
          assertThat(bench.vacuum(TABLE, Optional.empty(), false)).hasSize(1);
          assertThat(idsIn(at("delta", "t", "versionAsOf: 1"))).containsExactly(1L);
          assertThat(bench.vacuum(TABLE, NONE, false)).hasSize(1);
        });
    assertThat(idsIn(TABLE)).containsExactly(2L);
    assertThat(failureOf(() -> idsIn(at("delta", "t", "versionAsOf: 1"))))
        .contains("may have removed");
  }

  @Test
  void leavesWhatIsAnothersOrMayYetBeCommitted() throws IOException {
    copy(ids(1), TABLE);
    copy(ids(2), at("delta", "t/k=1"));
    List.of("notes.txt", "backup/a.parquet", "_hidden.parquet", "killed.parquet")
        .forEach(name -> write("t/" + name, ""));
    age(8);
    Workbench.use(
        this,
        bench -> {
          Sink running = bench.sink(mode("append", TABLE));
          running.describe();
          running.stage(bench.rows(ids(3)));
          Checkpoint checkpoint =
              new Checkpoint(Map.of("a", folder.resolve("t/notes.txt")), Set.of());
          CommitRequest request =
              new CommitRequest(Optional.empty(), Map.of(), Optional.of(checkpoint), Set.of());
          running.prepare(request);
          assertThat(bench.vacuum(TABLE, NONE, false)).containsExactly("killed.parquet");
          running.commit(request);

          age(8);
          assertThat(bench.vacuum(TABLE, NONE, false)).isEmpty();
          Sink next = bench.sink(mode("append", TABLE));
          next.describe();
          assertThat(next.checkpoint().orElseThrow().isCurrent()).isTrue();
        });
    assertThat(idsIn(TABLE)).containsExactlyInAnyOrder(1L, 3L);
  }
}
