package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.JobBuilder;
import dev.teckel.internal.files.read.Outlines;
import dev.teckel.model.run.Work;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which way an output with {@code refresh: incremental} takes, and what it says of that. */
class RefreshTest extends Fixture {
  private static final String SALES = at("csv", "sales", "header: true", "inferSchema: true");
  private static final String FOLDER = at("json", "out", "refresh: incremental");

  private String more = "";

  @BeforeEach
  void twoDays() {
    write("sales/1.csv", "day,k,n\n2025-03-01,a,1\n2025-03-01,b,2\n");
    write("sales/3.csv", "day,k,n\n2025-03-03,a,3\n");
    write("dim.csv", "k,label\na,one\n");
  }

  private JobBuilder query(String sql, String output) {
    return job(
        "input:\n  - {name: t, %s}\n  - {name: dim, %s}\ntransformation: [{name: r, sql: {query: \"%s\"}}]\noutput: [{name: r, mode: overwrite, %s}]\n%s"
            .formatted(SALES, at("csv", "dim.csv", "header: true"), sql, output, more));
  }

  private static String work(JobBuilder job) {
    Work work = job.build().run().outputs().get(0).work().orElseThrow();
    return work.way() + ": " + work.detail();
  }

  private String run(String sql) {
    return work(query(sql, FOLDER));
  }

  @Test
  void aLateFileTakesItsPlaceAmongTheOthers() throws IOException {
    assertThat(run("SELECT n FROM t")).isEqualTo("FULL: the destination has no state yet");
    assertThat(run("SELECT n FROM t")).isEqualTo("NONE: no input has changed");
    write("sales/2.csv", "day,k,n\n2025-03-02,a,9\n");
    assertThat(run("SELECT n FROM t")).isEqualTo("FILES: read 1 of 3 files");
    assertThat(lines(at("json", "out")))
        .containsExactly("{'n':1}", "{'n':2}", "{'n':9}", "{'n':3}");

    Files.delete(folder.resolve("sales/1.csv"));
    write("sales/3.csv", "day,k,n\n2025-03-03,a,3\n");
    assertThat(run("SELECT n FROM t")).isEqualTo("FILES: read 0 of 2 files, 1 fewer than before");
    assertThat(files("out"))
        .containsExactly("part-k00000010001-00000.json", "part-k0000002-00000.json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT k, sum(n) AS n FROM t GROUP BY k               | TOTALS: read 1 of 3 files
          SELECT n, label FROM dim JOIN t USING (k)             | FILES: read 1 of 3 files
          SELECT k, count(DISTINCT n) AS n FROM t GROUP BY k    | FULL: asset `r` groups rows of several files; asset `r` has an aggregate of distinct values, which cannot be merged
          SELECT n FROM t ORDER BY k                            | FULL: asset `r` sorts rows of several files
          SELECT uuid() AS id FROM t                            | FULL: asset `r` makes random values
          SELECT n, now() AS at FROM t                          | FULL: its steps or options have changed, or a value that they take from the clock or the data
          """)
  void theWayOfAPlan(String sql, String way) {
    run(sql);
    write("sales/4.csv", "day,k,n\n2025-03-04,a,4\n");
    assertThat(run(sql)).isEqualTo(way);
  }

  @Test
  void aPartitionThatBecameEmptyGoes() throws IOException {
    JobBuilder daily =
        query(
            "SELECT day, sum(n) AS n FROM t GROUP BY day",
            at("json", "out", "refresh: incremental", "partitionBy: day"));
    work(daily);
    write("sales/3.csv", "day,k,n\n2025-03-02,a,3\n");
    assertThat(work(daily)).isEqualTo("PARTITIONS: read 1 of 2 files for 2 partitions");
    assertThat(files("out"))
        .containsExactly("day=2025-03-01/part-00000.json", "day=2025-03-02/part-00000.json");
  }

  @Test
  void aFullRunSaysWhy() throws IOException {
    String sql = "SELECT n, label FROM t LEFT JOIN dim USING (k)";
    run(sql);
    write("dim.csv", "k,label\na,two\n");
    assertThat(run(sql)).isEqualTo("FULL: input `dim`, which it looks up, has changed");
    write("sales/4.csv", "day,k,n\n2025-03-04,a,0.5\n");
    assertThat(run(sql))
        .isEqualTo("FULL: the column `n` of input `t` has another type or spelling");
    Files.delete(folder.resolve("out").resolve(files("out").get(0)));
    assertThat(run(sql)).isEqualTo("FULL: something else has changed the destination");
    assertThat(work(query(sql, FOLDER).fullRefresh(true)))
        .isEqualTo("FULL: a full refresh was asked for");
  }

  @Test
  void anOldFileSettlesHowANewOneIsRead() {
    write("sales/1.csv", "day;k;n\n31/01/2025;a;2,5\n");
    write("sales/3.csv", "day;k;n\n");
    run("SELECT day, n FROM t");
    write("sales/4.csv", "day;k;n\n02/03/2025;a;1.200\n");
    assertThat(run("SELECT day, n FROM t")).isEqualTo("FILES: read 1 of 3 files");
    assertThat(lines(at("json", "out"))).endsWith("{'day':'2025-03-02','n':1200.0}");
  }

  @Test
  void textThatIsNearlyNumbersIsStillNotOrdered() {
    write(
        "sales/1.csv",
        "day,k,n\n" + "2025-03-01,a,9\n2025-03-01,a,10\n".repeat(20) + "2025-03-01,a,oops\n");
    run("SELECT n FROM t");
    assertThat(failureOf(() -> run("SELECT max(n) AS n FROM t")))
        .contains("would order numbers as text");
  }

  @Test
  void checksJudgeTheRowsThatAreKeptToo() {
    more = "quality: [{suite: s, target: r, checks: [{type: volume, rowCount: {max: 3}}]}]";
    run("SELECT n FROM t");
    write("sales/4.csv", "day,k,n\n2025-03-04,a,4\n");
    assertThat(failureOf(() -> run("SELECT n FROM t"))).startsWith("E-QUALITY-001");
    assertThat(lines(at("json", "out"))).hasSize(3);
  }

  @Test
  void personalValuesThatTheOutputLacksAreNotKept() {
    String pipeline =
        """
        input: [{name: t, %s, columns: [{name: k, tags: [pii]}]}]
        transformation:
          - {name: each, group: {from: t, by: [k], agg: ["count(*) as orders"]}}
          - {name: r, group: {from: each, by: [orders], agg: ["count(*) as people"]}}
        output: [{name: r, mode: overwrite, %s}]
        """
            .formatted(SALES, FOLDER);
    assertThat(work(job(pipeline)))
        .endsWith("asset `each` groups personal data that the output does not hold");
  }

  @Test
  void aSumThatOverflowsInOneFileFails() {
    String sql = "SELECT sum(CAST(k AS decimal(38,0))) AS n FROM t";
    write("sales/1.csv", "day,k,n\n2025-03-01,1,1\n");
    write("sales/3.csv", "day,k,n\n" + ("2025-03-01," + "9".repeat(38) + ",1\n").repeat(2));
    assertThat(failureOf(() -> run(sql)))
        .isEqualTo(failureOf(() -> query(sql, at("json", "plain")).build().run()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          append    | refresh: incremental                                | E-X-FIELD output `t` has `refresh: incremental`, but does not overwrite; set `mode: overwrite`; only what has changed is written
          overwrite | refresh: always                                     | E-X-FIELD output `t` cannot use `always` as its option `refresh`; use one of `full`, `incremental`
          overwrite | refresh: incremental, partitionBy: k, replaceWhere: k = 1 | E-X-FIELD output `t` has `refresh: incremental`, but replaces only a part of its destination; remove `replaceWhere`; only what has changed is written
          """)
  void validateRefuses(String mode, String options, String error) {
    assertThat(
            failureOf(
                () ->
                    job(pipeline(SALES, mode(mode, at("csv", "out", options)))).build().validate()))
        .isEqualTo(error);
  }

  @Test
  void aBackendThatCommitsElsewhereIsRefused() {
    backend = "remote";
    assertThat(failureOf(() -> query("SELECT n FROM t", FOLDER).build().validate()))
        .isEqualTo(
            "E-X-UNSUPPORTED output `r` is incremental, but the backend `remote` cannot commit a state together with the rows; submit the pipeline to the worker as a job");
  }

  /** Checkpoints keep these. Where one changes, so must {@link Outlines#VERSION}. */
  @Test
  void outlinesAreThoseOfTheirVersion() throws IOException {
    write("sales/1.csv", "day,k,n\n31/01/2025,NA,\"1,200.5\"\n");
    Files.delete(folder.resolve("sales/3.csv"));
    run("SELECT n FROM t");
    String index =
        files(".out.teckel-state").stream()
            .filter(name -> name.contains("index"))
            .findFirst()
            .orElseThrow();
    try (InputStream bytes =
        new GZIPInputStream(
            Files.newInputStream(folder.resolve(".out.teckel-state").resolve(index)))) {
      assertThat(Outlines.VERSION + new String(bytes.readAllBytes(), StandardCharsets.UTF_8))
          .startsWith("2{\"version\":1,")
          .contains("\"outlines\":[\"%2C day k n 8000100fffdff 200000000 762100fffffd\"]");
    }
  }
}
