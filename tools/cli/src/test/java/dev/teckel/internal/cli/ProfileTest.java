package dev.teckel.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code run --profile} names. The input is large enough for each step to be listed. */
class ProfileTest {
  @TempDir Path folder;

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        IntStream.range(0, 200_000)
            .mapToObj(n -> n + ",k" + n % 50_000 + "\n")
            .collect(Collectors.joining("", "n,k\n", "")));
    Files.copy(folder.resolve("t.csv"), folder.resolve("u.csv"));
    Files.writeString(
        folder.resolve("p.yaml"),
"""
version: "3.0"
input:
  - {name: t, format: csv, path: t.csv, options: {header: true, inferSchema: true}}
  - {name: u, format: csv, path: u.csv, options: {header: true, inferSchema: true}}
transformation:
  - {name: hashed, select: {from: t, columns: [n, "md5(k) as digest"]}}
  - {name: paired, join: {left: hashed, right: [{name: u, type: inner, on: ["hashed.n = u.n"]}]}}
  - {name: totals, group: {from: paired, by: [digest], agg: ["max(k) as k", "sum(hashed.n) as total"]}}
  - {name: ranked, window: {from: totals, partitionBy: [k], orderBy: [total], functions: [{expression: "rank()", alias: r}]}}
  - {name: sorted, orderBy: {from: ranked, columns: [digest]}}
  - {name: result, select: {from: sorted, columns: [digest, r, "${LAST:1}"]}}
output:
  - {name: result, format: parquet, path: out.parquet}
""");
  }

  @Test
  void eachOperatorOfOneQueryGoesToItsOwnAsset() {
    Call call = Call.in(folder, "run", "p.yaml", "--profile", "--quiet");
    assertThat(call.status()).as(call.err()).isZero();
    assertThat(call.err().replaceAll("\\d+\\.\\d{3} s", "").replaceAll(" +", " ").lines())
        .contains(
            "profile: loading , assets , checks , staging , publishing ",
            " t open",
            " result write",
            " t read rows: 200,000",
            " hashed, totals expressions",
            " paired join",
            " totals aggregate",
            " ranked window",
            " sorted sort");
  }

  @Test
  void theRowsOfAStoredInputAreCountedApartFromThoseOfItsFile() throws IOException {
    Files.writeString(
        folder.resolve("twice.yaml"),
"""
version: "3.0"
input:
  - {name: t, format: csv, path: t.csv, options: {header: true}}
transformation:
  - {name: both, union: {sources: [t, t], all: true}}
  - {name: last, select: {from: both, columns: ["max(k) as k"]}}
output:
  - {name: last, format: csv, path: out.csv}
""");
    assertThat(Call.in(folder, "run", "twice.yaml", "--profile").err())
        .containsPattern("s  t +read +rows: 200,000\n");
  }

  @Test
  void aFailedRunHasOneToo() {
    Call call = Call.in(folder, "run", "p.yaml", "--profile", "--var", "LAST=cast(k as int)");
    assertThat(call.status()).isOne();
    assertThat(call.err()).containsPattern("s  result +write");
  }

  @Test
  void charactersBeyondTheBasicPlaneDoNotEndTheRun() {
    Call call = Call.in(folder, "run", "p.yaml", "--profile", "--var", "LAST=concat(k, '😀😀')");
    assertThat(call.status()).as(call.err()).isZero();
    assertThat(call.err()).containsPattern("s  paired +join");
  }

  @Test
  void noneIsShownUnasked() {
    assertThat(Call.in(folder, "run", "p.yaml").err())
        .contains("done in")
        .doesNotContain("profile");
  }
}
