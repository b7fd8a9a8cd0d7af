package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is not needed is not read. A file that is spoilt shows that it stays unopened. */
class PushdownTest extends Fixture {
  private static final String SQLITE = at("jdbc", "jdbc:sqlite:t.db", "dbtable: t");

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "delta", "parquet", "csv", "avro"})
  void resultsAreTheSameWithoutIt(String store) throws Exception {
    RandomFilters random = new RandomFilters(this);
    if (store.equals("sqlite")) {
      sqlite(
          "CREATE TABLE t (id int, k int, day date, n int, d real, m decimal(9,2), s text COLLATE NOCASE, yes boolean, at timestamptz)",
          "CREATE INDEX by_n ON t (n)");
      copy(random.rows(0, 60, false), mode("append", SQLITE));
      random.agreeOn(SQLITE);
      return;
    }
    for (int part = 0; part < 2; part++) {
      copy(
          random.rows(part * 20, 20, true),
          mode(
              "append",
              at(store, "t", "partitionBy: 'k, day'", store.equals("csv") ? "header: true" : "")));
    }
    random.agreeOn(
        store.equals("csv")
            ? at(store, "t", "header: true", "schema: '" + RandomFilters.SCHEMA + "'")
            : at(store, "t"));
  }

  @Test
  void resultsAreTheSameWithoutIcebergsTransforms() throws Exception {
    RandomFilters random = new RandomFilters(this);
    String table =
        IcebergFixture.table("partitionBy: 'bucket(2, m), month(day), truncate(1, s), year(at)'");
    copy(random.rows(0, 40, true), table);
    random.agreeOn(IcebergFixture.table());
  }

  @Test
  void theRestOfASplitIsWhatItsConditionIsNotTrueOf() throws Exception {
    RandomFilters random = new RandomFilters(this);
    copy(random.rows(0, 40, true), at("parquet", "t", "partitionBy: 'k, day'"));
    random.splitAlike(at("parquet", "t"));
  }

  private void sqlite(String... statements) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("t.db"));
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  @Test
  void sqliteGivesOnlyTheRowsAndColumnsThatAreNeeded() throws Exception {
    // A blob among text stops the run, if it is fetched.
    sqlite(
        "CREATE TABLE t (id int, day date, body text)",
        "INSERT INTO t VALUES (1, '2024-03-01', 'a'), (2, '2024-03-02', 'b'), (3, '2024-03-03', x'ff')");

    assertThat(
            idsAfter(
                SQLITE,
                "{name: a, limit: {from: t, count: 2}}",
                "{name: r, where: {from: a, filter: \"body > 'a'\"}}"))
        .containsExactly(2L);
    assertThat(idsAfter(SQLITE, where("day = '2024-03-02' AND length(body) > 0")))
        .containsExactly(2L);
    assertThat(idsAfter(SQLITE, where("id > 0"))).containsExactly(1L, 2L, 3L);
    assertThat(failureOf(() -> rows(SQLITE))).contains("holds a blob");
  }

  @Test
  void sqliteLeavesValuesOfAnotherKindToTeckel() throws Exception {
    sqlite(
        "CREATE TABLE t (id int, code, at datetime, \"\" text, n int)",
        "INSERT INTO t VALUES (1, 10, '2024-03-01T12:00:00', '', 1), (2, '9', '2024-03-01 12:00:00', '', 'many'), (3, 'a', '2024-03-01 11:00:00', '', 3)");

    assertThat(idsAfter(SQLITE, where("code < '9'"))).containsExactly(1L);
    assertThat(idsAfter(SQLITE, where("at = '2024-03-01 12:00:00'"))).containsExactly(1L, 2L);
    assertThat(
            failureOf(
                () ->
                    job("input: [{name: t, "
                            + SQLITE
                            + "}]\ntransformation: ["
                            + where("n = 1")
                            + "]\noutput: [{name: r, format: json, path: r.json}]")
                        .build()
                        .run()))
        .contains("`many`");
  }

  private void spoil(String table, String part) throws IOException {
    List<String> files =
        files(table).stream().filter(file -> file.contains(part) && !file.startsWith("_")).toList();
    assertThat(files).isNotEmpty();
    files.forEach(file -> write(table + "/" + file, "\"spoilt"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "parquet", "csv", "json", "orc"})
  void onePartitionOpensOnlyItsFiles(String format) throws IOException {
    String header = format.equals("csv") ? "header: true" : "";
    copy(
        json(
            "id long, day date",
            "{'id':1,'day':'2024-03-01'}\n{'id':2,'day':'2024-03-02'}\n{'id':3}"),
        at(format, "t", "partitionBy: day", header));
    spoil("t", "03-01");
    String input =
        at(
            format,
            "t",
            format.equals("delta") ? "x-types: logged" : "schema: 'id long, day date'",
            header);

    assertThat(idsAfter(input, where("day > '2024-03-01' OR day IS NULL")))
        .containsExactlyInAnyOrder(2L, 3L);
    assertThat(idsAfter(input, where("day = date_add(DATE '2024-03-01', 1)"))).containsExactly(2L);
    assertThat(idsAfter(input, where("day = '2025-01-01'"))).isEmpty();
    assertThat(failureOf(() -> rows(input))).contains("2024-03-01");
  }

  @Test
  void filesThatRepeatTheirFolderAreAllChecked() {
    write("t/k=1/a.json", "{\"id\":1,\"k\":1}");
    write("t/k=2/a.json", "{\"id\":2,\"k\":1}");

    assertThatThrownBy(() -> idsAfter(at("json", "t", "schema: 'id long, k long'"), where("k = 1")))
        .hasMessageContaining("its folder says `2`");
  }

  @Test
  void deltaSkipsFilesByTheirStatistics() throws IOException {
    copy(ids(8, 9), at("delta", "t"));
    spoil("t", ".parquet");
    copy(ids(1, 2), mode("append", at("delta", "t")));

    assertThat(idsAfter(at("delta", "t"), where("id < 8"))).containsExactly(1L, 2L);
    assertThat(failureOf(() -> rows(at("delta", "t")))).contains("not a Parquet file");
  }

  @Test
  void otherPartitionsStillTellWhatOnlyTheyCan() throws IOException {
    write("t/k=1/a.csv", "id\tprice\n1\t1.200\n");
    write("t/k=2/a.csv", "id\tprice\tnote\n2\t3,5\tnew\n");
    write("t/k=x/a.csv", "id\tprice\n3\t1\n");

    assertThat(
            idsAfter(
                at("csv", "t", "header: true", "schema: 'id long, price double'"),
                where("k = '1' AND price = 1200")))
        .containsExactly(1L);
    assertThat(
            idsAfter(
                at("csv", "t", "header: true", "schema: 'id long, note string'"),
                where("k = '1' AND note IS NULL")))
        .containsExactly(1L);
  }
}
