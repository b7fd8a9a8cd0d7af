package dev.teckel.internal.spark.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot stream is refused with its asset and line, and leaves nothing behind. */
class RefusedStreamsIT {
  private static final String PIPELINE =
      """
      transformation:
        - {name: step, %s}
        - {name: counts, group: {from: s, by: [id], agg: ["count(*) as n"]}}
      streamingOutput:
        - {name: s, format: json, path: sound, trigger: once}
        - {%s}
      streamingInput:
        - {name: s, format: json, path: in, trigger: once, options: {schema: "id long, tag string"}}
        - {name: t, format: json, path: in, options: {schema: "id long, tag string"}}
      input: [{name: b, format: json, path: in}]
      output: [{name: b, format: json, path: batch}]
      """;

  private Site site;

  @BeforeEach
  void putFile(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    site.put("in/1.json", "{\"id\":1,\"tag\":\"a\"}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      limit: {from: s, count: 1} | needs all the rows of a stream
      orderBy: {from: s, columns: [id]} | sorts a stream, which has no last row
      select: {from: s, columns: ["sum(id) over () as n"]} | compares each row of a stream with all the others
      sql: {dialect: native, views: [s], query: "SELECT id FROM s ORDER BY id"} | has a query that Spark cannot stream to output `step`
      sql: {query: "SELECT id FROM s ORDER BY id"} | sorts a stream, which has no last row
      except: {left: s, right: b} | needs all the rows of a stream
      union: {sources: [s, b]} | unites a stream with a batch asset
      join: {left: s, right: [{name: t, type: inner, on: ["s.id = t.id"]}]} | joins two streams, which would mean keeping both for ever
      join: {left: b, right: [{name: s, type: left, on: ["s.id = b.id"]}]} | has to know which rows of a batch asset a stream will ever match
      group: {from: s, by: [id], agg: ["count(*) as n"]} | groups a stream, so its rows keep changing, but output `step` only appends
      group: {from: s, by: [id], agg: ["count(distinct tag) as n"]} | aggregates the distinct values of a stream
      group: {from: counts, by: [n], agg: ["count(*) as m"]} | groups a stream whose rows keep changing, since `counts` groups it
      parse: {from: s, column: tag, format: json} | needs all the rows of a stream to learn its own columns
      schemaEnforce: {from: s, mode: evolve, columns: [{name: id, dataType: long, nullable: false}]} | needs all the rows of a stream to check them before any is written
      enrich: {from: s, url: "https://example.invalid", keyColumn: id, responseColumn: r} | enriches a stream, but `enrich` needs all its keys before the first call
      """)
  void aStep(String step, String problem) {
    assertThat(site.failure(PIPELINE.formatted(step, "name: step, format: json, path: out")))
        .isEqualTo("E-X-UNSUPPORTED at 3: asset `step` " + problem);
    assertThat(site.folder().toFile().list()).containsExactly("in");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      name: b, format: json, path: out | E-X-UNSUPPORTED at 7: asset `b` has a `streamingOutput`, but reads no `streamingInput`
      name: s, format: json, path: out, outputMode: complete | E-X-UNSUPPORTED at 7: asset `s` has `outputMode: complete`, but does not group its stream
      name: counts, format: json, path: out, outputMode: update | E-X-UNSUPPORTED at 7: output `counts` has `outputMode: update`, but files can only be appended to
      name: s, format: json, path: out, trigger: "continuous:1 second" | E-X-UNSUPPORTED at 7: output `s` has a `continuous` trigger, which runs only from Kafka to Kafka
      name: step, format: kafka, trigger: "continuous:1 second" | E-X-UNSUPPORTED at 3: asset `step` does more than compute and filter single rows, which the `continuous` trigger of output `step` does not allow
      name: s, format: json | E-REQ-001 at 7: stream `s` has no `path`
      name: s, format: json, path: out.json | E-X-PATH at 7: output `s` is a stream, which writes a folder, but its path names one file
      name: s, format: json, path: in/out | E-X-PATH at 7: the path of output `s` overlaps the folder of input `s`
      name: s, format: json, path: out, checkpointLocation: batch | E-X-PATH at 7: the checkpoint of output `s` overlaps the path of output `b`
      name: s, format: kafka | E-REQ-001 at 7: stream `s` lacks the option `kafka.bootstrap.servers`
      name: s, format: kafka, options: {kafka.bootstrap.servers: "${broker}", topic: t} | E-COL-001 at 7: output `s` has no column `value` for its Kafka records
      """)
  void anOutput(String output, String error) {
    assertThat(site.failure(PIPELINE.formatted("distinct: {from: s}", output))).isEqualTo(error);
    assertThat(site.folder().toFile().list()).containsExactly("in");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      [id, tag as value] | checkpointLocation: state | E-X-UNSUPPORTED at 7: output `step` would lose `id`, for which a Kafka record has no place
      [tag as value] | trigger: once | E-REQ-001 at 7: output `step` has no `checkpointLocation`, so the next run would lose or repeat rows
      [current_timestamp() as at] | trigger: "processingTime:1 second" | E-X-UNSUPPORTED at 3: asset `step` would give every row of its stream the time at which the run started
      """)
  void aLoss(String columns, String setting, String error) {
    String output =
        "name: step, format: kafka, options: {kafka.bootstrap.servers: \"${broker}\", topic: t}, ";
    assertThat(
            site.failure(
                PIPELINE.formatted(
                    "select: {from: s, columns: " + columns + "}", output + setting)))
        .isEqualTo(error);
    assertThat(site.folder().toFile().list()).containsExactly("in");
  }

  @Test
  void checksAndBatchOutputsOfAStream() {
    assertThat(
            site.failure(
                """
        streamingInput: [{name: s, format: json, path: in}]
        output: [{name: s, format: json, path: out}]
        quality: [{suite: whole, target: s, checks: [{type: completeness, column: id}]}]
        """))
        .isEqualTo(
            """
        E-X-UNSUPPORTED at 3: asset `s` is a stream, which has no end at which an `output` could be published
        E-X-UNSUPPORTED at 4: suite `whole` checks `s`, which is a stream, and a check needs all the rows""");
  }
}
