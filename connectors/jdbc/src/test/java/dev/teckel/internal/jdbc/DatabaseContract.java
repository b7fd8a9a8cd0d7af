package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Job;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import java.nio.file.Files;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** What holds for every database. */
abstract class DatabaseContract extends DatabaseFixture {
  private static final String PEOPLE = "SELECT \"id\", \"name\" FROM people ORDER BY 1";

  static String to(String table, String mode) {
    return "  - {name: t, DB, mode: " + mode + ", options: {dbtable: " + table + "}}\n";
  }

  static String upsert(String table) {
    return to(table + ", upsertKeys: ID, batchsize: 2", "append");
  }

  /** Another name of the same table. */
  String otherSpelling(String table) {
    return table.toUpperCase(Locale.ROOT);
  }

  String earlyInstant() {
    return "1969-12-31T23:59:59.5Z";
  }

  @Test
  void valuesSurviveBothWays() throws Exception {
    String rows =
        """
        {"n":-9223372036854775808,"money":12.50,"wide":1234567890123456789012345678.0123456789,"real":0.1,"yes":true,"text":"a,\\"b\\"\\n\\\\.\\r\\n\\té😀 ","bytes":"AP8=","day":"1582-10-10","at":"2024-03-31T01:30:00.000001Z","wall":"2024-09-29T02:50:00","clock":"23:59:59.999999"}
        {"n":0,"money":0.00,"wide":0.0000000001,"real":-1.5,"yes":false,"text":"","bytes":"","day":"9999-12-31","at":"EARLY","wall":"0001-01-01T00:00:00","clock":"00:00:00"}
        {"n":null,"money":null,"wide":null,"real":null,"yes":null,"text":null,"bytes":null,"day":null,"at":null,"wall":null,"clock":null}
        """
            .replace("EARLY", earlyInstant());
    Files.writeString(folder.resolve("t.json"), rows);
    run(
        """
        input:
          - name: t
            format: json
            path: t.json
            options:
              schema: >-
                n long, money decimal(5,2), wide decimal(38,10), real double, yes boolean, text string,
                bytes binary, day date, at timestamp, wall timestamp_ntz, clock time
        transformation:
          - {name: plain, dropColumns: {from: t, columns: [bytes]}}
        output:
          - {name: t, DB, options: {dbtable: everything}}
          - {name: plain, DB, options: {dbtable: plain}}
        """);
    assertThat(read("dbtable: everything, fetchsize: 2")).isEqualTo(rows);
    assertThat(read("dbtable: plain")).isEqualTo(rows.replaceAll("\"bytes\":[^,]*,", ""));
    assertThat(diagnostics).isEmpty();
  }

  @Test
  void oneColumnKeepsItsNullsAndWhatLooksLikeSyntax() throws Exception {
    String rows =
        """
        {"v":"\uFEFFsep=;"}
        {"v":"\\\\."}
        {"v":"\\\\N"}
        {"v":" "}
        {"v":""}
        {"v":null}
        """;
    Files.writeString(folder.resolve("t.json"), rows);
    run("input: [{name: t, format: json, path: t.json}]\noutput:\n" + to("one", "error"));
    assertThat(read("dbtable: one")).isEqualTo(rows);
    assertThat(diagnostics).isEmpty();
  }

  @Test
  void eachModeDoesWhatItSays() throws Exception {
    run(people("1,Ann\n") + to("people", "error"));
    assertThat(failure(people("2,Bob\n") + to("people", "error")))
        .isEqualTo("E-IO-002 output `t` would be written to `people` at URL, which already exists");
    assertThat(run(people("2,Bob\n") + to("people", "ignore")).outputs().get(0).status())
        .isEqualTo(OutputResult.Status.SKIPPED);
    assertThat(run(people("3,Cy\n") + to("people", "append")).outputs().get(0).rows()).hasValue(1);
    assertThat(rows(PEOPLE)).containsExactly("1|Ann", "3|Cy");
    run(people("4,Di\n") + to("people", "overwrite"));
    assertThat(rows(PEOPLE)).containsExactly("4|Di");
    run(people("") + to("people", "overwrite"));
    assertThat(read("dbtable: people")).isEmpty();
  }

  @Test
  void upsertsAndRefusesKeysThatIdentifyNoOneRow() throws Exception {
    run(people("1,Ann\n2,Bob\n") + upsert("people"));
    run(people("2,Bea\n3,Cy\n4,\n") + upsert("people"));
    assertThat(failure(people("5,A\n6,B\n5,C\n") + upsert("people")))
        .isEqualTo("E-X-DUPLICATE output `t` has 2 rows with the key `5`");
    assertThat(failure(people("5,A\n,B\n") + upsert("people")))
        .isEqualTo("E-X-DATA output `t` has a row with the key `NULL`");
    assertThat(rows(PEOPLE)).containsExactly("1|Ann", "2|Bea", "3|Cy", "4|null");
  }

  @Test
  void aFailureInTheLastTableChangesNoTableAndNoFile() throws Exception {
    run(people("1,Ann\n") + to("people", "error"));
    sql("CREATE TABLE strict_one (id BIGINT CHECK (id < 3), name VARCHAR(9))");
    String outputs =
        to("people", "overwrite")
            + to("fresh", "error")
            + "  - {name: t, format: csv, path: out.csv}\n"
            + to("strict_one", "append");
    Job job = job(people("2,Bob\n3,Cy\n") + outputs).build();
    assertThat(failure(job))
        .startsWith("E-X-DATA output `t` cannot be written to `strict_one` at URL: ");
    assertThat(job.result().orElseThrow().publication()).isEqualTo(RunResult.Publication.NOTHING);
    assertThat(rows(PEOPLE)).containsExactly("1|Ann");
    assertThat(rows("SELECT * FROM strict_one")).isEmpty();
    assertThat(failure(reading("dbtable: fresh")))
        .startsWith("E-IO-001 input `t` cannot read `fresh` at URL: ");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void aDryRunChangesNothingAndFindsATableThatDoesNotFit() throws Exception {
    sql("CREATE TABLE narrow (id BIGINT)");
    job(people("1,Ann\n") + to("people", "error")).dryRun(true).build().run();
    assertThat(failure(reading("dbtable: people"))).startsWith("E-IO-001");
    assertThat(failure(job(people("1,Ann\n") + to("narrow", "append")).dryRun(true).build()))
        .isEqualTo("E-SCHEMA-001 output `t` has the column `name`, which `narrow` at URL lacks");
  }

  @Test
  void columnsGoByNameAndNoValueIsRounded() throws Exception {
    sql("CREATE TABLE wide (note VARCHAR(9) DEFAULT 'none', NAME VARCHAR(9), ID DECIMAL(12,2))");
    run(people("1,Ann\n") + to("wide", "append"));
    assertThat(read("dbtable: wide"))
        .isEqualToIgnoringCase("{\"note\":\"none\",\"name\":\"Ann\",\"id\":1.00}\n");
    assertThat(
            failure(people("1.005,Ann\n").replace("id long", "id double") + to("wide", "append")))
        .isEqualTo(
            "E-SCHEMA-001 output `t` has `id` as double, but `wide` at URL has it as decimal(12,2)");
  }

  @Test
  void namesStayNames() throws Exception {
    run(people("1,Ann\n") + to("people", "error"));
    String row = "{\"a\\\"; DROP TABLE people; --\":1,\"Select ?\":\"x\"}\n";
    Files.writeString(folder.resolve("t.json"), row);
    String table = "'x\"; DROP TABLE people; --'";
    run("input: [{name: t, format: json, path: t.json}]\noutput:\n" + to(table, "error"));
    assertThat(read("dbtable: " + table)).isEqualTo(row);
    assertThat(rows(PEOPLE)).containsExactly("1|Ann");
  }

  @Test
  void aTableMayBeReadAndOverwritten() throws Exception {
    run(people("1,Ann\n2,Bob\n") + to("people", "error"));
    run(
        """
        input: [{name: old, DB, options: {dbtable: people}}]
        transformation: [{name: t, where: {from: old, filter: id > 1}}]
        output:
        """
            + to("people", "overwrite"));
    assertThat(rows(PEOPLE)).containsExactly("2|Bob");
  }

  @Test
  void anOverwriteKeepsTheIndexesAndReachesNoOtherTable() throws Exception {
    sql(
        "CREATE TABLE parent (id BIGINT PRIMARY KEY, name VARCHAR(9))",
        "CREATE TABLE child (id BIGINT REFERENCES parent (id) ON DELETE CASCADE, name VARCHAR(9))");
    run(people("1,Ann\n") + to("parent", "overwrite") + to("child", "overwrite"));
    run(people("2,Bob\n") + to("parent", "overwrite") + to("child", "overwrite"));
    assertThat(failure(people("3,Cy\n") + to("parent", "overwrite")))
        .matches("(?i)E-X-PATH .* a foreign key would then delete or change rows of `.*child`");
    assertThat(failure(people("2,Bob\n") + to("parent", "append"))).startsWith("E-X-DATA");
    assertThat(rows("SELECT * FROM child")).containsExactly("2|Bob");
  }

  @Test
  void twoOutputsShareATableOnlyIfTheLaterAppends() throws Exception {
    run(people("1,Ann\n") + to("people", "overwrite") + to(otherSpelling("people"), "append"));
    assertThat(
            failure(
                people("2,Bob\n")
                    + to("people", "append")
                    + to(otherSpelling("people"), "overwrite")))
        .isEqualTo(
            "E-X-PATH output `t` is written to `%s` at URL, as output `t` is",
            otherSpelling("people"));
    assertThat(rows(PEOPLE)).containsExactly("1|Ann", "1|Ann");
  }

  @Test
  void readsQueries() throws Exception {
    run(people("1,Ann\n2,Bob\n") + to("people", "error"));
    String expected = "{\"n\":2,\"last\":\"Bob\"}\n";
    String query = "SELECT count(*) AS \"n\", max(\"name\") AS \"last\" FROM people";
    assertThat(read("query: '" + query + " -- all;'")).isEqualTo(expected);
    assertThat(read("query: '" + query + "; -- it''s all'")).isEqualTo(expected);
    assertThat(read("query: '" + query + " /* a */ ; /* b; */'")).isEqualTo(expected);
    assertThat(read("query: \"SELECT '; -- a' AS \\\"v\\\"\"")).isEqualTo("{\"v\":\"; -- a\"}\n");
    assertThat(read("dbtable: '(" + query + ") q'")).isEqualTo(expected);
  }

  @Test
  void aQueryKeepsItsOrder() throws Exception {
    run(people("2,Bob\n3,Ann\n1,Cy\n") + upsert("people"));
    run(
        """
        input: [{name: t, DB, options: {query: 'SELECT * FROM people ORDER BY "name"'}}]
        transformation:
          - {name: ids, select: {from: t, columns: [id]}}
          - {name: first, limit: {from: ids, count: 1}}
        output: [{name: ids, format: csv, path: ids.csv}, {name: first, format: csv, path: first.csv}]
        """);
    assertThat(folder.resolve("ids.csv")).hasContent("3\n2\n1");
    assertThat(folder.resolve("first.csv")).hasContent("3");
  }

  @Test
  void aGeneratedColumnIsLeftToTheTable() throws Exception {
    sql("CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR(9) GENERATED ALWAYS AS ('x'))");
    run(people("1,x\n") + to("t", "append"));
    run(people("1,x\n2,\n") + upsert("t"));
    assertThat(rows("SELECT * FROM t ORDER BY 1")).containsExactly("1|x", "2|x");
    assertThat(diagnostics.get(0).message()).containsIgnoringCase("leaves out `name`");
  }
}
