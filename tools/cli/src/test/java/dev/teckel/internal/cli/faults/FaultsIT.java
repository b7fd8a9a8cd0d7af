package dev.teckel.internal.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teckel.internal.files.publish.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a full disk, a read-only one, a signal and a rival run do to the destinations of the real
 * command.
 */
@Timeout(300)
class FaultsIT {
  /** Gives the shell mounts of its own, which end with it. */
  private static final String[] OWN_MOUNTS = {"unshare", "--map-root-user", "--mount"};

  private static final String PIPELINE =
      """
      version: "3.0"
      input:
        - {name: numbers, format: csv, path: numbers.csv, options: {header: true}}
      transformation:
        - {name: some, limit: {from: numbers, count: 1}}
        - {name: others, select: {from: numbers, columns: [n as m]}}
        - {name: pairs, join: {left: numbers, right: [{name: others, type: cross, on: []}]}}
        - {name: hashes, select: {from: pairs, columns: ["md5(concat(n, ' ', m)) as hash", n]}}
      output:
        - {name: some, format: csv, path: out/small.csv, mode: overwrite}
        - {name: hashes, format: "${FORMAT:csv}", path: "${BIG:out/big}", mode: overwrite}
      """;

  private Site site;

  @BeforeEach
  void prepare(@TempDir Path temporary) throws IOException {
    site = Site.in(temporary);
    site.write("pipeline.yaml", PIPELINE);
    site.write("out/small.csv", "old\n");
    site.write("out/big/part-0.csv", "old\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aFullDiskChangesNothing(String format) throws Exception {
    site.writeNumbers(400);
    String run = "teckel run pipeline.yaml --var FORMAT=" + format;
    String printed =
        canMount()
            ? site.start(
                    "mv out seed && mkdir out && mount -t tmpfs -o size=1m tmpfs out && cp -a seed/. out && "
                        + run
                        + "; status=$?; cp -a out after; umount out; rmdir out; mv after out; exit $status",
                    OWN_MOUNTS)
                .endsWith(1)
            : site.start("teckel --version && ulimit -f 2048 && " + run).endsWith(1);
    assertThat(printed)
        .containsPattern(
            "error\\[E-X-PATH]: output `(hashes|some)` cannot be written to `out/(big|small.csv)`: (no space left on device|file too large)\n")
        .doesNotContain("teckel-staging");
    assertUnchanged();
  }

  @Test
  void gzipIsWrittenThoughItsPlainTextWouldNotFit() throws Exception {
    Files.writeString(site.folder().resolve("one.csv"), "a\n");
    Files.writeString(
        site.folder().resolve("packed.yaml"),
        """
        version: "3.0"
        input: [{name: one, format: csv, path: one.csv}]
        transformation: [{name: many, sql: {query: "SELECT repeat(_c0, 99) AS s FROM one, range(50000)"}}]
        output: [{name: many, format: csv, path: many.csv.gz}]
        """);
    assertThat(
            site.start(
                    "teckel --version && ulimit -f 2048 && teckel run -q packed.yaml"
                        + " && gzip -dc many.csv.gz | wc -c")
                .endsWith(0))
        .contains("5000000");
  }

  @Test
  void aReadOnlyDestinationChangesNothing() throws Exception {
    site.writeNumbers(2);
    Path big = site.folder().resolve("out/big");
    Site.Call call;
    if (canMount()) {
      call =
          site.start(
              "mount --bind out/big out/big && mount -o remount,bind,ro out/big && teckel run pipeline.yaml",
              OWN_MOUNTS);
    } else {
      require(
          big.toFile().setWritable(false) && !Files.isWritable(big),
          "this user may write anywhere, and cannot mount");
      call = site.start("teckel run pipeline.yaml; status=$?; chmod u+w out/big; exit $status");
    }
    assertThat(call.endsWith(1))
        .contains(
            "error[E-X-PATH]: output `hashes` cannot be written to `out/big`: `out/big` is read-only\n");
    assertUnchanged();
  }

  @Test
  void aFolderMayBeAMountPoint() throws Exception {
    assumeTrue(canMount(), "this user cannot mount");
    site.writeNumbers(2);
    site.start(
            "mkdir volume && mount --bind out/big volume && teckel run pipeline.yaml --var BIG=volume",
            OWN_MOUNTS)
        .endsWith(0);
    assertThat(site.list("out/big")).containsExactly("part-00000.csv");
  }

  @Test
  void ctrlCChangesNothingAndLeavesNothing() throws Exception {
    Site.Call call = startAndAwaitStaging();
    site.start("kill -INT " + call.process().pid()).endsWith(0);
    assertThat(call.status()).isNotZero();
    assertUnchanged();
  }

  @Test
  void whatAKilledRunLeavesIsClearedByTheNext() throws Exception {
    Site.Call call = startAndAwaitStaging();
    call.process().destroyForcibly();
    call.endsWith(128 + 9);
    assertThat(site.list("out")).contains(".big.teckel-staging");

    site.write(
        "read.yaml",
        """
        version: "3.0"
        input: [{name: big, format: csv, path: out/big}]
        output: [{name: big, format: csv, path: copy.csv}]
        """);
    site.start("teckel run read.yaml").endsWith(0);
    assertThat(site.read("copy.csv")).isEqualTo("old\n");
    assertUnchanged();
  }

  @Test
  void runsThatAppendAtOnceLoseNothing() throws Exception {
    site.writeNumbers(500);
    site.write(
        "append.yaml",
        """
        version: "3.0"
        input: [{name: numbers, format: csv, path: numbers.csv, options: {header: true}}]
        transformation:
          - {name: marked, addColumns: {from: numbers, columns: [{name: run, expression: "'${RUN}'"}]}}
          - {name: rows, select: {from: marked, columns: ["${FIRST}", "${SECOND}"]}}
        output:
          - {name: rows, format: csv, path: log/one.csv, mode: append, options: {header: true}}
          - {name: rows, format: parquet, path: log/one.parquet, mode: append}
          - {name: rows, format: csv, path: log/parts, mode: append, options: {header: true}}
        """);
    List<Site.Call> calls = new ArrayList<>();
    for (String run : List.of("a", "b", "c", "d")) {
      String order =
          calls.size() % 2 == 0 ? "FIRST=n --var SECOND=run" : "FIRST=run --var SECOND=n";
      calls.add(site.start("teckel run append.yaml --var RUN=" + run + " --var " + order));
    }
    for (Site.Call call : calls) {
      call.endsWith(0);
    }

    site.write(
        "read.yaml",
        """
        version: "3.0"
        input:
          - {name: file, format: parquet, path: log/one.parquet}
          - {name: parts, format: csv, path: log/parts, options: {header: true}}
        output:
          - {name: file, format: csv, path: file.csv, options: {header: true}}
          - {name: parts, format: csv, path: parts.csv, options: {header: true}}
        """);
    site.start("teckel run read.yaml").endsWith(0);
    List<String> lines = site.read("log/one.csv").lines().toList();
    assertThat(Set.copyOf(lines)).hasSize(2001).hasSameSizeAs(lines);
    String row = lines.get(0).equals("n,run") ? "\\d+,[a-d]" : "[a-d],\\d+";
    assertThat(lines.subList(1, lines.size())).allMatch(line -> line.matches(row));
    assertThat(site.read("file.csv"))
        .isEqualTo(site.read("log/one.csv"))
        .isEqualTo(site.read("parts.csv"));
    assertThat(site.list("log")).noneMatch(name -> name.contains("teckel-staging"));
  }

  /** Starts a run of a hundred million rows, and returns while it writes them. */
  private Site.Call startAndAwaitStaging() throws Exception {
    site.writeNumbers(10_000);
    // A build that was started in the background hands down an ignored SIGINT.
    Site.Call call =
        site.start(
            "if env --default-signal=INT true; then exec env --default-signal=INT teckel run pipeline.yaml; fi; exec teckel run pipeline.yaml");
    while (!isWriting()) {
      assertThat(call.process().isAlive()).as(Files.readString(call.log())).isTrue();
      Thread.sleep(10);
    }
    return call;
  }

  private boolean isWriting() throws IOException {
    Path staging = site.folder().resolve("out/.big.teckel-staging");
    return Disk.files(staging).keySet().stream().anyMatch(file -> file.toString().endsWith(".csv"));
  }

  private void assertUnchanged() throws IOException {
    assertThat(site.list("out")).containsExactly("big", "big/part-0.csv", "small.csv");
    assertThat(site.read("out/small.csv") + site.read("out/big/part-0.csv"))
        .isEqualTo("old\nold\n");
  }

  private boolean canMount() throws Exception {
    return site.start(String.join(" ", OWN_MOUNTS) + " mount -t tmpfs tmpfs out").status() == 0;
  }

  /** A developer's machine may lack what a fault needs, but CI must not pass without it. */
  private static void require(boolean possible, String reason) {
    assertThat(possible || !"true".equals(System.getenv("CI"))).as(reason).isTrue();
    assumeTrue(possible, reason);
  }
}
