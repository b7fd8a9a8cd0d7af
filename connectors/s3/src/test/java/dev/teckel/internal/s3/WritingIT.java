package dev.teckel.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.testkit.Relay;
import dev.teckel.model.run.OutputResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritingIT extends BucketFixture {
  @ParameterizedTest
  @CsvSource({
    "csv, out.csv",
    "json, out.json.gz",
    "parquet, out.parquet",
    "csv, out",
    "parquet, a/b/"
  })
  void eachModeDoesWhatItSays(String format, String key) throws IOException {
    run(rows("1,a\n") + to(format, key, "error", ""));
    assertThat(failure(rows("2,b\n") + to(format, key, "error", "")))
        .isEqualTo(
            "E-IO-002 output `t` would be written to `s3://B/" + key + "`, which already exists");
    assertThat(run(rows("2,b\n") + to(format, key, "ignore", "")).outputs().get(0).status())
        .isEqualTo(OutputResult.Status.SKIPPED);
    assertThat(run(rows("3,c\n") + to(format, key, "append", "")).outputs().get(0).rows())
        .hasValue(1);
    assertThat(read(format, key, "")).containsExactly("1,a", "3,c");
    run(rows("4,d\n") + to(format, key, "overwrite", ""));
    assertThat(read(format, key, "")).containsExactly("4,d");
    run(rows("") + to(format, key, "overwrite", ""));
    assertThat(read(format, key, "schema: 'id long, day string'")).isEmpty();
    assertThat(keys()).hasSize(1);
    assertThat(warnings).isEmpty();
  }

  @Test
  void partitionsAreReplacedOneByOneOrAllTogether() throws IOException {
    String dynamic = "partitionBy: day, partitionOverwriteMode: dynamic";
    run(rows("1,a/b\n2,c\n") + to("parquet", "out", "overwrite", dynamic));
    run(rows("3,c\n") + to("parquet", "out", "overwrite", dynamic));
    assertThat(read("parquet", "out", "")).containsExactly("1,a/b", "3,c");
    run(rows("4,d\n") + to("parquet", "out", "overwrite", "partitionBy: day"));
    assertThat(keys())
        .singleElement()
        .asString()
        .matches("out/day=d/part-00000-\\p{XDigit}{16}\\.parquet");
  }

  @Test
  void theManualsExampleRuns() throws IOException {
    Path page = Path.of(System.getProperty("teckel.repository"), "docs", "object-storage.md");
    put("orders/2024-12.csv", "id,day\n1,a\n");
    put("orders/2025-01.csv", "id,day\n2,b\n");
    run(
        Files.readString(page)
            .split("```(yaml\nversion.*)?\n", -1)[1]
            .replace("${BUCKET}", "B")
            .replace("options: {", "options: {LOGIN, "));
    assertThat(read("parquet", "lake/orders", "")).containsExactly("2,b");
  }

  @Test
  void theRulesOfFoldersHold() throws IOException {
    put("out/report.pdf", "mine");
    put("log.csv", "day,id\na,1\n");
    put("other.csv", "x\n1\n");
    assertThat(failure(rows("2,b\n") + to("csv", "out", "overwrite", "")))
        .isEqualTo(
            "E-X-PATH output `t` would overwrite the folder `s3://B/out`, which holds `report.pdf`, and that is not a part file");
    assertThat(failure(rows("2,b\n") + to("csv", "other.csv", "append", "header: true")))
        .isEqualTo(
            "E-SCHEMA-001 output `t` cannot be appended to `s3://B/other.csv`, which has other columns");
    assertThat(
            failure(
                rows("")
                    + to("csv", "a", "error", "")
                    + to("csv", "a/b", "error", "").replace("s3:", "s3a:")))
        .contains("which is inside `s3://B/a`");
    run(rows("2,b\n") + to("csv", "log.csv", "append", "header: true"));
    assertThat(get("log.csv")).isEqualTo("day,id\na,1\nb,2\n");
  }

  @Test
  void aFailedCheckOrADryRunShowsNothing() throws IOException {
    put("out/part-0.csv", "0,old\n");
    String yaml =
        rows("1,a\n1,b\n")
            + to("csv", "out", "overwrite", "")
            + to("json", "new.json", "error", "");
    job(yaml).dryRun(true).build().run();
    assertThat(
            failure(
                yaml
                    + "quality: [{suite: s, target: t, checks: [{type: uniqueness, columns: [id]}]}]"))
        .startsWith("E-QUALITY-001");
    assertThat(keys()).containsExactly("out/part-0.csv");
  }

  @Test
  void aLargeObjectGoesInPartsAndSurvivesCutConnections() throws IOException {
    String csv =
        IntStream.range(0, 20_000)
            .mapToObj(i -> i + "," + "x".repeat(1000) + "\n")
            .collect(Collectors.joining());
    AtomicLong bytes = new AtomicLong();
    AtomicInteger cuts = new AtomicInteger();
    Predicate<String> twice =
        data -> {
          long before = bytes.getAndAdd(data.length());
          long after = before + data.length();
          boolean cut = before < 6_000_000 && after / 3_000_000 > before / 3_000_000;
          return cut && cuts.incrementAndGet() > 0;
        };
    try (Relay relay = Relay.cutting(SERVER.getPort(), twice)) {
      endpoint = relay.url();
      run(rows(csv) + to("csv", "big.csv", "error", ""));
      bytes.set(0);
      run(reading("csv", "big.csv", ""));
    }
    assertThat(cuts).hasValue(4);
    assertThat(S3.headObject(request -> request.bucket(bucket).key("big.csv")).eTag())
        .endsWith("-3\"");
    assertThat(Files.mismatch(folder.resolve("t.csv"), folder.resolve("read.csv"))).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PUT", "POST"})
  void aPartThatCannotBeSentOrShownLeavesTheOldData(String method) throws IOException {
    put("out/day=a/part-00000.csv", "0\n");
    Pattern second = Pattern.compile("^" + method + " \\S+day%3Db\\S+uploadId=");
    try (Relay relay = Relay.cutting(SERVER.getPort(), data -> second.matcher(data).find())) {
      endpoint = relay.url();
      String outputs =
          to("csv", "out", "overwrite", "partitionBy: day")
              + "  - {name: t, format: csv, path: out.csv}";
      assertThat(failure(rows("1,a\n2,b\n") + outputs))
          .startsWith(
              "E-X-PATH output `t` cannot be written to `s3://B/out`: the connection failed");
    }
    assertThat(keys()).containsExactly("out/day=a/part-00000.csv");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void aLostAnswerDoesNotFailAnAppendThatWasMade() throws IOException {
    put("log.csv", "1,a\n");
    AtomicBoolean lost = new AtomicBoolean();
    try (Relay relay =
        Relay.cutting(
            SERVER.getPort(),
            data -> data.contains("<CompleteMultipartUploadResult") && !lost.getAndSet(true))) {
      endpoint = relay.url();
      run(rows("2,b\n") + to("csv", "log.csv", "append", ""));
    }
    assertThat(lost).isTrue();
    assertThat(get("log.csv")).isEqualTo("1,a\n2,b\n");
  }

  @ParameterizedTest
  @CsvSource({
    "log.csv, log.csv, append, uploadId",
    "log.csv, log.csv, error, uploadId",
    "log, log/part-9.csv, overwrite, uploads"
  })
  void anotherWritersChangeIsKept(String key, String theirs, String mode, String moment)
      throws IOException {
    if (!mode.equals("error")) {
      put(theirs, "1,a\n");
    }
    Predicate<String> meddle =
        data -> {
          if (data.matches("(?s)POST \\S+\\?" + moment + ".*")) {
            put(theirs, "1,a\n9,z\n");
          }
          return false;
        };
    try (Relay relay = Relay.cutting(SERVER.getPort(), meddle)) {
      endpoint = relay.url();
      assertThat(failure(rows("2,b\n") + to("csv", key, mode, "")))
          .endsWith("which has changed since this run began");
    }
    assertThat(keys()).containsExactly(theirs);
    assertThat(get(theirs)).isEqualTo("1,a\n9,z\n");
  }
}
