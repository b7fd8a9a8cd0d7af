package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketCommitsIT extends StoreFixture {
  @ParameterizedTest
  @ValueSource(strings = {"s3 file", "s3 folder"})
  void checkpointsFollowTheRows(String store) {
    Workbench.use(
        this,
        bench -> new FileCommits(this, bench, in(store)).checkpointsFollowTheRows(this::keys));
  }

  @Test
  void piecesComeAndGo() {
    Workbench.use(
        this,
        bench ->
            new FileCommits(this, bench, in("s3 folder", "partitionBy: k"))
                .piecesComeAndGo(in("s3 folder"), this::parts));
  }

  /** Without their writers. */
  private List<String> parts() {
    return keys().stream()
        .filter(key -> key.endsWith(".parquet"))
        .map(key -> key.replaceAll("^out/|-[0-9a-f]{16}", ""))
        .sorted()
        .toList();
  }

  /** The first leaves the bytes of one file as they are, and so its tag. */
  @ParameterizedTest
  @ValueSource(strings = {"s3 file", "s3 folder"})
  void ofTwoPreparedCommitsOneIsMade(String store) {
    Workbench.use(
        this,
        bench -> {
          FileCommits out = new FileCommits(this, bench, in(store));
          out.new Commit("append", 1).noting("a").run();
          FileCommits.Commit first = out.new Commit("append").noting("first").prepare();
          FileCommits.Commit second = out.new Commit("append", 2).noting("second", "a").prepare();
          first.finish();
          assertThatThrownBy(second::finish).hasMessageContaining("changed since this run");
          assertThat(out.checkpoint()).isEqualTo("current [first]");
          assertThat(idsIn(in(store))).containsExactly(1L);
          assertThat(keys()).filteredOn(key -> key.contains("checkpoint/")).hasSize(1);
        });
  }

  /** What is there before a request is what a kill at that moment leaves. */
  @ParameterizedTest
  @ValueSource(strings = {"s3 file", "s3 folder"})
  void beforeEachRequestTheRowsAndTheCheckpointAreBothOldOrBothNew(String store) {
    Workbench.use(
        this,
        bench -> {
          FileCommits out = new FileCommits(this, bench, in(store));
          out.new Commit("overwrite", 1).noting("old").run();
          Set<String> seen = ConcurrentHashMap.newKeySet();
          AtomicBoolean looking = new AtomicBoolean();
          toBucket.meddler =
              bytes -> {
                if (bytes.matches("(?s)(PUT|POST) /.*") && !looking.getAndSet(true)) {
                  seen.add(out.checkpoint() + " " + idsIn(in(store)));
                  looking.set(false);
                }
                return Optional.empty();
              };
          out.new Commit("overwrite", 2).noting("new").run();
          assertThat(seen).containsExactlyInAnyOrder("current [old] [1]", "current [new] [2]");
        });
  }

  @Test
  void anObjectThatAnotherProgramAddsIsNoticed() {
    Workbench.use(
        this,
        bench -> {
          FileCommits out = new FileCommits(this, bench, in("s3 folder"));
          out.new Commit("append", 1).noting("a").run();
          put("out/_SUCCESS", folder.resolve("notes/a"));
          assertThat(out.checkpoint()).isEqualTo("current [a]");
          put("out/more.parquet", folder.resolve("notes/a"));
          assertThat(out.checkpoint()).isEqualTo("outdated [a]");
        });
  }

  @Test
  void partitionsAreReplacedAndWidenedInOneCommit() {
    copy(
        json("id long, k long", "{'id':1,'k':1}\n{'id':2,'k':2}\n{'id':3,'k':3}\n"),
        in("s3 folder", "partitionBy: k"));
    copy(
        json("id long, k long, note string", "{'id':20,'k':2,'note':'x'}\n"),
        mode(
            "overwrite",
            in("s3 folder", "partitionBy: k, replaceWhere: k > 1, mergeSchema: true")));

    assertThat(parts()).containsExactly("k=1/part-00000.parquet", "k=2/part-00000.parquet");
    assertThat(keys()).noneMatch(key -> key.matches(".*(-[0-9a-f]{16}){2}.*"));
    assertThat(lines(in("s3 folder").replace("/out", "/out/k=1"), "id", "note"))
        .containsExactly("{'id':1,'note':null}");

    copy(
        json("id long, k long", ""),
        mode("overwrite", in("s3 folder", "partitionBy: k, replaceWhere: k < 9")));
    assertThat(parts()).containsExactly("k=__HIVE_DEFAULT_PARTITION__/part-00000.parquet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void oneObjectGetsAColumn(String format) {
    String header = format.equals("csv") ? "header: true, " : "";
    String place = in("s3 file", header + "mergeSchema: true").replace("json", format);
    copy(ids(1), place);
    copy(json("id long, note string", "{'id':2,'note':'x'}\n"), mode("append", place));

    assertThat(lines(place, "note")).containsExactly("{'note':null}", "{'note':'x'}");
  }
}
