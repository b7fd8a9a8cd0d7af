package dev.teckel.internal.formats;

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
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract's checkpoints and pieces, on Delta tables and in databases. */
class TableCheckpointsIT extends StoreFixture {
  private static final String CHANGED = "(?s).*changed since this run read it.*";

  /** A sink that has been described. */
  private record Opened(Sink sink, Sink.Status status) {}

  private static Opened open(Workbench<?> bench, String place) throws IOException {
    Sink sink = bench.sink(place);
    return new Opened(sink, sink.describe());
  }

  private static void commit(Opened target, OutputRows rows, CommitRequest request)
      throws IOException {
    try {
      target.sink().stage(rows);
      target.sink().prepare(request);
      target.sink().commit(request);
    } finally {
      target.sink().abort();
    }
  }

  private Checkpoint checkpoint(String added, String... kept) {
    write("files/" + added, "bytes of " + added);
    return new Checkpoint(Map.of(added, folder.resolve("files/" + added)), Set.of(kept));
  }

  private static CommitRequest request(Opened seen, Checkpoint checkpoint, String... removed) {
    return new CommitRequest(
        Optional.of(seen.status().version()), Map.of(), Optional.of(checkpoint), Set.of(removed));
  }

  private void commit(Workbench<?> bench, String place, Checkpoint checkpoint, long... ids)
      throws IOException {
    Opened seen = open(bench, place);
    commit(seen, bench.rows(ids(ids)), request(seen, checkpoint));
  }

  private static Optional<Checkpoint.Stored> stored(Workbench<?> bench, String place)
      throws IOException {
    return open(bench, mode("append", place)).sink().checkpoint();
  }

  private static boolean isCurrent(Workbench<?> bench, String place) throws IOException {
    return stored(bench, place).orElseThrow().isCurrent();
  }

  private void sql(String store, String statement) throws SQLException {
    if (store.equals("postgres")) {
      sql(statement);
      return;
    }
    try (Connection connection =
        DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("out.db"))) {
      connection.createStatement().executeUpdate(statement);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "s3 delta", "sqlite", "postgres"})
  void aCheckpointChangesWithTheRows(String store) {
    String append = mode("append", in(store));
    Workbench.use(
        this,
        bench -> {
          assertThat(stored(bench, in(store))).isEmpty();
          Map<String, Path> files = new HashMap<>();
          for (int size : List.of(0, 1 << 20, 2_500_000)) {
            byte[] bytes = new byte[size];
            new Random(size).nextBytes(bytes);
            files.put("f" + size, Files.write(folder.resolve("f" + size), bytes));
          }
          commit(bench, append, new Checkpoint(files, Set.of()), 1);
          Checkpoint.Stored first = stored(bench, in(store)).orElseThrow();
          assertThat(first.names()).isEqualTo(files.keySet());
          for (String name : files.keySet()) {
            assertThat(first.fetch(name)).hasSameBinaryContentAs(files.get(name));
          }

          Opened late = open(bench, append);
          Checkpoint.Stored overtaken = late.sink().checkpoint().orElseThrow();
          commit(bench, append, checkpoint("a", "f0"));
          assertThatThrownBy(() -> overtaken.fetch("f2500000")).hasMessageMatching(CHANGED);
          assertThatThrownBy(
                  () -> commit(late, bench.rows(ids(9)), request(late, checkpoint("late"))))
              .hasMessageMatching(CHANGED);
          assertThat(stored(bench, in(store)).orElseThrow().names()).containsOnly("a", "f0");
          assertThat(idsIn(in(store))).containsExactly(1L);

          commit(bench, mode("overwrite", in(store)), checkpoint("b", "a"), 2);
          Opened receipted = open(bench, append);
          commit(
              receipted,
              bench.rows(ids()),
              new CommitRequest(
                  Optional.empty(),
                  Map.of("run-x", "y"),
                  Optional.of(checkpoint("c", "a", "b")),
                  Set.of()));
          open(bench, append).sink().removeState(Set.of("run-x"));
          assertThat(open(bench, append).status().state()).contains(Map.of());
          assertThat(isCurrent(bench, in(store))).isTrue();
          assertThat(stored(bench, in(store)).orElseThrow().fetch("a")).hasContent("bytes of a");

          copy(ids(3), append);
          assertThat(isCurrent(bench, in(store))).isFalse();
          commit(bench, append, checkpoint("d", "a"), 4);
          assertThat(isCurrent(bench, in(store))).isTrue();
          assertThat(idsIn(in(store))).containsOnly(2L, 3L, 4L);

          copy(ids(5), mode("overwrite", in(store)));
          assertThat(stored(bench, in(store))).isEmpty();
        });
    assertThat(keys()).noneMatch(key -> key.contains("_teckel"));
    assertThat(folder.resolve("table/_teckel_checkpoint")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void aChangeByHandIsNoticed(String store) {
    String overwrite = mode("overwrite", in(store));
    Workbench.use(
        this,
        bench -> {
          for (String change :
              List.of(
                  "UPDATE t SET id = 7 WHERE id = 1",
                  "DELETE FROM t WHERE id = 2",
                  store.equals("sqlite") ? "DELETE FROM t" : "TRUNCATE t",
                  "ALTER TABLE t ADD COLUMN other INTEGER DEFAULT 1")) {
            commit(bench, overwrite, checkpoint("a"), 1, 2);
            sql(store, store.equals("sqlite") ? "VACUUM" : "VACUUM (FULL, FREEZE) t");
            Opened trusting = open(bench, mode("append", in(store)));
            assertThat(trusting.sink().checkpoint().orElseThrow().isCurrent()).isTrue();
            sql(store, change);
            assertThat(isCurrent(bench, in(store))).as(change).isFalse();
            assertThatThrownBy(
                    () -> commit(trusting, bench.rows(ids(3)), request(trusting, checkpoint("b"))))
                .hasMessageMatching(CHANGED);
          }
          sql(store, "DELETE FROM teckel_state");
          copy(ids(1), in(store, "dbtable: other"));
          sql(store, "INSERT INTO t (id) VALUES (8)");
          commit(bench, overwrite, checkpoint("a"), 1);
          sql(store, "DROP TABLE t");
          assertThat(stored(bench, in(store))).isEmpty();
          sql(store, "CREATE TABLE t (id BIGINT PRIMARY KEY)");
          assertThat(stored(bench, in(store))).isEmpty();
          commit(bench, mode("append", in(store, "upsertKeys: id")), checkpoint("c"), 1);
          assertThat(stored(bench, in(store)).orElseThrow().names()).containsOnly("c");
          assertThat(isCurrent(bench, in(store))).isTrue();
          copy(ids(1), overwrite);
          sql(
              store,
              "CREATE TABLE teckel_state (gone INTEGER); CREATE TABLE teckel_checkpoint (gone INTEGER); DELETE FROM t");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "s3 delta", "sqlite", "postgres"})
  void ofTwoFirstRunsOneCommits(String store) {
    Workbench.use(
        this,
        bench -> {
          Opened first = open(bench, mode("overwrite", in(store)));
          Opened second = open(bench, mode("overwrite", in(store)));
          CommitRequest winning = request(first, checkpoint("a"));
          first.sink().stage(bench.rows(ids(1)));
          first.sink().prepare(winning);
          second.sink().stage(bench.rows(ids(2)));
          CountDownLatch committed = new CountDownLatch(1);
          CommitRequest losing = request(second, checkpoint("b"));
          FutureTask<Sink.Result> late =
              new FutureTask<>(
                  () -> {
                    try {
                      second.sink().prepare(losing);
                      committed.await();
                      return second.sink().commit(losing);
                    } finally {
                      second.sink().abort();
                    }
                  });
          new Thread(late).start();
          assertThatThrownBy(() -> late.get(300, TimeUnit.MILLISECONDS))
              .isInstanceOf(TimeoutException.class);
          first.sink().commit(winning);
          first.sink().abort();
          committed.countDown();
          assertThatThrownBy(late::get).hasMessageMatching(CHANGED);
          assertThat(stored(bench, in(store)).orElseThrow().names()).containsOnly("a");
        });
    assertThat(idsIn(in(store))).containsExactly(1L);
  }

  @Test
  void anotherDatabaseKeepsOneInTablesThatAreMadeForIt() {
    String url = "jdbc:h2:mem:" + folder.getFileName() + ";DB_CLOSE_DELAY=-1";
    String place = at("jdbc", url, "dbtable: t");
    Workbench.use(
        this,
        bench -> {
          assertThatThrownBy(() -> stored(bench, place))
              .hasMessageContaining("cannot keep a checkpoint");
          try (Connection connection = DriverManager.getConnection(url)) {
            connection
                .createStatement()
                .execute(
                    """
                CREATE TABLE teckel_state (destination VARCHAR(255), name VARCHAR(255), content VARCHAR(4000), PRIMARY KEY (destination, name));
                CREATE TABLE teckel_checkpoint (destination VARCHAR(255), name VARCHAR(255), part INTEGER, content BLOB, PRIMARY KEY (destination, name, part))""");
            commit(bench, mode("append", place), checkpoint("a"), 1);
            assertThat(stored(bench, place).orElseThrow().fetch("a")).hasContent("bytes of a");
            assertThat(isCurrent(bench, place)).isTrue();
            connection.createStatement().execute("UPDATE t SET \"id\" = 2");
            assertThat(isCurrent(bench, place)).isFalse();
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "s3 delta"})
  void anAppendRemovesPiecesAndAStoppedOneLeavesNothingThatCounts(String store) {
    String append = mode("append", in(store));
    Workbench.use(
        this,
        bench -> {
          for (int id = 1; id <= 11; id++) {
            Opened seen = open(bench, append);
            commit(
                seen,
                asPiece(bench.rows(ids(id)), "" + id),
                request(seen, checkpoint("a"), "" + (id - 2)));
          }
          Opened stopped = open(bench, append);
          stopped.sink().stage(bench.rows(ids(99)));
          stopped.sink().prepare(request(stopped, checkpoint("stopped"), "11"));
          assertThat(stored(bench, in(store)).orElseThrow().names()).containsOnly("a");
          assertThat(isCurrent(bench, in(store))).isTrue();
          assertThat(idsIn(in(store))).containsOnly(10L, 11L);

          Opened last = open(bench, append);
          commit(last, bench.rows(ids()), request(last, checkpoint("b"), "10"));
          assertThat(idsIn(in(store))).containsExactly(11L);
          assertThat(store.equals("delta") ? files("table") : keys())
              .filteredOn(name -> name.contains("_teckel_checkpoint"))
              .hasSize(2);
        });
  }

  /** Rows whose files are named as those of a piece. */
  private static OutputRows asPiece(OutputRows rows, String key) {
    return (OutputRows)
        Proxy.newProxyInstance(
            OutputRows.class.getClassLoader(),
            new Class<?>[] {OutputRows.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(rows, arguments);
              if (method.getName().equals("write")) {
                for (Path file : Disk.files((Path) arguments[1]).keySet()) {
                  Files.move(file, file.resolveSibling(Pieces.prefix(key) + file.getFileName()));
                }
              }
              return result instanceof OutputRows next ? asPiece(next, key) : result;
            });
  }
}
