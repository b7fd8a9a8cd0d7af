package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.testkit.Relay;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts what real servers are asked for, and what they send. */
class PushdownIT extends StoreFixture {
  private static final int ROWS = 6000;

  /** What passes a relay from now on, either way. */
  @SuppressWarnings("JdkObsolete") // The relay's threads append to it.
  private static StringBuffer traffic(Relay relay) {
    StringBuffer all = new StringBuffer();
    relay.meddler =
        bytes -> {
          all.append(bytes);
          return Optional.empty();
        };
    return all;
  }

  private static List<String> fetchedDays(StringBuffer traffic) {
    return Pattern.compile("GET /[^ ?]*/day(?:=|%3D)([-0-9]+)/")
        .matcher(traffic)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "s3 folder", "s3 delta"})
  void resultsAreTheSameWithoutIt(String store) throws Exception {
    RandomFilters random = new RandomFilters(this);
    if (store.equals("postgres")) {
      sql(
          "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
      sql(
          "CREATE TABLE t (id int8, k int8, day date, n int8, d float8, m numeric(9,2), s text COLLATE loose, yes bool, at timestamptz); CREATE INDEX ON t (n)");
    }
    for (int part = 0; part < 3; part++) {
      copy(
          random.rows(part * 12, 12, true),
          mode("append", store.equals("postgres") ? in(store) : in(store, "partitionBy: day")));
    }
    random.agreeOn(in(store));
  }

  @Test
  void postgresSendsOnlyTheRowsAndColumnsThatAreNeeded() throws Exception {
    sql(
        "CREATE TABLE t AS SELECT i::int8 AS id, date '2024-03-01' + i % 100 AS day, 'note-' || i AS note, 'unused' AS other FROM generate_series(0, 299) i");
    String hasNote = "{name: r, where: {from: a, filter: \"length(note) > 0\"}}";
    StringBuffer traffic = traffic(toPostgres);

    assertThat(
            idsAfter(
                in("postgres"),
                "{name: a, where: {from: t, filter: \"day = '2024-03-02'\"}}",
                hasNote))
        .containsExactly(1L, 101L, 201L);
    assertThat(
            idsAfter(
                in("postgres"),
                "{name: b, where: {from: t, filter: \"note > 'note-8'\"}}",
                "{name: a, limit: {from: b, count: 2}}",
                hasNote))
        .containsExactly(9L, 80L);

    assertThat(
            Pattern.compile("(?<!')note-(\\d+)")
                .matcher(traffic)
                .results()
                .map(row -> row.group(1)))
        .containsExactly("1", "101", "201", "9", "80");
    assertThat(traffic).doesNotContain("unused");
  }

  @Test
  void twoReadersOfATableShareOneScan() throws Exception {
    sql("CREATE TABLE t AS SELECT i::int8 AS id FROM generate_series(0, 9) i");
    StringBuffer traffic = traffic(toPostgres);

    assertThat(
            idsAfter(
                in("postgres"),
                "{name: a, where: {from: t, filter: id = 7}}",
                "{name: b, where: {from: t, filter: id < 2}}",
                "{name: r, union: {sources: [a, b]}}"))
        .containsExactly(7L, 0L, 1L);
    assertThat(Pattern.compile("COPY (\\d+)").matcher(traffic).results().map(done -> done.group(1)))
        .containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3 delta", "s3 folder"})
  void oneDayFetchesOnlyItsObjects(String store) throws Exception {
    copy(
        json(
            "id long, day date",
            "{'id':1,'day':'2024-03-01'}\n{'id':2,'day':'2024-03-02'}\n{'id':3,'day':'2024-03-03'}"),
        in(store, "partitionBy: day"));
    StringBuffer traffic = traffic(toBucket);

    assertThat(
            idsAfter(
                store.equals("s3 delta") ? in(store) : in(store, "schema: 'id long, day date'"),
                where("day = '2024-03-02'")))
        .containsExactly(2L);
    assertThat(fetchedDays(traffic)).containsExactly("2024-03-02");
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "datafusion", "polars"})
  void parquetIsFetchedByItsRanges(String engine) throws Exception {
    Process python =
        new ProcessBuilder(
                System.getenv().getOrDefault("FORMATS_PYTHON", "python3"),
                "-c",
                """
            import hashlib, pyarrow as pa, pyarrow.parquet as pq
            ids = range(%s)
            text = lambda salt: [hashlib.sha256(f"{salt}{i}".encode()).hexdigest() for i in ids]
            nested = [{"a": [i], "b": "x"} for i in ids]
            rows = pa.table({"nested": nested, "wide": text(1), "id": ids, "note": text(2)})
            pq.write_table(rows, "t.parquet", row_group_size=1000, write_page_index=True)
            """
                    .formatted(ROWS))
            .directory(folder.toFile())
            .inheritIO()
            .start();
    assertThat(python.waitFor()).isZero();
    put("out/t.parquet", folder.resolve("t.parquet"));
    long size = Files.size(folder.resolve("t.parquet"));
    backend = engine;
    StringBuffer traffic = traffic(toBucket);

    // One row group of six, and half of that.
    assertThat(idsAfter(in("s3 folder"), where("id BETWEEN 2500 AND 2501 AND length(note) = 64")))
        .containsExactly(2500L, 2501L);
    assertThat((long) traffic.length()).isBetween(size / 14, size / 8);

    traffic.setLength(0);
    assertThat(idsAfter(in("s3 folder"), "{name: r, limit: {from: t, count: 2}}"))
        .containsExactly(0L, 1L);
    assertThat((long) traffic.length()).isLessThan(size / 25);

    assertThat(idsAfter(in("s3 folder"), where("id < 0"))).isEmpty();
    assertThat(rows(in("s3 folder"), "nested", "note"))
        .isEqualTo(rows(at("parquet", "t.parquet"), "nested", "note"));
  }
}
