package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Upserts, {@code replaceWhere} and {@code mergeSchema}, where no server is needed. */
class TableChangesTest extends Fixture {
  private String url(String store) {
    return store.equals("h2")
        ? "jdbc:h2:mem:" + folder.getFileName() + ";DB_CLOSE_DELAY=-1"
        : "jdbc:sqlite:" + folder.resolve("t.db");
  }

  private String in(String store, String options) {
    return store.equals("delta")
        ? at("delta", "t", options)
        : at("jdbc", url(store), "dbtable: t", options);
  }

  private void sql(String store, String statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(store))) {
      connection.createStatement().executeUpdate(statements);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "h2"})
  void aTableHoldsWhatItsHistorySays(String store) {
    TableHistory.play(this, 1, options -> in(store, options));
  }

  @Test
  void keysMoveBetweenPartitions() {
    TableHistory.play(
        this,
        2,
        options -> in("delta", options.isEmpty() ? "" : options + ", partitionBy: 'tag, day'"));
  }

  @Test
  void aCollationDoesNotChangeWhatIsReplaced() throws SQLException {
    sql(
        "sqlite",
        "CREATE TABLE t (id INTEGER PRIMARY KEY, tag TEXT COLLATE NOCASE, day DATE, value INTEGER)");
    TableHistory.play(this, 3, options -> in("sqlite", options));
    sql(
        "sqlite",
        "DROP TABLE t; CREATE TABLE t (id INTEGER PRIMARY KEY, tag TEXT COLLATE NOCASE) WITHOUT ROWID; INSERT INTO t VALUES (1, 'a'), (2, 'A')");
    String none = json("id long, tag string", "");
    assertThat(
            failureOf(
                () -> copy(none, mode("overwrite", in("sqlite", "replaceWhere: \"tag = 'a'\"")))))
        .contains("compares their values in another way");
    assertThat(idsIn(in("sqlite", ""))).containsExactly(1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "sqlite"})
  void aRowOutsideIsRefused(String store) {
    String place = mode("overwrite", in(store, "replaceWhere: id < 3"));
    copy(ids(1), place);
    assertThat(failureOf(() -> copy(ids(2, 3), place)))
        .contains("has a row outside its `replaceWhere`");
    assertThat(idsIn(in(store, ""))).containsExactly(1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "sqlite", "h2"})
  void newColumnsNeedMergeSchemaButAMarkOfDeletionDoesNot(String store) {
    copy(ids(1, 2, 3), mode("append", in(store, "upsertKeys: id")));
    copy(
        json("id long, op string", "{'id':3,'op':'D'}\n{'id':2}"),
        mode("append", in(store, "upsertKeys: id, deleteWhen: \"op = 'D'\"")));
    String wider = json("at timestamp_ntz, id long", "{'id':2,'at':'2025-01-01T10:00:00'}");
    assertThat(failureOf(() -> copy(wider, mode("append", in(store, "upsertKeys: id")))))
        .contains("`mergeSchema: true`");
    copy(wider, mode("append", in(store, "upsertKeys: id, mergeSchema: true")));
    copy(
        json("id long, n long", "{'id':4,'n':5}"),
        mode("overwrite", in(store, "mergeSchema: true, replaceWhere: n = 5")));
    assertThat(lines(in(store, "")))
        .containsExactlyInAnyOrder(
            "{'id':1,'at':null,'n':null}",
            "{'id':2,'at':'2025-01-01T10:00:00','n':null}",
            "{'id':4,'at':null,'n':5}");
  }

  @Test
  void aColumnOfTextIsJudgedInTheTypeThatIsWrittenToIt() throws SQLException {
    sql(
        "sqlite",
        "CREATE TABLE t (id INTEGER, at TEXT); INSERT INTO t VALUES (1, '2025-01-01 08:00:00'), (2, '2025-01-01 10:00:00')");
    copy(
        json("id long, at timestamp", "{'id':3,'at':'2025-01-01T10:00:00Z'}"),
        mode("overwrite", in("sqlite", "replaceWhere: \"at > '2025-01-01T09:00:00Z'\"")));
    assertThat(idsIn(in("sqlite", ""))).containsExactly(1L, 3L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "sqlite"})
  void aRandomRowIsEitherWrittenOrDeleted(String store) {
    String all = ids(LongStream.range(0, 200).toArray());
    copy(all, mode("append", in(store, "upsertKeys: id")), "id", "cast(2 as double) as draw");
    copy(
        all,
        mode("append", in(store, "upsertKeys: id, deleteWhen: draw < 0.5")),
        "id",
        "rand() as draw");
    assertThat(lines(in(store, ""), "draw between 0.5 and 1 as kept"))
        .hasSizeBetween(50, 150)
        .containsOnly("{'kept':true}");
  }

  @Test
  void onlyFilesThatHoldAChangedRowAreRewritten() throws IOException {
    for (long first : List.of(1, 2, 3)) {
      copy(ids(first, first + 10), mode("append", at("delta", "t")));
    }
    copy(ids(12), mode("append", at("delta", "t", "upsertKeys: id")));
    copy(ids(), mode("overwrite", at("delta", "t", "replaceWhere: id % 10 = 3")));
    for (int version : List.of(3, 4)) {
      assertThat(
              Files.readAllLines(
                  folder.resolve("t/_delta_log/0000000000000000000" + version + ".json")))
          .filteredOn(action -> action.startsWith("{\"remove"))
          .hasSize(1);
    }
    assertThat(idsIn(at("delta", "t"))).containsExactlyInAnyOrder(1L, 11L, 2L, 12L);
  }

  @Test
  void anUpsertFailsOnlyIfAnotherWriterMayHaveTouchedItsKeys() {
    copy(ids(1, 2), at("delta", "t"));
    Workbench.use(
        this,
        bench -> {
          Sink apart = staged(bench, 1);
          Sink overtaken = staged(bench, 100);
          Sink ofSameFile = staged(bench, 2);
          copy(ids(100), mode("append", at("delta", "t")));
          CommitRequest request = new CommitRequest(Optional.empty(), Map.of());
          apart.prepare(request);
          apart.commit(request);
          for (Sink late : List.of(overtaken, ofSameFile)) {
            assertThatThrownBy(() -> late.prepare(request))
                .hasMessageContaining("changed since this run read it");
          }
        });
    assertThat(idsIn(at("delta", "t"))).containsExactlyInAnyOrder(1L, 2L, 100L);
  }

  private Sink staged(Workbench<?> bench, long id) throws IOException {
    Sink sink = bench.sink(mode("append", at("delta", "t", "upsertKeys: id")));
    sink.describe();
    sink.stage(bench.rows(ids(id)));
    return sink;
  }
}
