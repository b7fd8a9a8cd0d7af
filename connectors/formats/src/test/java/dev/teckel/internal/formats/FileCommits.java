package dev.teckel.internal.formats;

import static dev.teckel.internal.formats.Fixture.mode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.internal.files.publish.Disk;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Pieces;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** What checkpoints and pieces must do at one file or folder, in whichever store. */
record FileCommits(Fixture fixture, Workbench<?> bench, String place) {
  /** A commit that is put together step by step. */
  final class Commit {
    private final Sink sink;
    private final String version;
    private final Map<String, Path> added = new HashMap<>();
    private Optional<Set<String>> kept = Optional.empty();
    private Set<String> removed = Set.of();
    private OutputRows rows;

    /** Each row also has the column {@code k}, which is the last digit of its id. */
    Commit(String mode, long... ids) throws IOException {
      sink = bench.sink(mode(mode, place));
      version = sink.describe().version();
      String lines =
          Arrays.stream(ids)
              .mapToObj(id -> "{'id':" + id + ",'k':" + id % 10 + "}\n")
              .collect(Collectors.joining());
      rows = bench.rows(fixture.json("id long, k long", lines));
    }

    /** With a file that holds its own name, and some that stay. */
    Commit noting(String name, String... staying) {
      fixture.write("notes/" + name, name);
      added.put(name, fixture.folder.resolve("notes/" + name));
      kept = Optional.of(Set.of(staying));
      return this;
    }

    Commit removing(String... keys) {
      removed = Set.of(keys);
      return this;
    }

    Commit asPiece(String key) {
      OutputRows plain = rows;
      rows =
          (OutputRows)
              Proxy.newProxyInstance(
                  getClass().getClassLoader(),
                  new Class<?>[] {OutputRows.class},
                  (self, method, arguments) -> {
                    Object result = method.invoke(plain, arguments);
                    if (method.getName().equals("write")) {
                      for (Path part : Disk.files((Path) arguments[1]).keySet()) {
                        Files.move(part, part.resolveSibling(Pieces.prefix(key) + "00000.parquet"));
                      }
                    }
                    return result;
                  });
      return this;
    }

    private CommitRequest request() {
      return new CommitRequest(
          Optional.of(version),
          Map.of("run-1", "a receipt"),
          kept.map(names -> new Checkpoint(added, names)),
          removed);
    }

    Commit prepare() throws IOException {
      sink.stage(rows);
      sink.prepare(request());
      return this;
    }

    void finish() throws IOException {
      try {
        sink.commit(request());
      } finally {
        sink.abort();
      }
    }

    void run() throws IOException {
      try {
        prepare().finish();
      } finally {
        sink.abort();
      }
    }
  }

  /** The checkpoint in words, each file by what it holds. */
  String checkpoint() throws IOException {
    Sink sink = bench.sink(mode("append", place));
    assertThat(sink.describe().state().orElseThrow().keySet()).isSubsetOf("run-1");
    Optional<Checkpoint.Stored> stored = sink.checkpoint();
    if (stored.isEmpty()) {
      return "none";
    }
    Set<String> texts = new TreeSet<>();
    for (String name : stored.get().names()) {
      texts.add(Files.readString(stored.get().fetch(name)));
    }
    return (stored.get().isCurrent() ? "current " : "outdated ") + texts;
  }

  /**
   * @param files the names of all files of the store
   */
  void checkpointsFollowTheRows(Callable<List<String>> files) throws Exception {
    assertThat(checkpoint()).isEqualTo("none");
    new Commit("error", 1).noting("a").run();
    assertThat(checkpoint()).isEqualTo("current [a]");
    new Commit("append", 2).noting("b", "a").run();
    bench.sink(mode("append", place)).removeState(Set.of("run-1"));
    assertThat(checkpoint()).isEqualTo("current [a, b]");
    new Commit("ignore", 9).noting("skipped").run();
    new Commit("append").run();
    assertThat(checkpoint()).isEqualTo("current [a, b]");

    Commit late = new Commit("append").noting("late", "a");
    new Commit("append").noting("c", "b").run();
    assertThatThrownBy(late::run).hasMessageMatching("(?s).*changed since this run.*");
    assertThat(checkpoint()).isEqualTo("current [b, c]");
    assertThat(files.call()).filteredOn(name -> name.contains("checkpoint/")).hasSize(2);
    assertThatThrownBy(new Commit("append", 9).noting("d", "a")::run)
        .hasMessageContaining("lacks the file `a`");

    new Commit("append", 3).run();
    assertThat(checkpoint()).isEqualTo("outdated [b, c]");
    assertThat(fixture.idsIn(place)).containsExactlyInAnyOrder(1L, 2L, 3L);
    new Commit("overwrite").noting("e", "c").run();
    assertThat(checkpoint()).isEqualTo("current [c, e]");
    assertThat(fixture.idsIn(place.replace("{", "{schema: id long, "))).isEmpty();
    new Commit("overwrite", 4).run();
    assertThat(checkpoint()).isEqualTo("none");
    assertThat(files.call()).noneMatch(name -> name.contains("checkpoint/"));
  }

  /**
   * @param parts the names of the data files of a folder that is partitioned by {@code k}
   */
  void piecesComeAndGo(String input, Callable<List<String>> parts) throws Exception {
    new Commit("overwrite", 11, 12).asPiece("a").noting("a").run();
    new Commit("append", 22, 23).asPiece("b").noting("b").run();
    new Commit("append", 32).asPiece("a").removing("a").noting("c").run();
    assertThat(parts.call())
        .containsExactly(
            "k=2/part-ka-00000.parquet", "k=2/part-kb-00000.parquet", "k=3/part-kb-00000.parquet");
    assertThat(fixture.idsIn(input)).containsExactly(32L, 22L, 23L);
    new Commit("append").removing("b", "unknown").noting("d").run();
    assertThat(parts.call()).containsExactly("k=2/part-ka-00000.parquet");
    new Commit("append").removing("a").noting("e").run();
    assertThat(parts.call()).containsExactly("k=__HIVE_DEFAULT_PARTITION__/part-00000.parquet");
    assertThat(fixture.idsIn(input)).isEmpty();
    assertThat(checkpoint()).isEqualTo("current [e]");
  }
}
