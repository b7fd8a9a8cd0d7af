package dev.teckel.internal.formats.histories;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.files.publish.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random histories against random pipelines. {@code -Dhistories=N} plays more of them, from the
 * seed {@code -Dhistories.from}, and prints what happened how often.
 */
class HistoriesTest {
  private static final int COUNT = Integer.getInteger("histories", 50);
  private static final int TOGETHER = 10;
  private static final int FROM = Integer.getInteger("histories.from", 0);
  private static final Map<String, Integer> TALLY = new TreeMap<>();

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> destinationsHoldWhatTheyShould() {
    return IntStream.iterate(FROM, seed -> seed < FROM + COUNT, seed -> seed + TOGETHER)
        .mapToObj(seed -> DynamicTest.dynamicTest("the histories from " + seed, () -> play(seed)));
  }

  private void play(int seed) throws IOException {
    Path own = Files.createDirectory(folder.resolve("from" + seed));
    Nights.play(
        seed, TOGETHER, new Nights.Setting(own, "duckdb", RandomHistory.LOCAL_STORES, null, TALLY));
    Disk.deleteTree(own);
  }

  @AfterAll
  static void report() {
    if (System.getProperty("histories") != null) {
      TALLY.forEach((what, times) -> System.out.println(times + " " + what));
    } else {
      assertThat(TALLY)
          .containsKeys(
              "way NONE", "way FILES", "way PARTITIONS", "way TOTALS", "way NEW_ROWS", "killed");
    }
  }
}
