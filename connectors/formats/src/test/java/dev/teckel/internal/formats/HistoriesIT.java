package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.internal.formats.histories.Nights;
import dev.teckel.model.run.Work;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random histories on the other engines, and in the stores that need a server. */
class HistoriesIT extends StoreFixture {
  private static final List<String> LOCAL =
      List.of("csv folder", "json file", "parquet folder", "delta");

  @ParameterizedTest
  @CsvSource({
    "s3 file, 101",
    "s3 file, 102",
    "s3 file, 103",
    "s3 folder, 104",
    "s3 folder, 105",
    "s3 folder, 106",
    "s3 folder, 107",
    "s3 delta, 108",
    "s3 delta, 109",
    "s3 delta, 110",
    "iceberg, 115",
    "iceberg, 116",
    "iceberg, 117",
    "iceberg, 118",
    "s3 iceberg, 119",
    "postgres, 111",
    "postgres, 112",
    "postgres, 113",
    "postgres, 114"
  })
  void inAStore(String store, int seed) throws IOException {
    Nights.play(
        seed, 1, new Nights.Setting(folder, "duckdb", List.of(store), this::in, new HashMap<>()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"datafusion", "polars"})
  void onAnEngine(String engine) throws IOException {
    Nights.play(0, 20, new Nights.Setting(folder, engine, LOCAL, this::in, new HashMap<>()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3 folder", "s3 delta", "s3 iceberg"})
  void onlyNewObjectsAreFetched(String store) {
    String refreshed =
        pipeline(in(store), mode("overwrite", at("csv", "ids", "refresh: incremental")));
    copy(ids(1, 2), mode("append", in(store)));
    job(refreshed).build().run();
    copy(ids(3), mode("append", in(store)));

    assertThat(job(refreshed).build().run().outputs().get(0).work())
        .contains(new Work(Work.Way.FILES, "read 1 of 2 files"));
    assertThat(idsIn(at("csv", "ids", "schema: 'id long'"))).containsExactly(1L, 2L, 3L);
    toBucket.at("GET [^ ?]*\\.parquet", 1, request -> Optional.of(""));
    assertThat(job(refreshed).build().run().outputs().get(0).work().orElseThrow().way())
        .isEqualTo(Work.Way.NONE);
  }

  @Test
  void aCursorIsSentToTheServer() throws Exception {
    sql(
        "CREATE TABLE t AS SELECT n AS id, timestamptz '2025-03-01Z' + n / 2 * interval '1 s' AS at FROM generate_series(1, 100000) n");
    String nightly =
        pipeline(
            in("postgres", "incremental: cursor", "cursor: at"),
            mode("append", at("parquet", "copy")));
    job(nightly).build().run();
    sql("INSERT INTO t SELECT id + 1, at FROM t WHERE id = 100000");
    AtomicLong passed = new AtomicLong();
    toPostgres.meddler =
        bytes -> {
          passed.addAndGet(bytes.length());
          return Optional.empty();
        };

    assertThat(job(nightly).build().run().outputs().get(0).rows()).hasValue(1);
    assertThat(passed.get()).isLessThan(50_000);
  }
}
