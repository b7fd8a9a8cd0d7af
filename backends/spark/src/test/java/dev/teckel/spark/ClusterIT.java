package dev.teckel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Teckel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One job on a standalone master with two workers. */
class ClusterIT {
  @Test
  void givesTheRowsThatDuckDbGivesInTheSameOrder(@TempDir Path folder) throws IOException {
    String master = Integer.toString(Engines.freePort());
    String port = Integer.toString(Engines.freePort());
    Runs runs = new Runs(folder, "sc://127.0.0.1:" + port);
    runs.write(
        "t.csv",
        IntStream.range(0, 20_000)
            .mapToObj(i -> i + "," + (i * 7919 % 101) + "\n")
            .collect(Collectors.joining("", "id,k\n", "")));
    String pipeline =
        """
    input: [{name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}]
    transformation:
      - {name: kept, where: {from: t, filter: id % 3 = 0}}
      - {name: ranked, addColumns: {from: kept, columns: [{name: total, expression: "sum(id) OVER (PARTITION BY k)"}]}}
      - {name: sorted, orderBy: {from: ranked, columns: [k]}}
      - {name: rest, offset: {from: sorted, count: 1000}}
    output:
      - {name: kept, format: csv, path: ENGINE-kept.csv}
      - {name: rest, format: json, path: ENGINE-rest.json}
    """;
    Teckel.job()
        .document("pipeline.yaml", "version: \"3.0\"\n" + pipeline.replace("ENGINE", "duckdb"))
        .baseDirectory(folder)
        .build()
        .run();
    try {
      Engines.run("start", "cluster", "--port", master);
      Engines.run(
          "start",
          "spark",
          "--port",
          port,
          "spark.master=spark://127.0.0.1:" + master,
          "spark.sql.files.maxPartitionBytes=32k",
          "spark.sql.adaptive.coalescePartitions.enabled=false");
      runs.run(pipeline.replace("ENGINE", "spark"));
      assertThat(
              Engines.run("log", "cluster", "--port", master)
                  .lines()
                  .filter(line -> line.contains("Launching executor")))
          .hasSize(2);
    } finally {
      Engines.run("kill", "spark", "--port", port);
      Engines.run("kill", "cluster", "--port", master);
    }
    assertThat(runs.read("spark-kept.csv")).isEqualTo(runs.read("duckdb-kept.csv"));
    assertThat(runs.read("spark-rest.json")).isEqualTo(runs.read("duckdb-rest.json"));
  }
}
