package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Upserts, {@code replaceWhere} and {@code mergeSchema} on servers. */
class TableChangesIT extends StoreFixture {
  private static final String COLUMNS =
      "(id bigint PRIMARY KEY, tag text, day date, value integer)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false); CREATE TABLE t "
            + COLUMNS
            + "; ALTER TABLE t ALTER tag TYPE text COLLATE blind",
        "CREATE TABLE t "
            + COLUMNS
            + " PARTITION BY RANGE (id); CREATE TABLE a PARTITION OF t FOR VALUES FROM (0) TO (15); CREATE TABLE b PARTITION OF t DEFAULT",
        "CREATE TABLE u " + COLUMNS + "; CREATE VIEW t AS TABLE u"
      })
  void aTableOfPostgresHoldsWhatItsHistorySays(String definition) throws SQLException {
    sql(definition);
    TableHistory.play(this, 4, options -> in("postgres", options));
  }

  @Test
  void soDoesOneInABucket() {
    TableHistory.play(
        this,
        5,
        options ->
            options.isEmpty() ? in("s3 delta") : in("s3 delta", options, "partitionBy: day"));
    List<String> rows = lines(in("s3 delta"));
    Workbench.use(
        this,
        bench ->
            assertThat(bench.vacuum(in("s3 delta"), Optional.of(Duration.ZERO), false))
                .isNotEmpty()
                .noneMatch(name -> keys().contains("table/" + name)));
    assertThat(lines(in("s3 delta"))).isEqualTo(rows);
  }

  @Test
  void aColumnIsAddedToATableThatTheRunReadsUnderAnotherLogin() {
    copy(ids(1), in("postgres"));
    copy(
        in("postgres", "ApplicationName: other"),
        mode("overwrite", in("postgres", "mergeSchema: true")),
        "id",
        "id + 1 as next");
    assertThat(lines(in("postgres"))).containsExactly("{'id':1,'next':2}");
  }
}
