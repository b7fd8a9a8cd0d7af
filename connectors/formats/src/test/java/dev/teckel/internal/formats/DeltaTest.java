package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Tables that Teckel both writes and reads. */
class DeltaTest extends Fixture {
  private static final String TABLE = at("delta", "t");
  private static final String CANNOT = " output `t` cannot be written to the Delta table `t`: ";

  @Test
  void everyTypeComesBack() {
    String table = at("delta", "a b:c%20#?");
    copy(json(TYPES, ROWS), table);
    assertThat(rows(table)).isEqualTo(ROWS);
    assertThat(warnings).isEmpty();
  }

  @Test
  void eachModeMakesAVersionOrNone() {
    copy(ids(), TABLE);
    copy(ids(1, 2), mode("append", TABLE));
    copy(ids(3), mode("append", TABLE), "cast(id as short) as ID");
    copy(ids(4), mode("ignore", TABLE));
    assertThat(failureOf(() -> copy(ids(5), TABLE)))
        .isEqualTo(
            "E-IO-002 output `t` would be written to `t`, which already exists; set `mode` to `overwrite`, `append` or `ignore`, or remove it");
    copy(TABLE, mode("overwrite", TABLE), "id * 10 as id");
    assertThat(idsIn(TABLE)).containsExactly(10L, 20L, 30L);
    assertThat(idsIn(at("delta", "t", "versionAsOf: 0"))).isEmpty();
    assertThat(idsIn(at("delta", "t", "versionAsOf: 2"))).containsExactly(1L, 2L, 3L);
    assertThat(failureOf(() -> rows(at("delta", "t", "versionAsOf: 4"))))
        .isEqualTo(
            "E-IO-001 input `t` cannot read the Delta table `t`: it has no version 4; its latest version is 3");
    assertThat(failureOf(() -> rows(at("delta", "t", "versionAsOf: -1")))).startsWith("E-X-FIELD");
  }

  @Test
  void aTimeChoosesTheLastVersionBeforeIt() throws IOException {
    for (int version = 0; version < 2; version++) {
      copy(ids(version), mode("overwrite", TABLE));
      Files.setLastModifiedTime(
          folder.resolve("t/_delta_log/0000000000000000000" + version + ".json"),
          FileTime.from(Instant.parse("202" + version + "-01-01T00:00:00Z")));
    }
    assertThat(idsIn(at("delta", "t", "timestampAsOf: '2020-12-31 23:59:59'"))).containsExactly(0L);
    assertThat(idsIn(at("delta", "t", "timestampAsOf: '2021-01-01'"))).containsExactly(1L);
    assertThat(failureOf(() -> rows(at("delta", "t", "timestampAsOf: '2019-01-01'"))))
        .isEqualTo(
            "E-IO-001 input `t` cannot read the Delta table `t`: its log gives no version as of 2019-01-01T00:00:00Z");
  }

  @Test
  void partitionsOfEveryTypeKeepTheirValuesAndTheirPlace() {
    String rows = ROWS.replace("\"s\":\"\"", "\"s\":\"a/b =%41+\"");
    copy(json(TYPES, rows), at("delta", "t", "partitionBy: 'wall,yes,id,f,d,small,big,s,day,at'"));
    assertThat(rows(TABLE).lines()).containsExactlyInAnyOrderElementsOf(rows.lines().toList());
    assertThat(lines(TABLE, "yes"))
        .containsExactlyInAnyOrder("{'yes':true}", "{'yes':false}", "{'yes':null}");
  }

  @Test
  void aDynamicOverwriteReplacesOnlyItsPartitions() {
    String schema = "k integer, id long";
    copy(
        json(schema, "{'k':1,'id':1}\n{'k':2,'id':2}\n{'id':3}"),
        at("delta", "t", "partitionBy: k"));
    copy(
        json(schema, "{'k':2,'id':4}\n{'id':5}"),
        mode("overwrite", at("delta", "t", "partitionOverwriteMode: dynamic")));
    assertThat(idsIn(TABLE)).containsExactlyInAnyOrder(1L, 4L, 5L);
  }

  @Test
  void theTableDecidesTheColumnsUnlessTheyAreReplaced() {
    copy(ids(1), TABLE, "id", "1 as k");
    assertThat(failureOf(() -> copy(ids(2), mode("append", TABLE))))
        .isEqualTo(
            "E-SCHEMA-001"
                + CANNOT
                + "it has other columns; select the table's columns, or leave the others NULL with `mergeSchema: true`");
    assertThat(failureOf(() -> copy(ids(2), mode("overwrite", TABLE), "id", "id as k")))
        .isEqualTo(
            "E-SCHEMA-001"
                + CANNOT
                + "its column `k` is integer, but the output has long; cast it to integer, or set `overwriteSchema: true`");
    assertThat(failureOf(() -> copy(TABLE, mode("append", at("delta", "t", "partitionBy: k")))))
        .isEqualTo("E-SCHEMA-001" + CANNOT + "it is not partitioned; leave `partitionBy` out");
    copy(
        ids(2),
        mode("overwrite", at("delta", "t", "overwriteSchema: true", "partitionBy: p")),
        "'x' as p",
        "cast('2024-01-01' as timestamp_ntz) as wall",
        "null as n");
    assertThat(lines(TABLE)).containsExactly("{'p':'x','wall':'2024-01-01T00:00:00','n':null}");
    assertThat(lines(at("delta", "t", "versionAsOf: 0"))).containsExactly("{'id':1,'k':1}");
  }

  @Test
  void whatATableCannotHoldIsRefused() {
    assertThat(failureOf(() -> copy(ids(1), TABLE, "id as `a b`")))
        .isEqualTo(
            "E-X-UNSUPPORTED"
                + CANNOT
                + "`a b` is not a name that Delta allows; rename it without spaces, tabs, line breaks and `,;{}()=`");
    assertThat(failureOf(() -> copy(ids(1), TABLE, "cast('10:00:00' as time) as v")))
        .isEqualTo(
            "E-X-UNSUPPORTED"
                + CANNOT
                + "the column `v` holds a time, which is not written to Delta; cast it to string");
    assertThat(failureOf(() -> copy(ids(1), at("delta", "t", "partitionBy: k"), "id", "'' as k")))
        .isEqualTo(
            "E-X-DATA"
                + CANNOT
                + "the column `k` holds an empty string, which Delta would read as NULL in a partition column");
    assertThat(failureOf(() -> copy(ids(1), at("delta", "t", "clusterBy: id"))))
        .isEqualTo(
            "E-X-UNSUPPORTED output `t` sets the option `clusterBy`, which is not supported; remove it, or on Spark set `bySpark: true`");
    assertThat(folder.resolve("t")).doesNotExist();
  }

  @Test
  void aFolderOfOtherDataIsNoTable() {
    copy(ids(1), at("parquet", "t"));
    assertThat(failureOf(() -> copy(ids(2), mode("overwrite", TABLE))))
        .isEqualTo(
            "E-X-PATH"
                + CANNOT
                + "the folder is no table yet, and holds `part-00000.parquet`; move it away, or write to a folder of its own");
    assertThat(failureOf(() -> rows(at("delta", "t", "ifMissing: empty", "schema: id long"))))
        .isEqualTo(
            "E-IO-001 input `t` cannot read the Delta table `t`: the folder has no `_delta_log` with a commit in it;"
                + " give the folder that holds `_delta_log`, or read plain files as `parquet`");
  }

  @Test
  void aDeclaredColumnThatTheTableLacksMayBeNull() {
    copy(ids(1), TABLE);
    assertThat(rows(at("delta", "t", "schema: 'id long, note string'", "missingColumns: 'null'")))
        .isEqualToIgnoringNewLines("{\"id\":1,\"note\":null}");
  }

  @Test
  void plainFilesAreNotWrittenIntoATable() {
    copy(ids(1), at("delta", "t", "partitionBy: k"), "id", "1 as k");
    for (String output :
        List.of(
            mode("append", at("parquet", "t", "partitionBy: k")),
            mode(
                "overwrite", at("parquet", "t", "partitionBy: k, partitionOverwriteMode: dynamic")),
            mode("overwrite", at("parquet", "t/k=1")))) {
      assertThat(failureOf(() -> copy(ids(2), output, "id", "1 as k")))
          .startsWith("E-X-PATH")
          .contains("which belongs to a Delta table");
    }
    assertThat(idsIn(TABLE)).containsExactly(1L);
  }

  @Test
  void whatARunLeftBeforeItsFirstCommitIsNoTableAndNoObstacle() throws IOException {
    copy(ids(1), TABLE);
    Files.delete(folder.resolve("t/_delta_log/00000000000000000000.json"));
    assertThat(failureOf(() -> rows(TABLE)))
        .isEqualTo("E-IO-001 input `t` cannot read the Delta table `t`: it does not exist");
    assertThat(rows(at("delta", "t", "ifMissing: empty", "schema: id long"))).isEmpty();
    copy(ids(2), TABLE);
    assertThat(lines(at("delta", "t", "ifMissing: empty", "schema: 'ID decimal(21,1)'")))
        .containsExactly("{'ID':2.0}");
  }

  @Test
  void aRunThatFailsOrIsDryChangesNothing() throws IOException {
    copy(ids(1), TABLE);
    List<String> before = files("t");
    String append = pipeline(ids(2), mode("append", TABLE));
    job(append).dryRun(true).build().run();
    // The second output is found to be in the way only once the first one's files are in the table.
    String late =
        append
            + "  - {name: t, "
            + at("delta", "new/u")
            + "}\n  - {name: t, "
            + at("csv", "taken.csv")
            + "}\n";
    assertThat(failureOf(() -> runWith(late, () -> write("taken.csv", "")))).startsWith("E-IO-002");
    assertThat(files("t")).isEqualTo(before);
    assertThat(folder.resolve("new")).doesNotExist();
  }

  @Test
  void writersAtTheSameTimeLoseNothingAndLeaveACheckpoint() throws IOException {
    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (int writer = 0; writer < 4; writer++) {
      List<String> inputs =
          LongStream.range(3L * writer, 3L * writer + 3).mapToObj(this::ids).toList();
      writers.add(
          CompletableFuture.runAsync(
              () -> inputs.forEach(input -> copy(input, mode("append", TABLE))),
              work -> new Thread(work).start()));
    }
    writers.forEach(CompletableFuture::join);
    assertThat(warnings).isEmpty();
    assertThat(files("t/_delta_log"))
        .hasSize(14)
        .contains(
            "00000000000000000010.checkpoint.parquet",
            "00000000000000000011.json",
            "_last_checkpoint");
    for (int version = 0; version < 10; version++) {
      Files.delete(folder.resolve("t/_delta_log/0000000000000000000" + version + ".json"));
    }
    assertThat(idsIn(TABLE))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 12).boxed().toList());
    assertThat(failureOf(() -> rows(at("delta", "t", "versionAsOf: 3"))))
        .isEqualTo(
            "E-IO-001 input `t` cannot read the Delta table `t`: its log gives no version 3");
  }

  @Test
  void aCommitDuringTheRunIsKeptOrKnowinglyReplaced() {
    copy(ids(1), TABLE);
    Runnable append = () -> copy(ids(2), mode("append", TABLE));
    assertThat(failureOf(() -> runWith(pipeline(TABLE, mode("overwrite", TABLE)), append)))
        .isEqualTo(
            "E-X-PATH output `t` would overwrite `t`, which has changed since this run read it; run again, so that the change is not lost");
    assertThat(idsIn(TABLE)).containsExactly(1L, 2L);

    runWith(pipeline(ids(3), mode("overwrite", TABLE)), append);
    assertThat(idsIn(TABLE)).containsExactly(3L);

    Runnable reshape =
        () ->
            copy(
                ids(4),
                mode("overwrite", at("delta", "t", "overwriteSchema: true")),
                "id",
                "1 as k");
    assertThat(failureOf(() -> runWith(pipeline(ids(5), mode("append", TABLE)), reshape)))
        .isEqualTo(
            "E-SCHEMA-001"
                + CANNOT
                + "another writer has changed its columns or partitions during this run; run again");
    assertThat(idsIn(TABLE)).containsExactly(4L);
  }

  @Test
  void aTableThatAppearsDuringTheRunMeetsTheMode() {
    assertThat(failureOf(() -> runWith(pipeline(ids(1), TABLE), () -> copy(ids(2), TABLE))))
        .startsWith("E-IO-002");
    String other = at("delta", "u");
    runWith(pipeline(ids(3), mode("ignore", other)), () -> copy(ids(4), other));
    assertThat(idsIn(TABLE)).containsExactly(2L);
    assertThat(idsIn(other)).containsExactly(4L);
  }
}
