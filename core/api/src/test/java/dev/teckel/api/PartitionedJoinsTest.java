package dev.teckel.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Left alone, DuckDB 2.0.0 never ends such a write. */
class PartitionedJoinsTest extends JobFixture {
  @Test
  @Timeout(120)
  void aJoinByRangesIsWrittenToOnePartition() throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        IntStream.range(0, 200_000)
            .mapToObj(n -> n + "\n")
            .collect(Collectors.joining("", "n\n", "")));
    String steps =
        """
        transformation:
          - {name: r, sql: {query: "SELECT n, 1 AS p FROM t LEFT JOIN (SELECT n AS low, n + 15 AS high FROM t WHERE n < 100000) ON n >= low AND n < high"}}
        output:
          - {name: r, format: parquet, path: out, options: {partitionBy: p}}
        """;

    assertThat(job(INPUT + steps).threads(4).build().run().rows()).isEqualTo(1_599_986);
  }
}
