package dev.teckel.internal.datafusion;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the conformance cases cannot ask of every backend. */
class DataFusionIT {
  @TempDir private Path folder;

  @Test
  void aJoinWithoutKeysLosesNoRowsWhenMemoryRunsOut() throws IOException {
    Files.createDirectory(folder.resolve("t"));
    for (int file = 0; file < 10; file++) {
      Files.writeString(
          folder.resolve("t/" + file + ".csv"),
          IntStream.range(file * 10_000, (file + 1) * 10_000)
              .mapToObj(id -> id + "," + id % 200 + "\n")
              .collect(joining()));
    }
    Files.writeString(folder.resolve("u.csv"), "1\n2\n");
    String inputs =
        """
        {name: t, format: csv, path: t, options: {schema: 'id long, a long'}},
        {name: u, format: csv, path: u.csv, options: {schema: 'b long'}}"""
            .replace('\n', ' ');
    String query = "SELECT count(id) AS n FROM t JOIN u ON a < b";

    assertThatThrownBy(() -> job(inputs, query).memory(1 << 20).build().run())
        .hasMessageContaining("give more with --memory");
    job(inputs, query).memory(64 << 20).build().run();
    assertThat(folder.resolve("out.json")).hasContent("{\"n\":1500}");
  }

  @Test
  void aNegatedDifferenceIsStillAKey() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "1\n");
    String inputs = "{name: t, format: csv, path: t.csv, options: {schema: a long}}";
    for (String differs : List.of("<>", "IS DISTINCT FROM")) {
      String query = "SELECT l.a FROM t l LEFT JOIN t r ON NOT (l.a " + differs + " r.a)";
      assertThat(job(inputs, query).build().explainSql())
          .containsPattern(" ON \\(s\\d+ (=|IS NOT DISTINCT FROM) s\\d+\\)");
    }
  }

  private JobBuilder job(String inputs, String query) {
    return Teckel.job()
        .document(
            "pipeline.yaml",
            """
            version: "3.0"
            input: [%s]
            transformation: [{name: out, sql: {query: "%s"}}]
            output: [{name: out, format: json, path: out.json}]
            """
                .formatted(inputs, query))
        .baseDirectory(folder)
        .threads(1)
        .backend("datafusion")
        .backendOptions(Map.of("warm", "true"));
  }
}
