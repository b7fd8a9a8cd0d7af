package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.Job;
import dev.teckel.internal.testkit.Relay;
import java.net.URI;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Needs {@code .ci/engines start postgres}, or the URL that it printed as {@code POSTGRES_URL}. */
class PostgresIT extends DatabaseContract {
  private static final String SERVER =
      System.getenv().getOrDefault("POSTGRES_URL", "jdbc:postgresql://127.0.0.1:15432/teckel");
  private static final int PORT = URI.create(SERVER.substring("jdbc:".length())).getPort();

  private final String schema = "test_" + Long.toHexString(ThreadLocalRandom.current().nextLong());

  @Override
  String url() {
    return SERVER + "?user=teckel&password=on-loopback&currentSchema=" + schema;
  }

  @BeforeEach
  void createSchema() throws SQLException {
    sql("CREATE SCHEMA " + schema);
  }

  @AfterEach
  void dropSchema() throws SQLException {
    sql("DROP SCHEMA " + schema + " CASCADE");
  }

  @Test
  void itsOwnTypesAreCopiedUnchanged() throws Exception {
    sql(
        "CREATE TYPE mood AS ENUM ('fine')",
        "CREATE DOMAIN cents AS numeric(6,2)",
        """
        CREATE TABLE a (s serial, small int2, f float4, d float8, n numeric, k numeric(3,-2), c cents,
          pad char(3), u uuid, j jsonb, m mood, i interval, ip inet, z timetz, bits bit(3),
          ints int[], words text[], blobs bytea[], times timestamptz[], prices numeric(4,1)[])""",
        """
        INSERT INTO a VALUES (1, -2, 0.1, '-Infinity', 1.5, 1200, 3.5, 'a',
          'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": [1.10]}', 'fine', '1 mon 2 s', '10.0.0.0/8',
          '10:00+02', '101', '{1,NULL}', ARRAY['a"b', 'NULL', 'c\\d,{', ''], ARRAY['\\x00ff'::bytea],
          '{2024-01-01 10:00+02}', '{0.5}')""",
        "INSERT INTO a (s, f, d, ints) VALUES (2, 'NaN', 5e-324, '{}')",
        "CREATE TABLE b (LIKE a)");
    run(
        """
        input: [{name: t, DB, options: {dbtable: a}}]
        output: [{name: t, DB, mode: append, options: {dbtable: b}}]
        """);
    assertThat(rows("SELECT * FROM a EXCEPT SELECT * FROM b")).isEmpty();
    assertThat(read("dbtable: a").lines().findFirst())
        .contains(
            """
            {"s":1,"small":-2,"f":0.1,"d":"-Infinity","n":1.500000000000000000,"k":1200,"c":3.50,"pad":"a  ",\
            "u":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","j":"{\\"a\\": [1.10]}","m":"fine",\
            "i":"1 mon 00:00:02","ip":"10.0.0.0/8","z":"10:00:00+02","bits":"101","ints":[1,null],\
            "words":["a\\"b","NULL","c\\\\d,{",""],"blobs":["AP8="],"times":["2024-01-01T08:00:00Z"],\
            "prices":[0.5]}""");
    assertThat(read("query: 'SELECT f, d, pad, j, z FROM a'").lines())
        .containsExactly(
            "{\"f\":0.1,\"d\":\"-Infinity\",\"pad\":\"a  \",\"j\":\"{\\\"a\\\": [1.10]}\",\"z\":\"10:00:00+02\"}",
            "{\"f\":\"NaN\",\"d\":5e-324,\"pad\":null,\"j\":null,\"z\":null}");
  }

  /** More than one row group, which come back as they were. */
  @Test
  void manyRowsOfEveryFlatTypeSurvive() throws Exception {
    sql(
        """
        CREATE TABLE a AS SELECT n, nullif(n % 3, 2) = 1 AS yes, (n % 999 - 500)::int2 AS small,
          (x * 10 ^ (n % 9))::numeric(12,3) AS cents, (x * 10 ^ (n % 18))::numeric(18,0) AS whole,
          x::numeric(18,18) AS part, (x * 10 ^ (n % 28))::numeric(38,10) AS wide, round(x::numeric, n % 19) AS free,
          x::float4 AS f, x AS d, date '0001-01-01' + n * 28 AS day, time '00:00' + n * interval '0.600001 s' AS clock,
          CASE WHEN n < 9 OR n > 99999 THEN timestamptz '1900-01-01Z' + n * interval '9.000001 h' END AS at,
          CASE WHEN n % 7 > 0 THEN repeat('é', n % 5) END AS word, int4send(n) AS bytes, NULL::text AS nothing
        FROM generate_series(1, 125000) n, sin(n) x WHERE abs(x) < 0.999999""",
        "CREATE TABLE b (LIKE a)");
    run(
        """
        input: [{name: t, DB, options: {dbtable: a}}]
        output: [{name: t, DB, mode: append, options: {dbtable: b}}]
        """);
    assertThat(rows("(TABLE a EXCEPT ALL TABLE b) UNION ALL (TABLE b EXCEPT ALL TABLE a) LIMIT 4"))
        .isEmpty();
  }

  @Test
  void nestedValuesBecomeArraysAndJson() throws Exception {
    Files.writeString(
        folder.resolve("t.json"), "{\"a\":[1,2],\"s\":{\"x\":\"\\\"\"},\"deep\":[[1],[]]}\n");
    run(
        "input: [{name: t, format: json, path: t.json}]\noutput: [{name: t, DB, options: {dbtable: t}}]");
    assertThat(rows("SELECT a[2], s ->> 'x', deep FROM t")).containsExactly("2|\"|[[1], []]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'infinity'::date                 | the column `v` holds `infinity`, or a year
          '0044-03-15 BC'::timestamp       | the column `v` holds `infinity`, or a year
          '24:00'::time                    | the column `v` holds 24:00:00
          1e20                             | `100000000000000000000` in the column `v` is not
          ARRAY['infinity'::date]          | `infinity`
          'NaN'::numeric(5,2)              | `NaN` in the column `v` is not
          '-Infinity'::numeric             | `-Infinity` in the column `v` is not
          1 / 3.0                          | `0.33333333333333333333` in the column `v` is not
          '{{1},{2}}'::int[]               | `{{1},{2}}` in the column `v`
          '{{a},{b}}'::text[]              | `{{a},{b}}` in the column `v`
          '{{a},{b}}'::bytea[]             | in the column `v`
          """)
  void aValueWithoutACounterpartIsRefused(String value, String reason) {
    assertThat(failure(reading("query: \"SELECT " + value + " AS v\"")))
        .startsWith("E-X-DATA input `t` cannot read its query at URL: ")
        .contains(reason);
  }

  @Test
  void anotherTypeIsItsTextWhateverItsName() throws Exception {
    sql("CREATE TYPE \"Date\" AS ENUM ('first')");
    assertThat(read("query: \"SELECT 'first'::\\\"Date\\\" AS d, '10.0.0.1'::inet AS ip\""))
        .isEqualTo("{\"d\":\"first\",\"ip\":\"10.0.0.1\"}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          timestamptz(3) | '2024-12-31 23:59:59.999Z'::timestamptz | '2024-12-31 23:59:59.9995Z'::timestamptz
          time(0)[]      | '{10:00,NULL}'::time[]                  | '{10:00,10:00:00.5}'::time[]
          float8         | 9007199254740994                        | 9007199254740993
          numeric(3,-2)  | 1200                                    | 1234
          float8         | 0.1::numeric(30,25)                     | 0.1000000000000000000000001::numeric(30,25)
          money          | 19.99::numeric(9,3)::money              | 19.999::numeric(9,3)
          money          | '$1,234.50'                             | '1,50'
          varchar(3)     | 'a, '                                   | 'a,b '
          varchar(3)[]   | '{abc}'::varchar[]                         | ARRAY['abc ']
          name           | repeat('a', 63)                         | repeat('a', 64)
          interval day   | '3 days'                                | '3 days 01:00'
          timetz(0)      | '10:00:01+02'                           | '10:00:01.5+02'
          cents[]        | '{1.25}'::cents[]                       | ARRAY[1.255]
          term           | '3 days'                                | '3 days 01:00'
          oid            | 1                                       | -1
          """)
  void aValueThatItsColumnWouldChangeIsRefused(String type, String kept, String rounded)
      throws Exception {
    sql(
        "CREATE DOMAIN cents AS numeric(9,2); CREATE DOMAIN days AS interval day",
        "CREATE DOMAIN term AS days; CREATE TABLE t (id int, v " + type + ")");
    String yaml =
        """
        input: [{name: t, DB, options: {query: "SELECT 1 AS id, VALUE AS v"}}]
        output: [{name: t, DB, mode: overwrite, options: {dbtable: t}}]
        """;
    run(yaml.replace("VALUE", kept));
    assertThat(failure(yaml.replace("VALUE", rounded)))
        .startsWith(
            "E-X-DATA output `t` cannot be written to `t` at URL: the column `v` would change");
    assertThat(rows("SELECT id FROM t WHERE v = " + kept)).containsExactly("1");
  }

  @Test
  void anOverwriteReachesNoOtherTableThroughAPartition() throws Exception {
    sql(
        "CREATE TABLE t (id bigint PRIMARY KEY, name text) PARTITION BY RANGE (id)",
        "CREATE TABLE part PARTITION OF t DEFAULT",
        "CREATE TABLE child (id bigint REFERENCES part ON DELETE CASCADE)");
    assertThat(
            failure(
                people("1,Ann\n") + "  - {name: t, DB, mode: overwrite, options: {dbtable: t}}"))
        .endsWith("would then delete or change rows of `" + schema + ".child`");
  }

  @Test
  void onlyTheColumnsInUseAreAskedFor() throws Exception {
    sql("CREATE VIEW v AS SELECT n, 1 / (n - n) AS broken FROM generate_series(1, 2) n");
    run(
        """
        input: [{name: t, DB, options: {dbtable: v}}]
        transformation: [{name: u, select: {from: t, columns: [n]}}]
        output: [{name: u, format: csv, path: u.csv}]
        """);
    assertThat(folder.resolve("u.csv")).hasContent("1\n2");
    assertThat(failure(reading("dbtable: v"))).endsWith("division by zero");
  }

  @Test
  void inputsShareOneSnapshotAndCannotWrite() throws Exception {
    sql("CREATE SEQUENCE s");
    assertThat(failure(reading("query: \"SELECT nextval('s')\"")))
        .endsWith("in a read-only transaction");
    run(
        """
        input:
          - {name: a, DB, options: {query: "SELECT now() AS began"}}
          - {name: b, DB, options: {query: "SELECT now() AS began"}}
        transformation: [{name: u, intersect: {sources: [a, b]}}]
        output: [{name: u, format: csv, path: u.csv}]
        """);
    assertThat(Files.readAllLines(folder.resolve("u.csv"))).hasSize(1);
  }

  @Test
  void anOverwriteKeepsGrantsAndViews() throws Exception {
    sql(
        "CREATE TABLE t (id bigint, name text)",
        "GRANT SELECT ON t TO PUBLIC",
        "CREATE VIEW v AS TABLE t");
    run(
        people("1,Ann\n")
            + "  - {name: t, DB, mode: overwrite, options: {dbtable: "
            + schema
            + ".T}}");
    assertThat(rows("SELECT name, has_table_privilege('public', 't', 'SELECT') FROM v"))
        .containsExactly("Ann|t");
  }

  @Test
  void keysThatTheTableTakesForOneAreRefusedWithoutOtherColumns() throws Exception {
    sql("CREATE TABLE t (name char(3) PRIMARY KEY)");
    String yaml =
        "input: [{name: t, DB, options: {query: \"SELECT unnest('{a,%s}'::text[]) AS name\"}}]\noutput:\n"
            + to("t, upsertKeys: name", "append");
    assertThat(failure(yaml.formatted("\\\"a \\\"")))
        .startsWith("E-X-DATA")
        .contains("for another");
    run(yaml.formatted("b"));
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("2");
  }

  @Test
  void aNullElementStaysNullWhateverTheServerIsSetTo() throws Exception {
    sql("CREATE TABLE t (v text[])");
    run(
        "input: [{name: t, DB, options: {query: \"SELECT ARRAY['a', NULL] AS v\"}}]\noutput:\n"
            + to("t, options: '-c array_nulls=off'", "append"));
    assertThat(rows("SELECT v[2] IS NULL FROM t")).containsExactly("t");
  }

  @Test
  void anUpsertNeedsAUniqueIndex() throws Exception {
    sql("CREATE TABLE t (id bigint, name text)");
    assertThatThrownBy(
            () ->
                run(
                    people("1,Ann\n")
                        + "  - {name: t, DB, mode: append, options: {dbtable: t, upsertKeys: id}}"))
        .hasMessageContaining(
            "help: give the table a primary key or a unique index on the `upsertKeys`");
  }

  @Test
  void aConnectionThatIsCutMidwayLeavesNothingBehind() throws Exception {
    sql(
        "CREATE TABLE big AS SELECT n AS id, md5(n::text) AS name FROM generate_series(1, 50000) n",
        "CREATE TABLE small AS SELECT * FROM big LIMIT 1");
    Supplier<Relay.Tap> midway =
        () -> {
          AtomicLong passed = new AtomicLong();
          return (toServer, bytes) -> Relay.cutIf(passed.addAndGet(bytes.length()) > 500_000);
        };
    try (Relay relay = new Relay(PORT, midway)) {
      String cut = "url: \"" + url().replace(":" + PORT, ":" + relay.port()) + "\"";
      assertThat(failure(reading("dbtable: big, " + cut)))
          .startsWith("E-IO-001 input `t` cannot read `big` at URL");
      assertThat(folder.resolve("read.json")).doesNotExist();
      assertThat(
              failure(
                  """
                  input: [{name: t, DB, options: {dbtable: big}}]
                  output:
                    - {name: t, format: csv, path: out.csv}
                    - {name: t, DB, mode: overwrite, options: {dbtable: small, CUT}}
                  """
                      .replace("CUT", cut)))
          .startsWith("E-X-PATH output `t` cannot be written to `small` at URL");
    }
    assertThat(rows("SELECT count(*) FROM small")).containsExactly("1");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void cancellingStopsAQuery() throws Exception {
    Job job = job(reading("query: 'SELECT pg_sleep(600)::text AS " + schema + "'")).build();
    CompletableFuture<String> ended = CompletableFuture.supplyAsync(() -> failure(job));
    String sleeping =
        "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%"
            + schema
            + "%'";
    while (rows(sleeping).isEmpty() && !ended.isDone()) {
      Thread.sleep(20);
    }
    job.cancel();
    assertThat(ended.get(1, TimeUnit.MINUTES)).startsWith("E-X-CANCELLED");
  }

  @Test
  void aWrongPasswordIsNotShown() {
    String yaml = reading("dbtable: t, user: teckel, password: hush-hush, url: \"" + SERVER + "\"");
    assertThatThrownBy(() -> run(yaml))
        .hasMessageContaining("password authentication failed for user \"teckel\"")
        .hasMessageNotContaining("hush")
        .hasMessageNotContaining("on-loopback");
  }

  @Test
  void aNameThatWouldBeCutShortIsRefused() throws Exception {
    String longest = "é".repeat(31) + "x";
    run(people("1,Ann\n") + to(longest, "error"));
    String column = people("2,Bob\n").replace("name string", "x".repeat(64) + " string");
    assertThat(
            List.of(
                people("2,Bob\n") + to(longest + "y", "overwrite"),
                people("2,Bob\n") + to(longest + "y.t", "overwrite"),
                column + to("t", "overwrite"),
                reading("dbtable: " + longest + "y"),
                reading("query: 'SELECT * FROM " + longest + "y'"),
                reading("query: 'SELECT 1 AS " + longest + "y'"),
                reading("dbtable: t, url: '" + url() + longest + "'")))
        .allSatisfy(yaml -> assertThat(failure(yaml)).startsWith("E-X-LIMIT"));
    assertThat(rows("TABLE " + longest)).containsExactly("1|Ann");
  }

  @ParameterizedTest
  @CsvSource({
    "serial, t, 8",
    "serial, v, 8",
    "bigint GENERATED ALWAYS AS IDENTITY, t, 8",
    "int GENERATED BY DEFAULT AS IDENTITY (START 7), 't, upsertKeys: id', 8",
    "int GENERATED BY DEFAULT AS IDENTITY (INCREMENT -1 MAXVALUE 9), t, 2",
    "int DEFAULT nextval('s'), t, 101"
  })
  void aSequenceMovesPastTheLoadedRowsAndNeverBack(String type, String table, String next)
      throws Exception {
    sql(
        "CREATE SEQUENCE s START 100",
        "SELECT nextval('s')",
        "CREATE TABLE t (id " + type + " PRIMARY KEY, name text)",
        "CREATE VIEW v AS TABLE t");
    run(people("7,Ann\n3,Bob\n") + to(table, "append"));
    assertThat(rows("INSERT INTO t (name) VALUES ('Cy') RETURNING id")).containsExactly(next);
  }

  @Test
  void viewsAndRowSecurityAreWritten() throws Exception {
    sql(
        "CREATE TABLE t (id bigint PRIMARY KEY, name text)",
        "CREATE VIEW v AS SELECT * FROM t WHERE id < 9",
        "INSERT INTO t VALUES (1, 'Old'), (9, 'Hidden')");
    run(people("2,Bob\n") + to("v", "overwrite"));
    sql(
        "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY p ON t USING (id < 9)",
        "GRANT USAGE ON SCHEMA " + schema + " TO pg_monitor",
        "GRANT ALL ON t TO pg_monitor");
    String restricted = to("t, options: '-c role=pg_monitor'", "append");
    run(people("3,Cy\n") + restricted);
    assertThat(failure(people("10,Di\n") + restricted)).contains("row-level security");
    assertThat(rows("TABLE t ORDER BY 1")).containsExactly("2|Bob", "3|Cy", "9|Hidden");
    sql("CREATE TABLE child (id bigint REFERENCES t ON DELETE CASCADE)");
    assertThat(failure(people("") + to("v", "overwrite"))).contains("a foreign key would then");
  }

  @Test
  void numbersReachColumnsOfOtherWidths() throws Exception {
    sql("CREATE TABLE t (id int2, name varchar(3))", "CREATE TABLE n (id numeric, name char(3))");
    run(people("-32768,a\n,\n32767,b\n") + to("t", "append"));
    run(people("-9223372036854775808,a\n0,\n100000000,b\n") + to("n", "append"));
    assertThat(rows("TABLE t")).containsExactly("-32768|a", "null|null", "32767|b");
    assertThat(rows("TABLE n"))
        .containsExactly("-9223372036854775808|a  ", "0|null", "100000000|b  ");
    assertThat(failure(people("32768,a\n") + to("t", "append")))
        .startsWith("E-X-DATA")
        .endsWith("`32768` is out of range for the column `id`");
  }

  @Test
  void rowsSuitATableThatAnEarlierOutputCreates() throws Exception {
    run(
        people("1,Ann\n")
                .replace(
                    "output:",
                    "transformation: [{name: texts, select: {from: t, columns: [name, 'concat(id, name) as id']}}]\noutput:")
            + to("mixed", "append").replace("name: t", "name: texts")
            + to("mixed", "append"));
    assertThat(rows("TABLE mixed")).containsExactly("Ann|1Ann", "Ann|1");
  }
}
