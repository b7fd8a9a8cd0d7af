package dev.teckel.internal.spark.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Job;
import dev.teckel.model.run.RunResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Streams from and to a real broker. Each test's topics are named after its folder. */
class KafkaStreamsIT {
  private static final String COUNTS =
      """
      streamingInput:
        - {name: clicks, format: json, path: in, trigger: once, options: {schema: "page string, ms long"}}
      transformation:
        - {name: totals, group: {from: clicks, by: [page], agg: ["count(*) as n", "sum(ms) as ms"]}}
        - {name: records, select: {from: totals, columns: [page as key, "to_json(struct(n, ms)) as value"]}}
      streamingOutput:
        - name: records
          format: kafka
          outputMode: %1$s
          checkpointLocation: %1$s-state
          options: {kafka.bootstrap.servers: "${broker}", topic: "${topic}-%1$s"}
      """;

  private Site site;

  @BeforeEach
  void putFirstFile(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    site.put("in/1.json", "{\"page\":\"a\",\"ms\":1}\n{\"page\":\"b\",\"ms\":2}\n");
  }

  /** Every record of a topic so far, as its key and its value's fields. */
  private List<String> records(String topic) {
    site.run(
        """
        streamingInput:
          - name: raw
            format: kafka
            options: {kafka.bootstrap.servers: "${broker}", subscribe: "${topic}-%1$s", startingOffsets: earliest}
        transformation:
          - {name: text, select: {from: raw, columns: ["cast(key as string) as key", "cast(value as string) as value"]}}
          - {name: parsed, parse: {from: text, column: value, format: json, schema: [{name: n, dataType: long}, {name: ms, dataType: long}]}}
          - {name: fields, select: {from: parsed, columns: [key, n, ms]}}
        streamingOutput: [{name: fields, format: csv, path: %1$s, trigger: once}]
        """
            .formatted(topic));
    return site.lines(topic);
  }

  @Test
  void updateWritesTheGroupsThatChanged() throws IOException {
    site.run(COUNTS.formatted("update"));
    site.put("in/2.json", "{\"page\":\"a\",\"ms\":10}\n");
    site.run(COUNTS.formatted("update"));

    assertThat(records("update")).containsExactlyInAnyOrder("a,1,1", "b,1,2", "a,2,11");
  }

  @Test
  void completeWritesEveryGroup() throws IOException {
    site.run(COUNTS.formatted("complete"));
    assertThat(records("complete")).hasSize(2);
    site.put("in/2.json", "{\"page\":\"a\",\"ms\":10}\n");
    site.run(COUNTS.formatted("complete"));

    assertThat(records("complete")).containsExactlyInAnyOrder("a,1,1", "b,1,2", "a,2,11", "b,1,2");
  }

  @Test
  void aRollupMayFollowADistinct() {
    String totals =
        "group: {from: clicks, by: [page], agg: [\"count(*) as n\", \"sum(ms) as ms\"]}}";
    String grouped =
        """
        rollup: {from: unique, by: [page], agg: ["count(*) as n", "cast(median(ms) * 2 as long) as ms"]}}
          - {name: unique, distinct: {from: clicks}}""";

    site.run(COUNTS.formatted("complete").replace(totals, grouped));

    assertThat(records("complete")).containsExactlyInAnyOrder("a,1,2", "b,1,4", ",2,3");
  }

  @Test
  void continuousPassesRecordsOn() throws Exception {
    site.run(COUNTS.formatted("update"));
    Job job =
        site.job(
                """
        streamingInput:
          - name: raw
            format: kafka
            trigger: "continuous:200 milliseconds"
            options: {kafka.bootstrap.servers: "${broker}", subscribe: "${topic}-update", startingOffsets: earliest}
        transformation:
          - {name: some, where: {from: raw, filter: "cast(key as string) = 'b'"}}
          - {name: loud, select: {from: some, columns: ["upper(cast(key as string)) as key", value]}}
        streamingOutput:
          - name: loud
            format: kafka
            checkpointLocation: state
            options: {kafka.bootstrap.servers: "${broker}", topic: "${topic}-loud"}
        """)
            .build();
    CompletableFuture<RunResult> run = Site.start(job);
    try {
      Site.await(run, this::hasCommittedBothRecords);
    } finally {
      job.cancel();
    }

    assertThat(run.get().status()).isEqualTo(RunResult.Status.CANCELLED);
    assertThat(records("loud")).containsExactly("B,1,2");
  }

  private boolean hasCommittedBothRecords() {
    for (int epoch = 0; site.has("state/commits/" + epoch); epoch++) {
      try {
        if (Files.readString(site.folder().resolve("state/offsets/" + epoch))
            .contains("{\"0\":2}")) {
          return true;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
