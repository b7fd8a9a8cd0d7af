package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teckel.api.Teckel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest extends DatabaseContract {
  @Override
  String url() {
    return "jdbc:sqlite:" + folder.resolve("shop.db");
  }

  @Test
  void aValueThatItsColumnsTypeDoesNotHoldIsRefusedOnlyWhereItIsUsed() throws Exception {
    sql(
        "CREATE TABLE t (id INT, price DECIMAL(5,2), loose)",
        "INSERT INTO t VALUES (1, 1.005, 2), (2, 3, 2.5)");
    assertThat(failure(reading("dbtable: t")))
        .isEqualTo(
            "E-X-DATA input `t` cannot read `t` at URL: `1.005` in the column `price` is not a decimal(5,2)");
    String pruned =
        """
        input: [{name: t, DB, options: {dbtable: t}}]
        transformation:
          - {name: a, select: {from: t, columns: [loose]}}
          - {name: b, group: {from: t, by: [id], agg: ["count(*) as n"]}}
          - {name: c, select: {from: t, columns: ["count(*) as n"]}}
        quality: [{suite: s, target: t, checks: [{type: uniqueness, columns: [id]}]}]
        output:
          - {name: a, format: csv, path: a.csv}
          - {name: b, format: csv, path: b.csv}
          - {name: c, format: csv, path: c.csv}
        """;
    assertThat(job(pruned).build().explainSql()).contains("fetched_t");
    run(pruned);
    assertThat(folder.resolve("a.csv")).hasContent("2.0\n2.5");
    assertThat(folder.resolve("c.csv")).hasContent("2");
  }

  @Test
  void refusesWhatItWouldChange() throws Exception {
    sql("CREATE TABLE t (id DECIMAL(30,2), name TEXT)");
    String output = "  - {name: t, DB, mode: append, options: {dbtable: t}}";
    assertThat(
            failure(
                people("1234567890123456.78,a\n").replace("id long", "id decimal(20,2)") + output))
        .endsWith("the column `id` would change `1234567890123456.78`");
  }

  @Test
  void aColumnWithoutAKnownTypeChangesNoValue() throws Exception {
    sql("CREATE TABLE t (id, name STRING)", "INSERT INTO t (id) VALUES (9007199254740993), (0.5)");
    assertThat(failure(reading("dbtable: t")))
        .endsWith("`9007199254740993` in the column `id` is not a double");
    String output = "  - {name: t, DB, mode: append, options: {dbtable: t}}";
    assertThat(failure(people("1,7\n2,a\n3,007\n") + output))
        .endsWith("the column `name` would change `007`");
  }

  @Test
  void textThatIsNotUtf8IsRefused() throws Exception {
    sql("CREATE TABLE t (town TEXT)", "INSERT INTO t VALUES (char(65533))");
    run(reading("dbtable: t"));
    sql("INSERT INTO t VALUES (CAST(x'4BF66C6E' AS TEXT))");
    assertThat(failure(reading("dbtable: t")))
        .endsWith("its column `town` holds text whose bytes are not UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8", "UTF-16le", "UTF-16be"})
  void aValueIsReadAsItsColumnsTypeHoweverItIsStored(String encoding) throws Exception {
    sql(
        "PRAGMA encoding = '" + encoding + "'",
        "CREATE TABLE t (a TEXT, b BOOLEAN, c DECIMAL(5,2), d TIMESTAMPTZ, e TIME, f DATE)",
        """
        INSERT INTO t VALUES ('Köln', 1, 0.1 + 0.2, '1969-12-31 23:59:59.5+02:00', '10:30', '2024-02-29'),
          ('', 'FALSE', 7, NULL, NULL, NULL)""");
    run(
        "input: [{name: t, DB, options: {dbtable: t}}]\noutput: [{name: t, format: csv, path: t.csv}]");
    assertThat(Files.readString(folder.resolve("t.csv")))
        .isEqualTo(
            "Köln,true,0.30,1969-12-31T21:59:59.5Z,10:30:00,2024-02-29\n\"\",false,7.00,,,\n");
  }

  @Test
  void onlyASuccessfulWriteMakesTheFile() throws Exception {
    assertThat(failure(reading("dbtable: t")))
        .isEqualTo("E-IO-001 input `t` cannot read `t` at URL: it does not exist");
    String output =
        "  - {name: t, format: jdbc, path: 'jdbc:sqlite:shop.db', options: {dbtable: t}}";
    assertThat(failure(people("NaN,a\n").replace("id long", "id double") + output))
        .endsWith("the column `id` would change `NaN`");
    assertThat(folder.resolve("shop.db")).doesNotExist();
    run(people("1,a\n") + output);
    assertThat(rows("SELECT * FROM t")).containsExactly("1|a");
  }

  @Test
  void theManualsExampleCanRunTwice() throws Exception {
    Path repository = Path.of(System.getProperty("teckel.repository"));
    String yaml =
        Files.readString(repository.resolve("docs/databases.md")).split("```(yaml)?\n", -1)[1];
    Files.createDirectories(folder.resolve("examples/data"));
    Files.copy(
        repository.resolve("examples/data/orders.csv"), folder.resolve("examples/data/orders.csv"));
    long first = Teckel.job().document("p.yaml", yaml).baseDirectory(folder).build().run().rows();
    Teckel.job().document("p.yaml", yaml).baseDirectory(folder).build().run();
    Files.move(folder.resolve("out/shop.db"), folder.resolve("shop.db"));
    assertThat(first).isPositive();
    assertThat(rows("SELECT count(*) FROM orders")).containsExactly(Long.toString(first));
  }

  @Test
  void rootsKeepARunFromDatabases() {
    assertThat(failure(job(reading("dbtable: t")).root(folder).build()))
        .isEqualTo("E-X-PATH asset `t` is outside the allowed folders, as it is no local file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dbtable: t, query: q                       | E-X-FIELD input `t` has both `dbtable` and `query`
          user: u                                    | E-X-FIELD input `t` names no table
          dbtable: a..b                              | E-X-FIELD input `t` cannot use `a..b` as its option `dbtable`
          dbtable: t, fetchsize: many                | E-X-FIELD input `t` cannot use `many` as its option `fetchsize`
          dbtable: t, url: shop.db                   | E-X-FIELD input `t` has no JDBC URL
          dbtable: t, url: "jdbc:sqlite::memory:"    | E-X-FIELD input `t` has a URL that is not the plain path of a SQLite file
          dbtable: t, customSchema: a int            | E-X-UNSUPPORTED input `t` sets the option `customSchema`, which jdbc takes only on Spark, if at all
          """)
  void wrongOptionsAreNamed(String options, String message) {
    assertThat(failure(reading(options))).isEqualTo(message);
  }

  @ParameterizedTest
  @CsvSource({
    "NUMERIC, false",
    "JSON, false",
    "ANY, false",
    "DECIMAL, false",
    "'', true",
    "VARCHAR(2), true"
  })
  void textThatLooksLikeANumberIsKeptOrRefused(String type, boolean kept) throws Exception {
    sql("CREATE TABLE t (id INT, name " + type + ")");
    run(people("1,501\n2,a\n") + to("t", "append"));
    String yaml = people("3,00501\n") + to("t", "append");
    if (kept) {
      run(yaml);
      assertThat(rows("SELECT name FROM t WHERE id = 3")).containsExactly("00501");
    } else {
      assertThat(failure(yaml)).endsWith("the column `name` would change `00501`");
    }
  }

  @Test
  void aStrictTableAndAViewWithATriggerAreWritten() throws Exception {
    sql(
        "CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT, name ANY) STRICT",
        "CREATE VIEW v AS SELECT * FROM t",
        "CREATE TRIGGER i INSTEAD OF INSERT ON v BEGIN INSERT INTO t VALUES (new.id, new.name); END");
    run(people("5,007\n") + to("t", "append"));
    run(people("7,a\n") + to("v", "append"));
    sql("INSERT INTO t (name) VALUES ('next')");
    assertThat(rows("SELECT * FROM t")).containsExactly("5|007", "7|a", "8|next");
  }

  @Test
  void keysThatTheTableTakesForOneAreRefused() throws Exception {
    sql("CREATE TABLE t (id INT, name TEXT COLLATE NOCASE PRIMARY KEY)");
    String output = to("t, upsertKeys: name", "append");
    run(people("1,ann\n2,Bob\n") + output);
    run(people("3,ANN\n") + output + output);
    assertThat(failure(people("4,Cy\n5,CY\n") + output)).startsWith("E-X-DATA");
    String onlyKeys = people("Cy\nCY\n").replace("id long, ", "");
    assertThat(failure(onlyKeys + output)).startsWith("E-X-DATA");
    assertThat(rows("SELECT * FROM t")).containsExactly("3|ann", "2|Bob");
  }

  @ParameterizedTest
  @CsvSource({
    "timestamp_ntz, TIMESTAMP, 2024-01-01 10:00:00, 2024-01-01T10:00:00",
    "timestamp_ntz, DATETIME, 2024-01-01 10:00:00.5, 2024-01-01 10:00:00.500000",
    "timestamp, TIMESTAMPTZ, 2024-01-01 10:00:00.5, 2024-01-01 12:00:00.5+02:01",
    "date, DATETIME, 2024-01-01, 2024-01-01 00:00:00",
    "time, TIME, 10:00:00, 10:00"
  })
  void aKeyThatTheTableSpellsOtherwiseIsNotRepeated(
      String ours, String theirs, String usual, String other) throws Exception {
    sql("CREATE TABLE t (id INT, name " + theirs + " PRIMARY KEY)");
    String yaml =
        people("1," + usual + "\n").replace("name string", "name " + ours)
            + to("t, upsertKeys: name", "append");
    run(yaml);
    run(yaml);
    sql("UPDATE t SET name = '" + other + "'");
    assertThat(failure(yaml)).startsWith("E-X-DATA").contains("`" + other + "`");
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("1");
  }

  @Test
  void aCodeIsNoNumberThoughAUnionSaysSo() throws Exception {
    sql("CREATE TABLE t (code TEXT, n INT)", "INSERT INTO t VALUES ('007', 1)");
    assertThat(failure(reading("query: 'SELECT code FROM t UNION ALL SELECT n FROM t'")))
        .endsWith("its column `code` holds the text `007` among numbers");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aKillWouldLeaveNoLibraryInTheTemporaryFolder() throws Exception {
    run(people("1,Ann\n") + to("t", "error"));
    assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
        .filteredOn(line -> line.contains("libsqlitejdbc"))
        .isNotEmpty()
        .allMatch(line -> line.endsWith("(deleted)"));
  }
}
