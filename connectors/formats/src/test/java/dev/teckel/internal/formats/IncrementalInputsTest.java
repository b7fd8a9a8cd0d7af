package dev.teckel.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.JobBuilder;
import dev.teckel.api.Teckel;
import dev.teckel.model.run.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that give each row once, and what they refuse. */
class IncrementalInputsTest extends Fixture {
  private static final String FILES = at("json", "landing", "incremental: files");
  private static final String OUT = mode("append", at("parquet", "out"));

  private static String byCursor(String... more) {
    return at("json", "t.json", "incremental: cursor", "cursor: at", String.join(", ", more));
  }

  private List<Long> delivered() {
    return idsIn(at("parquet", "out"));
  }

  @Test
  void aLandingFolderMayBeEmptiedAndKeepsItsTypes() throws IOException {
    write("landing/a.json", "{\"id\":1,\"n\":0.5}");
    copy(FILES, OUT);
    Files.delete(folder.resolve("landing/a.json"));
    assertThat(job(pipeline(FILES, OUT)).build().run().outputs().get(0).work())
        .contains(new Work(Work.Way.NONE, "nothing is new"));
    write("landing/b.json", "{\"id\":2}");
    copy(FILES, OUT);
    assertThat(lines(at("parquet", "out")))
        .containsExactly("{'id':1,'n':0.5}", "{'id':2,'n':null}");
  }

  @Test
  void aChangedFileStopsAnAppendUntilAFullRefresh() {
    write("landing/a.json", "{\"id\":1}");
    copy(FILES, OUT);
    write("landing/a.json", "{\"id\":2}");
    assertThat(failureOf(() -> copy(FILES, OUT)))
        .startsWith(
            "E-X-DATA input `t` has the file `landing/a.json`, which has changed since output `t` got its rows; ");
    job(pipeline(FILES, OUT)).fullRefresh(true).build().run();
    copy(FILES, OUT);
    assertThat(delivered()).containsExactly(2L);
  }

  @Test
  void twoPipelinesKeepTheirOwnPositionsInOneDestination() {
    write("landing/a.json", "{\"id\":1}");
    write("other/a.json", "{\"id\":2}");
    String second = pipeline(at("json", "other", "incremental: files"), OUT, "id");
    for (int night = 0; night < 2; night++) {
      copy(FILES, OUT);
      job(second).build().run();
    }
    assertThat(delivered()).containsExactly(1L, 2L);
    assertThat(failureOf(() -> job(second).fullRefresh(true).build().run()))
        .contains("also holds the rows of an input `t`, which a full refresh would lose");
  }

  private static String filtering(String input, String filter) {
    return "version: \"3.0\"\ninput: [{name: t, %s}]\ntransformation:\n  - %s\noutput: [{name: r, %s}]\n"
        .formatted(input, where(filter), OUT);
  }

  private JobBuilder named(String file, String document) {
    return Teckel.job().document(file, document).baseDirectory(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"incremental: files", "incremental: cursor, cursor: id"})
  void twoPipelinesDoNotShareAPosition(String way) {
    String input = at("json", "landing", way);
    write("landing/a.json", "{\"id\":1}\n{\"id\":2}");
    named("odd.yaml", filtering(input, "id % 2 = 1")).build().run();
    JobBuilder even = named("even.yaml", filtering(input, "id % 2 = 0"));
    for (boolean afresh : List.of(false, true)) {
      assertThat(failureOf(() -> even.fullRefresh(afresh).build().run()))
          .contains("through other steps, those of the pipeline `odd`, so these would miss them");
    }
    write("landing/b.json", "{\"id\":3}\n{\"id\":4}");
    named("renamed.yaml", "\n" + filtering(input, "id % 2 = 1")).build().run();
    write("landing/c.json", "{\"id\":6}");
    named("jobs/renamed.yml", filtering(input, "id > 0")).build().run();
    assertThat(delivered()).containsExactly(1L, 3L, 6L);
  }

  @Test
  void twoValuesOfAFilterDoNotShareAPosition() {
    write("landing/a.json", "{\"id\":1}\n{\"id\":2}");
    JobBuilder job = named("p.yaml", filtering(FILES, "id % 2 = ${REST}"));
    job.variable("REST", "1").build().run();
    assertThat(failureOf(() -> job.variable("REST", "0").build().run()))
        .contains("through a filter with other values of its variables");
    job.variable("REST", "0").fullRefresh(true).build().run();
    assertThat(delivered()).containsExactly(2L);
  }

  @Test
  void aLookbackFindsRowsThatCameLate() {
    String input = byCursor("lookback: 1h", "schema: 'id long, at timestamp'");
    String table = at("jdbc", "jdbc:sqlite:out.db", "dbtable: t");
    String upsert = mode("append", table.replace("dbtable", "upsertKeys: id, dbtable"));
    write("t.json", "{\"id\":1,\"at\":\"2025-03-01T10:00:00Z\"}\n");
    copy(input, upsert);
    write(
        "t.json",
        "{\"id\":2,\"at\":\"2025-03-01T09:00:00Z\"}\n{\"id\":3,\"at\":\"2025-03-01T08:59:59Z\"}\n");
    copy(input, upsert);
    assertThat(idsIn(table)).containsExactly(1L, 2L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id":1,"at":1} {"id":2} | is NULL in 1 row
          {"id":1,"at":"9"}        | is NULL or no ISO date or time in 1 row
          {"id":1,"at":true}       | is a boolean
          """)
  void aCursorThatCouldMissRowsIsRefused(String rows, String reason) {
    write("t.json", rows);
    assertThat(failureOf(() -> copy(byCursor(), OUT)))
        .startsWith("E-X-DATA input `t` has the cursor `at`, which " + reason + ";");
  }

  @Test
  void aPositionInOtherRowsIsNotUsed() {
    write("t.json", "{\"id\":1,\"at\":5}");
    write("u.json", "{\"id\":2,\"at\":1}");
    copy(byCursor(), OUT);
    assertThat(failureOf(() -> copy(byCursor().replace("t.json", "u.json"), OUT)))
        .contains("from another table, query or path, or by another cursor");
  }

  @Test
  void validateRefusesWhatWouldLoseOrRepeatRows() {
    String refresh =
        "remove `incremental`, and give the output `mode: overwrite` and `refresh: incremental`";
    assertThat(refusal(pipeline(FILES, mode("overwrite", at("csv", "out")))))
        .isEqualTo(
            "E-X-FIELD output `t` would replace its earlier rows with the new rows of input `t`; use `mode: append`, or else "
                + refresh);
    assertThat(refusal(pipeline(FILES, OUT, "sum(id) as total")))
        .isEqualTo(
            "E-X-FIELD output `t` would hold partial totals, as asset `t` groups only the new rows of input `source`; "
                + refresh);
    assertThat(refusal(pipeline(byCursor("lookback: 1h"), OUT)))
        .isEqualTo(
            "E-X-FIELD output `t` would get rows twice, as input `t` has a `lookback`; give the output `upsertKeys`, or remove `lookback`");
    assertThat(refusal(pipeline(at("json", "t.json", "cursor: at"), OUT)))
        .isEqualTo(
            "E-X-FIELD input `t` sets `cursor` without `incremental: cursor`; add that, or remove the option");
  }

  @Test
  void textIsComparedAsTheTimeThatItStandsFor() {
    String first = "{\"id\":1,\"at\":\"2025-10-26T02:30:00+02:00\"}\n";
    write("t.json", first);
    copy(byCursor(), OUT);
    write("t.json", first + "{\"id\":2,\"at\":\"2025-10-26T02:10:00+01:00\"}\n");
    copy(byCursor(), OUT);
    assertThat(delivered()).containsExactly(1L, 2L);
  }

  @Test
  void tiesAreKnownWhenTheirTypeWidensAndAfterTheyHaveGone() {
    String five = "{\"at\":1,\"n\":5}\n";
    String half = "{\"at\":1,\"n\":7.5}\n";
    String six = "{\"at\":1,\"n\":6}\n";
    for (String rows : List.of(five, half + five, six, five + six + half + five)) {
      write("t.json", rows);
      copy(byCursor(), mode("append", at("csv", "out.csv")), "n");
    }
    assertThat(folder.resolve("out.csv")).hasContent("5\n7.5\n6\n5.0\n");
  }

  /** Plays nights on which one file has these rows, and gives the ids that were delivered. */
  private List<Long> exports(String header, String... nights) {
    for (String rows : nights) {
      write("t.csv", header + "\n" + rows.replace(';', '\n'));
      copy(
          at("csv", "t.csv", "header: true, inferSchema: true, incremental: cursor, cursor: at"),
          OUT,
          "cast(id as long) as id");
    }
    return delivered();
  }

  @Test
  void tiesThatOnlyARetypedColumnTellsApartStopTheRun() {
    assertThat(failureOf(() -> exports("id,at,n", "1,1,1.50", "1,1,x;1,1,1.50")))
        .contains("differ only in a column whose type has changed");
    assertThat(delivered()).containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource({"2024-01-01, 2024-01-01 10:00:00", "1.50, x", "TRUE, x"})
  void tiesAreKnownWhenTheirValuesAreReadAnotherWay(String first, String other) {
    String one = "1,1," + first;
    String two = "2,1," + other;
    assertThat(exports("id,at,n", one, two + ";" + one, one + ";" + two, one, one + ";3,2,"))
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void aTieThatIsStillTheSameIsNotTakenForANewRow() {
    for (String rows : List.of("{'at':1,'n':null}", "{'at':1,'n':5}\n{'at':1,'n':null}")) {
      write("t.json", rows.replace('\'', '"'));
      copy(byCursor(), mode("append", at("json", "out.json")), "n");
    }
    assertThat(folder.resolve("out.json")).hasContent("{\"n\":null}\n{\"n\":5}");
  }

  @Test
  void tiesOfOneColumnAreKnownWhenItsTypeChanges() {
    String day = "{\"at\":\"2024-01-01\"}\n";
    for (int rows : List.of(1, 2, 2)) {
      write("t.json", day.repeat(rows));
      copy(
          byCursor("schema: at " + (rows == 1 ? "date" : "timestamp")),
          OUT,
          "cast(day(at) as long) as id");
    }
    assertThat(delivered()).containsExactly(1L, 1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,1700000000.5 | 1,1700000000.5;2,1700000001.5
          1,0.00001      | 2,0.00002
          1,1.5          | 0,1;2,2
          1,2024-01-01   | 1,2024-01-01;2,2024-01-01 10:00:00
          """)
  void aCursorGoesOnInAnySpellingAndAfterANightWithoutRows(String first, String later) {
    assertThat(exports("id,at", first, "", later, later)).containsExactly(1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"01/03/2024", "20.03.24x", "1709251200x"})
  void aLaterValueThatIsNoTimeIsNotTakenForAnOldOne(String value) {
    assertThat(failureOf(() -> exports("id,at", "1,2024-02-13", "2," + value)))
        .contains("is NULL or no ISO date or time in 1 row");
  }

  private String beside(String query, String output) {
    write("landing/a.json", "{\"id\":1}");
    return "input: [{name: t, %s}, {name: old, %s}]\ntransformation: [{name: r, sql: {query: '%s'}}]\noutput: [{name: r, %s}]"
        .formatted(FILES, ids(1, 2), query, output);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t UNION ALL SELECT id FROM old",
        "SELECT id FROM old LEFT JOIN t USING (id)",
        "SELECT id FROM t FULL JOIN old USING (id)",
        "SELECT id FROM old WHERE id NOT IN (SELECT id FROM t)",
        "SELECT id FROM old EXCEPT SELECT id FROM t"
      })
  void theRowsOfAnotherInputAreNotAppendedEachNight(String query) {
    assertThat(failureOf(() -> job(beside(query, OUT)).build().run()))
        .isEqualTo(
            "E-X-FIELD output `r` could get rows of input `old` again in each run, whichever rows are new;"
                + " make that input `incremental` too, or only look it up, or give the output"
                + " `upsertKeys`; or use `refresh: incremental` on the output instead");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM old JOIN t USING (id)",
        "SELECT id FROM old RIGHT JOIN t USING (id)",
        "SELECT id FROM t WHERE id > 5 OR id IN (SELECT id FROM old)",
        "SELECT id FROM old INTERSECT SELECT id FROM t"
      })
  void anotherInputMayBeLookedUp(String query) {
    job(beside(query, OUT)).build().run();
    assertThat(delivered()).containsExactly(1L);
  }

  @Test
  void filesAreKnownUnderAnotherSpellingOfTheirPath() {
    write("landing/a.json", "{\"id\":1}");
    copy(FILES, OUT);
    copy(FILES.replace("landing", folder + "/landing"), OUT);
    copy(FILES.replace("landing", "landing/*.json"), OUT, "id");
    assertThat(delivered()).containsExactly(1L);
  }

  @Test
  void aRefreshDoesNotTakeOverWhatHasNoOtherCopy() {
    write("landing/a.json", "{\"id\":1}");
    copy(FILES, OUT);
    String refreshed = mode("overwrite", at("parquet", "out", "refresh: incremental"));
    assertThat(failureOf(() -> copy(at("json", "landing"), refreshed)))
        .contains("a refresh would lose the rows that its source no longer holds");
  }

  @Test
  void aRunWithNothingNewLeavesTheBadRows() {
    write("landing/a.json", "{\"id\":1}\n{\"id\":-2}\n{oops\n");
    String pipeline =
        """
        input: [{name: t, %s}]
        transformation:
          - {name: r, assertion: {from: t, onFailure: drop, checks: [{rule: "id > 0"}], rejects: {format: csv, path: rejects.csv}}}
        output: [{name: r, %s}]
        """
            .formatted(
                FILES.replace("files", "files, mode: DROPMALFORMED, badRecordsPath: bad.json"),
                OUT);
    job(pipeline).build().run();
    job(pipeline).build().run();
    assertThat(folder.resolve("rejects.csv")).content().contains("-2");
    assertThat(folder.resolve("bad.json")).content().contains("oops");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          sql: {query: 'SELECT * FROM t JOIN u USING (id)'} | would miss the matches between rows of `t`
          merge: {target: whole, source: t, on: ['whole.id = t.id'], whenNotMatchedBySource: [{action: delete}]} | would take every row that is not new for one that is gone
          """)
  void validateRefusesStepsThatNeedAllRows(String step, String reason) {
    String pipeline =
        "input: [{name: t, %s}, {name: u, %s}, {name: whole, %s}]\ntransformation: [{name: r, %s}]\noutput: [{name: r, %s}]"
            .formatted(
                FILES, byCursor(), at("parquet", "out"), step, OUT.replace("append", "overwrite"));
    assertThat(refusal(pipeline))
        .startsWith("E-X-FIELD output `r` is computed by asset `r`, which " + reason);
  }

  private String refusal(String pipeline) {
    return failureOf(() -> job(pipeline).build().validate());
  }
}
