package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DuckDbFileTest extends DatabaseContract {
  @Override
  String url() {
    return "jdbc:duckdb:" + folder.resolve("shop.duckdb");
  }

  /** Its foreign keys do not cascade. */
  @Test
  @Override
  void anOverwriteKeepsTheIndexesAndReachesNoOtherTable() throws Exception {
    sql("CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR)", "INSERT INTO t VALUES (1, 'old')");
    run(people("1,Ann\n") + to("t", "overwrite"));
    assertThat(failure(people("1,Bob\n") + to("t", "append"))).startsWith("E-X-DATA");
    assertThat(rows("FROM t")).containsExactly("1|Ann");
  }

  @Test
  void itsOwnTypesAreCopiedUnchanged() throws Exception {
    sql(
        """
        CREATE TABLE a AS SELECT 255::UTINYINT AS tiny, 18446744073709551615::UBIGINT AS big, sum(2) AS total,
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID AS u, 'x'::ENUM('x', 'y') AS e, INTERVAL 3 DAY AS i,
          '[1]'::JSON AS j, TIMESTAMP_NS '2024-01-01 10:00:00.5' AS fine, [1, NULL] AS ints,
          {'a, "b': [1.5], 'c': DATE '2024-01-01'} AS s, MAP {'k': 1} AS m""",
        "CREATE TABLE b AS FROM a LIMIT 0");
    run(
        "input: [{name: t, DB, options: {dbtable: a}}]\noutput:\n"
            + to("b", "append")
            + to("c", "error"));
    assertThat(rows("FROM a EXCEPT FROM b")).isEmpty();
    assertThat(read("dbtable: c"))
        .isEqualTo(
            """
            {"tiny":255,"big":18446744073709551615,"total":2,"u":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","e":"x",\
            "i":"3 days","j":"[1]","fine":"2024-01-01T10:00:00.5","ints":[1,null],\
            "s":{"a, \\"b":[1.5],"c":"2024-01-01"},"m":{"k":1}}
            """);
  }

  @Test
  void noValueIsChangedInEitherDirection() throws Exception {
    for (String value :
        List.of(
            "[DATE 'infinity']",
            "{a: [TIME '24:00:00']}",
            "MAP {1: TIMESTAMP '10000-01-01'}",
            "DATE 'infinity'",
            "TIME '24:00:00'",
            "TIMESTAMP_NS '2024-01-01 10:00:00.000000001'")) {
      sql("CREATE OR REPLACE TABLE t AS SELECT " + value + " AS v");
      assertThat(failure(reading("dbtable: t")))
          .as(value)
          .startsWith("E-X-DATA")
          .contains("in the column `v` is not a");
    }
    sql("CREATE TABLE textual (id BIGNUM, name TIMETZ)");
    for (String row : List.of("1.5,\n", "1,2024-01-01 10:00:00\n")) {
      String input = people(row).replace("long, name string", "double, name timestamp");
      assertThat(failure(input + to("textual", "append"))).startsWith("E-X-DATA");
    }
    run(
        people("2,10:00:00\n").replace("long, name string", "decimal(38,0), name time")
            + to("textual", "append"));
    assertThat(rows("SELECT id || ' ' || name FROM textual")).containsExactly("2 10:00:00+00");
    sql("CREATE TABLE coarse (id DOUBLE, name TIMESTAMP_S)");
    for (String row : List.of("1,2024-01-01 10:00:00.5\n", "9007199254740993,\n")) {
      assertThat(
              failure(
                  people(row).replace("name string", "name timestamp_ntz")
                      + to("coarse", "append")))
          .startsWith("E-X-DATA")
          .contains("would change");
    }
  }

  @Test
  void onlyACommitMakesTheFile() throws Exception {
    assertThat(failure(reading("dbtable: t"))).endsWith("it does not exist");
    assertThat(failure(people("1,Ann\n") + to("missing.t", "error"))).startsWith("E-X-PATH");
    assertThat(folder.resolve("shop.duckdb")).doesNotExist();
    run(people("1,Ann\n") + to("t, url: 'jdbc:duckdb:new/shop.duckdb'", "error"));
    assertThat(folder.resolve("new/shop.duckdb")).exists();
  }

  @Test
  void rowsAreReplacedDeletedAndKeptInStep() throws Exception {
    sql("CREATE TABLE t (name VARCHAR COLLATE NOCASE)", "INSERT INTO t VALUES ('e'), ('E'), ('f')");
    run(people("1,e\n") + to("t, mergeSchema: true, replaceWhere: \"name = 'e'\"", "overwrite"));
    run(people("0,f\n2,E\n") + to("t, upsertKeys: name, deleteWhen: id = 0", "append"));
    assertThat(rows("FROM t ORDER BY id")).containsExactly("e|1", "E|2");
    String copy =
        "input: [{name: t, DB, options: {dbtable: t, incremental: cursor, cursor: id}}]\noutput:\n"
            + to("copy", "append");
    run(copy);
    for (int id = 3; id <= 5; id++) {
      sql("INSERT INTO t VALUES ('g', " + id + ")");
      run(copy);
      assertThat(rows("SELECT name FROM teckel_checkpoint")).hasSize(2);
    }
    assertThat(rows("SELECT id FROM copy ORDER BY 1")).containsExactly("1", "2", "3", "4", "5");
  }
}
