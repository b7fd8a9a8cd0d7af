package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.junit.jupiter.api.Test;

/** Tables in a bucket, with their catalogue in PostgreSQL. */
class IcebergStoresIT extends StoreFixture {
  private static final String UPDATED = "C\0\0\0\rUPDATE 1\0";

  @Test
  void everyTypeComesBackAndNoFileIsReadAsPlainParquet() {
    copy(json(TYPES, ROWS), in("s3 iceberg", "partitionBy: s"));
    assertThat(rows(in("s3 iceberg")).lines())
        .containsExactlyInAnyOrderElementsOf(ROWS.lines().toList());
    String newest =
        keys().stream()
            .filter(key -> key.endsWith(".metadata.json"))
            .max(String::compareTo)
            .orElseThrow();
    assertThat(
            rows(in("s3 folder").replace("parquet", "iceberg").replace("/out", "/" + newest))
                .lines())
        .hasSize(3);
    assertThat(failureOf(() -> rows(in("s3 folder").replace("/out", "/lake/n/t/data"))))
        .contains("would read the Iceberg table");
  }

  @Test
  void aCommitWhoseAnswerIsLostIsFound() {
    copy(ids(1), in("s3 iceberg"));
    AtomicBoolean lost = new AtomicBoolean();
    toPostgres.at(UPDATED, 1, bytes -> Optional.of("").filter(unused -> !lost.getAndSet(true)));
    copy(ids(2), mode("append", in("s3 iceberg")));
    assertThat(lost).isTrue();
    assertThat(idsIn(in("s3 iceberg"))).containsExactly(1L, 2L);
  }

  @Test
  void aRunThatIsKilledAfterItsCommitAddsNothingTwice() throws Exception {
    copy(ids(1), in("s3 iceberg"));
    String yaml = pipeline(ids(2), mode("append", in("s3 iceberg")));
    killAt(toPostgres, UPDATED, 1);
    command(128 + 9, yaml);
    command(0, yaml);
    assertThat(idsIn(in("s3 iceberg"))).containsExactly(1L, 2L);
    job(yaml).build().run();
    assertThat(idsIn(in("s3 iceberg"))).containsExactly(1L, 2L, 2L);
  }

  @Test
  void aRestCatalogueMayLendItsKeys() throws Exception {
    InMemoryCatalog catalog = new InMemoryCatalog();
    catalog.initialize(
        "memory", Map.of("warehouse", in("s3 folder").replaceFirst(".*(s3://\\w+).*", "$1")));
    RestServer server = new RestServer(catalog);
    server.overrides.putAll(
        Map.of(
            "s3.endpoint", "http://127.0.0.1:" + toBucket.port(),
            "client.region", "us-east-1",
            "s3.access-key-id", "teckel",
            "s3.secret-access-key", "on-loopback"));
    String table = at("iceberg", server.url(), "table: n.t");
    copy(ids(1, 2), table);
    assertThat(idsIn(table)).containsExactly(1L, 2L);
    assertThat(keys()).anyMatch(key -> key.startsWith("n/t/data/part-"));
    server.stop();
  }
}
