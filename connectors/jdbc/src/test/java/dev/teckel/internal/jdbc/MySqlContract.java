package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teckel.api.Job;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.jdbc.mysql.MySqlDialect;
import dev.teckel.internal.jdbc.sql.Login;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.run.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What holds for MySQL and MariaDB, on servers whose every default is against it. */
abstract class MySqlContract extends DatabaseContract {
  private final String server;
  private final String database =
      "test_" + Long.toHexString(ThreadLocalRandom.current().nextLong());

  MySqlContract(String url) {
    server = url.substring(0, url.lastIndexOf('/') + 1);
  }

  @Override
  String url() {
    return server
        + database
        + "?user=teckel&password=on-loopback&sessionVariables=sql_mode=ANSI_QUOTES";
  }

  /** Another spelling of the same address. */
  String asOfAnotherMachine() {
    return url().replace("127.0.0.1", "127.1");
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        url().replace("jdbc:mysql:", "jdbc:mariadb:")
            + ",default_storage_engine=InnoDB,time_zone='+00:00'&jdbcCompliantTruncation=false"
            + "&allowPublicKeyRetrieval=true");
  }

  @Override
  String otherSpelling(String table) {
    return database + "." + table;
  }

  @Override
  String earlyInstant() {
    return "1970-01-01T00:00:01.5Z";
  }

  @BeforeEach
  void createDatabase() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(
            url().replace("jdbc:mysql:", "jdbc:mariadb:")
                + "&allowPublicKeyRetrieval=true&createDatabaseIfNotExist=true")) {
      assertThat(connection.getCatalog()).isEqualTo(database);
    }
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    sql("DROP DATABASE " + database);
  }

  private List<String> tables() throws SQLException {
    return rows("SHOW TABLES");
  }

  private String readFailure(String type, String value) throws SQLException {
    sql(
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (v " + type + ")",
        "INSERT INTO t VALUES (" + value + ")");
    return failure(reading("dbtable: t")).replace("input `t` cannot read `t` at URL: ", "");
  }

  @Test
  void itsOwnTypesAreCopiedUnchanged() throws Exception {
    sql(
        """
        CREATE TABLE a (yes TINYINT(1), tiny TINYINT UNSIGNED, small SMALLINT UNSIGNED, mid MEDIUMINT UNSIGNED,
          i INT UNSIGNED, big BIGINT UNSIGNED, padded INT(5) ZEROFILL, b BIT(1), bits BIT(9), mask BIT(64), y YEAR,
          f FLOAT, d DOUBLE, wide DECIMAL(60,2), clock TIME(3), wall DATETIME, moment TIMESTAMP(2) NULL, j JSON,
          e ENUM('2', '1', 'it''s'), s SET('a', 'b'), latin VARCHAR(3) CHARACTER SET latin1,
          cased TEXT COLLATE utf8mb4_bin, fixed BINARY(2))""",
        """
        INSERT INTO a VALUES (1, 255, 65535, 16777215, 4294967295, 18446744073709551615, 42, 1, 257,
          18446744073709551615, 2155, 16777215, 5e-324, -1.5, '23:59:59.12', '1000-01-01 00:00:00',
          '2024-03-10 02:30:00.25', '{"a": [1, "é"]}', '1', 'a,b', 'é€ ', '😀', X'00ff')""",
        "INSERT INTO a (y, f, s) VALUES (0, 3.402823466e38, '')",
        "CREATE TABLE b LIKE a");
    run("input: [{name: t, DB, options: {dbtable: a}}]\noutput:\n" + to("b", "append"));
    assertThat(rows("SELECT * FROM b")).isEqualTo(rows("SELECT * FROM a"));
    assertThat(read("dbtable: b").lines().findFirst())
        .contains(
            """
            {"yes":true,"tiny":255,"small":65535,"mid":16777215,"i":4294967295,"big":18446744073709551615,\
            "padded":42,"b":true,"bits":257,"mask":18446744073709551615,"y":2155,"f":16777215.0,"d":5e-324,\
            "wide":-1.50,"clock":"23:59:59.12","wall":"1000-01-01T00:00:00","moment":"2024-03-10T02:30:00.25Z",\
            "j":"{\\"a\\": [1, \\"é\\"]}","e":"1","s":"a,b","latin":"é€ ","cased":"😀","fixed":"AP8="}""");
  }

  @Test
  void aRoundedDoubleIsTheNumberThatTheServerShowsWhateverTheQueryHolds() throws Exception {
    sql("CREATE TABLE t (d DOUBLE(9,2), e DOUBLE)", "INSERT INTO t VALUES (1.14, 0.1)");
    for (String day : List.of("DATE '2024-01-31'", "{d '2024-01-31'}")) {
      assertThat(read("query: \"SELECT d, d * 3 AS x, e * 3 AS y, " + day + " AS z FROM t\""))
          .isEqualTo("{\"d\":1.14,\"x\":3.42,\"y\":0.30000000000000004,\"z\":\"2024-01-31\"}\n");
    }
  }

  @Test
  void aValueThatItsTypeDoesNotHoldStopsTheRead() throws Exception {
    assertThat(readFailure("TIME", "'838:59:59'"))
        .isEqualTo("E-X-DATA `838:59:59` in the column `v` is not a time of day");
    assertThat(readFailure("TIME", "'24:00:00'")).endsWith("is not a time of day");
    assertThat(readFailure("TIME", "'-01:00:00'")).endsWith("is not a time of day");
    assertThat(readFailure("DATE", "'2024-00-10'"))
        .endsWith("`2024-00-10` in the column `v` is not a date");
    assertThat(readFailure("DECIMAL(60,0)", "1e50")).endsWith("is not a decimal(38,0)");
    assertThat(readFailure("TINYINT(1)", "5"))
        .isEqualTo("E-X-DATA `5` in the column `v` is not a boolean");
    assertThat(read("dbtable: t, tinyInt1isBit: false")).isEqualTo("{\"v\":5}\n");
    for (String type : List.of("DATE", "DATETIME", "TIMESTAMP NULL")) {
      assertThat(readFailure(type, "'0000-00-00'")).endsWith("is not a date");
      assertThat(read("dbtable: t, zeroDateTimeBehavior: convertToNull"))
          .isEqualTo("{\"v\":null}\n");
    }
  }

  @Test
  void aByteThatIsNoCharacterStopsTheRead() throws Exception {
    for (String set : List.of("cp1250", "sjis")) {
      assertThat(readFailure("TEXT CHARACTER SET " + set, "X'3F8840'"))
          .isEqualTo("E-X-DATA the column `v` holds bytes that its character set does not define");
      sql("UPDATE t SET v = '§?'", "INSERT INTO t VALUES (NULL)");
      assertThat(read("dbtable: t")).isEqualTo("{\"v\":\"§?\"}\n{\"v\":null}\n");
    }
  }

  @Test
  void aQuotientIsFilteredAsItIsRead() throws Exception {
    sql(
        "CREATE TABLE t (n INT)",
        "INSERT INTO t VALUES (1), (2), (3)",
        "CREATE VIEW v AS SELECT n / 3 AS third FROM t");
    run(
        """
        input: [{name: v, DB, options: {dbtable: v}}]
        transformation: [{name: t, where: {from: v, filter: "third IN (0.3333, 0.6667)"}}]
        output: [{name: t, format: json, path: t.json}]""");
    assertThat(Files.readAllLines(folder.resolve("t.json"))).hasSize(2);
  }

  @Test
  void runsThatAppendToOtherTablesDoNotFailEachOther() throws Exception {
    String input = people("1,Ann\n");
    List<CompletableFuture<Void>> writers = new ArrayList<>();
    for (String table : List.of("a", "b", "c")) {
      sql("CREATE TABLE " + table + " (id BIGINT, name TEXT)");
      writers.add(
          CompletableFuture.runAsync(
              () -> IntStream.range(0, 2).forEach(i -> run(input + to(table, "append"))),
              work -> new Thread(work).start()));
    }
    CompletableFuture.allOf(writers.toArray(CompletableFuture<?>[]::new)).join();
    assertThat(rows("SELECT count(*) FROM a, b, c")).containsExactly("8");
  }

  @Test
  void aValueThatItsColumnWouldChangeStopsTheWrite() throws Exception {
    String cases =
        """
        VARCHAR(2)|string|abc
        VARCHAR(2)|string|"ab "
        TINYTEXT|string|"a%s"
        CHAR(4)|string|"a "
        CHAR(2)|string|"ab\t"
        VARCHAR(9) CHARACTER SET latin1|string|😀
        ENUM('a', 'b')|string|A
        ENUM('a', 'b')|string|1
        SET('a', 'b')|string|3
        JSON|string|{
        BINARY(3)|binary|AP8=
        TINYINT|long|128
        INT UNSIGNED|long|-1
        BIT(64)|long|-1
        YEAR|long|24
        DOUBLE(5,2)|double|1.005
        DOUBLE(5,2)|decimal(20,4)|1.005
        DOUBLE|double|NaN
        DATETIME|timestamp_ntz|2024-12-31 23:59:59.7
        TIMESTAMP NULL|timestamp|1969-12-31 00:00:00
        TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP|timestamp|
        INT NOT NULL|long|"""
            .formatted(" ".repeat(300));
    for (String line : cases.lines().toList()) {
      List<String> parts = List.of(line.split("\\|", -1));
      sql("DROP TABLE IF EXISTS t", "CREATE TABLE t (id BIGINT, name " + parts.get(0) + ")");
      String input =
          people("1," + parts.get(2) + "\n").replace("name string", "name " + parts.get(1));
      assertThat(failure(input + to("t", "append")))
          .as(line)
          .startsWith("E-X-DATA output `t` cannot be written");
    }
  }

  @Test
  void anOldTableWithAZeroDefaultIsWritten() throws Exception {
    sql("CREATE TABLE t (id BIGINT PRIMARY KEY, seen DATETIME NOT NULL DEFAULT '0000-00-00')");
    run(people("1,Ann\n") + to("t, mergeSchema: true, upsertKeys: id", "append"));
    assertThat(rows("SELECT id, name FROM t")).containsExactly("1|Ann");
  }

  @Test
  void aZeroIsNoRequestForANumber() throws Exception {
    sql("CREATE TABLE t (id BIGINT PRIMARY KEY AUTO_INCREMENT, name TEXT)");
    run(people("0,Ann\n7,Bob\n") + to("t", "append"));
    sql("INSERT INTO t (name) VALUES ('Cy')");
    assertThat(rows("SELECT * FROM t")).containsExactly("0|Ann", "7|Bob", "8|Cy");
  }

  @Test
  void pushedFiltersKeepTheirMeaning() throws Exception {
    sql(
        """
        CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9) CHARACTER SET latin1, e ENUM('z', 'a'), y YEAR, yes BOOL,
          day DATE, moment TIMESTAMP NULL, f FLOAT, KEY (name), KEY (moment))""",
        """
        INSERT INTO t VALUES (1, 'e', 'z', 2024, 1, '2024-01-01', '2024-01-01 10:00:00', 0.1), (2, 'E', 'a', 1999, 0, '2024-01-02', '2024-01-01 10:00:01', 1),
          (3, 'é', NULL, NULL, NULL, NULL, NULL, NULL), (4, 'e ', 'a', 0, 1, '0001-01-01', '2037-01-01', 2)""");
    StringBuilder steps = new StringBuilder();
    List<String> filters =
        List.of(
            "name = 'e'",
            "name IN ('é', '😀')",
            "name > 'e'",
            "name <> 'e'",
            "e < 'b'",
            "y = 24",
            "y > 30",
            "yes",
            "day IS NULL",
            "day > DATE '2024-01-01'",
            "moment = TIMESTAMP '2024-01-01 10:00:00.4'",
            "moment < TIMESTAMP '2024-01-01 10:00:00.4'",
            "moment >= TIMESTAMP '2024-01-01 10:00:00.6'",
            "moment > TIMESTAMP '1900-01-01 00:00:00'",
            "moment < TIMESTAMP '9999-01-01 00:00:00'",
            "f > 0.1");
    StringBuilder inputs =
        new StringBuilder("input:\n  - {name: whole, DB, options: {dbtable: t}}\n");
    StringBuilder outputs =
        new StringBuilder("output:\n  - {name: whole, format: json, path: whole.json}\n");
    for (int i = 0; i < filters.size(); i++) {
      inputs.append("  - {name: t%s, DB, options: {dbtable: t}}\n".formatted(i));
      for (String source : List.of("whole", "t" + i)) {
        steps.append(
            "  - {name: %1$s_%2$s, where: {from: %1$s, filter: \"%3$s\"}}\n"
                .formatted(source, i, filters.get(i)));
        outputs.append(
            "  - {name: %1$s_%2$s, format: json, path: %1$s_%2$s.json}\n".formatted(source, i));
      }
    }
    run(inputs + "transformation:\n" + steps + outputs);
    for (int i = 0; i < filters.size(); i++) {
      assertThat(Files.readAllLines(folder.resolve("t" + i + "_" + i + ".json")))
          .as(filters.get(i))
          .containsExactlyInAnyOrderElementsOf(
              Files.readAllLines(folder.resolve("whole_" + i + ".json")));
    }
    assertThat(Files.readAllLines(folder.resolve("t0_0.json"))).hasSize(1);
  }

  @Test
  void aQueryIsReadByItsOwnGrammar() throws Exception {
    assertThat(read("query: \"SELECT 'a\\\\'; -- b' AS v, 1--1 AS w; # end\""))
        .isEqualTo("{\"v\":\"a'; -- b\",\"w\":2}\n");
    run(people("1,a\n2,b\n3,c\n") + upsert("t"));
    assertThat(read("query: 'SELECT id FROM t ORDER BY id DESC LIMIT 2'"))
        .isEqualTo("{\"id\":3}\n{\"id\":2}\n");
    assertThat(read("dbtable: '(SELECT id FROM t WHERE id < 3 ORDER BY id DESC) q'"))
        .isEqualTo("{\"id\":2}\n{\"id\":1}\n");
  }

  @Test
  void anUpsertTellsKeysApartThatTheCollationDoesNot() throws Exception {
    sql(
        "CREATE TABLE t (id BIGINT UNIQUE, name VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY)",
        "INSERT INTO t VALUES (1, 'e')");
    String byName = to("t, upsertKeys: name", "append");
    for (String keys : List.of("2,a\n3,A\n", "2,E\n", "2,é\n", "2,\"e \"\n")) {
      assertThat(failure(people(keys) + byName))
          .startsWith("E-X-DATA")
          .endsWith("for another that is spelled differently");
    }
    assertThat(failure(people("1,other\n") + byName))
        .startsWith("E-X-DATA")
        .contains("Duplicate entry '1'");
    run(people("0,E\n5,f\n") + to("t, upsertKeys: name, deleteWhen: id = 0", "append"));
    assertThat(rows("SELECT * FROM t ORDER BY 1")).containsExactly("1|e", "5|f");
    run(people("0,e\n6,f\n") + to("t, upsertKeys: name, deleteWhen: id = 0", "append"));
    assertThat(rows("SELECT * FROM t")).containsExactly("6|f");
    run(people("1,e\n2,E\n3,é\n4,\"e \"\n") + byName.replace("dbtable: t", "dbtable: fresh"));
    assertThat(rows("SELECT * FROM fresh")).hasSize(4);
  }

  @Test
  void replaceWhereTellsThemApartToo() throws Exception {
    sql(
        "CREATE TABLE t (id BIGINT, name VARCHAR(9))",
        "INSERT INTO t VALUES (1, 'e'), (2, 'E'), (3, 'e '), (4, NULL)");
    run(people("5,e\n") + to("t, replaceWhere: \"name = 'e'\"", "overwrite"));
    run(people("6,E\n") + to("t, replaceWhere: \"ascii(coalesce(name, 'E')) = 69\"", "overwrite"));
    assertThat(rows("SELECT * FROM t ORDER BY 1")).containsExactly("3|e ", "5|e", "6|E");
  }

  @Test
  void aTableThatCannotRollBackIsRefused() throws Exception {
    sql(
        "CREATE TABLE t (id BIGINT, name TEXT) ENGINE = MyISAM",
        "CREATE VIEW v AS SELECT * FROM t");
    assertThat(failure(job(people("1,Ann\n") + to("t", "append")).dryRun(true).build()))
        .isEqualTo(
            "E-X-UNSUPPORTED output `t` cannot be written to `t` at URL: its engine MyISAM has no transactions");
    assertThat(failure(people("1,Ann\n") + to("v", "append"))).startsWith("E-X-UNSUPPORTED");
    assertThat(read("dbtable: v")).isEmpty();
  }

  @Test
  void aNewTableIsUnseenUntilItIsFull() throws Exception {
    sql("CREATE TABLE held (id BIGINT PRIMARY KEY, name TEXT)");
    String yaml = people("1,Ann\n") + to("fresh", "error") + to("held", "append");
    try (Connection other = connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("INSERT INTO held VALUES (1, 'waits')");
      Job job = job(yaml).build();
      CompletableFuture<RunResult> running = CompletableFuture.supplyAsync(job::run);
      String writer =
          "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'INSERT INTO `held`%'";
      while (rows(writer).isEmpty() && !running.isDone()) {
        Thread.sleep(20);
      }
      assertThat(tables()).doesNotContain("fresh");
      String standIn =
          tables().stream()
              .filter(name -> name.startsWith("teckel_new_"))
              .findFirst()
              .orElseThrow();
      sql("KILL " + rows(writer).get(0));
      assertThat(running).failsWithin(Duration.ofMinutes(1));
      assertThat(tables()).containsExactly("held");
      // As a killed run leaves it.
      sql("CREATE TABLE " + standIn + " (id INT)");
      other.rollback();
    }
    run(yaml);
    assertThat(tables()).containsExactly("fresh", "held");
    assertThat(rows("SELECT * FROM fresh")).containsExactly("1|Ann");
  }

  @Test
  void newColumnsAndStateCommitNoRowEarly() throws Exception {
    sql("CREATE TABLE a (id BIGINT)", "CREATE TABLE b (id BIGINT CHECK (id < 2))");
    String outputs = to("a, mergeSchema: true", "append") + to("b, mergeSchema: true", "append");
    assertThat(failure(people("2,Bob\n") + outputs)).startsWith("E-X-DATA");
    assertThat(rows("SELECT * FROM a")).isEmpty();
    run(people("1,Ann\n") + outputs);
    assertThat(rows("SELECT * FROM a, b")).containsExactly("1|Ann|1|Ann");
  }

  @Test
  void aCursorKeepsItsPlaceInTheTarget() throws Exception {
    sql(
        "CREATE TABLE t (id INT PRIMARY KEY, moment TIMESTAMP NULL)",
        "INSERT INTO t VALUES (1, '2024-01-01 10:00:00')");
    String yaml =
        "input: [{name: t, DB, options: {dbtable: t, incremental: cursor, cursor: moment}}]\noutput:\n"
            + to("copy, mergeSchema: true", "append");
    run(yaml);
    sql(
        "ALTER TABLE t ADD note TEXT",
        "INSERT INTO t VALUES (2, '2024-01-01 10:00:00', 'tie'), (3, '2024-01-01 10:00:01', NULL)");
    run(yaml);
    run(yaml);
    assertThat(rows("SELECT id, note FROM copy ORDER BY 1"))
        .containsExactly("1|null", "2|tie", "3|null");
    run(people("1,Ann\n").replace("name string", "note string") + to("copy", "overwrite"));
    assertThat(rows("SELECT * FROM teckel_checkpoint")).isEmpty();
  }

  @Test
  void aChangeByHandIsNoticed() throws Exception {
    String yaml = people("1,Ann\n") + to("people, refresh: incremental", "overwrite");
    run(yaml);
    sql("UPDATE people SET name = 'ann'");
    run(yaml);
    assertThat(rows("SELECT * FROM people")).containsExactly("1|Ann");
  }

  @Test
  void aChangeSinceTheTableWasReadIsKept() throws Exception {
    run(people("1,Ann\n") + to("people", "error"));
    sql("CREATE VIEW everyone AS SELECT * FROM people");
    try (Connection other = connect();
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("INSERT INTO people VALUES (2, 'Bob')");
      Job job =
          job("input: [{name: t, DB, options: {dbtable: everyone}}]\noutput:\n"
                  + to("people", "overwrite"))
              .build();
      CompletableFuture<String> running = CompletableFuture.supplyAsync(() -> failure(job));
      while (!running.isDone()
          && rows("SELECT 1 FROM information_schema.innodb_trx WHERE trx_state = 'LOCK WAIT'")
              .isEmpty()) {
        Thread.sleep(150);
      }
      other.commit();
      assertThat(running.get()).startsWith("E-X-PATH");
    }
    assertThat(rows("SELECT id FROM people")).containsExactly("1", "2");
  }

  @Test
  void aLoginThatMayOnlyInsertGetsANote() throws Exception {
    String login = database + "@'127.0.0.1'";
    sql(
        "CREATE TABLE t (id BIGINT, name TEXT)",
        "CREATE USER " + login + " IDENTIFIED BY 'on-loopback'",
        "GRANT SELECT, INSERT ON t TO " + login);
    try {
      run(
          people("1,Ann\n")
              + to("t, url: '" + url().replace("user=teckel", "user=" + database) + "'", "append"));
    } finally {
      sql("DROP USER " + login);
    }
    assertThat(rows("SELECT * FROM t")).containsExactly("1|Ann");
    assertThat(diagnostics.get(0).message()).contains("may not write the table `teckel_state`");
  }

  private static String manyPeople() {
    return IntStream.range(10, 20_000).mapToObj(id -> id + ",Ann\n").collect(Collectors.joining());
  }

  private long loads() throws SQLException {
    return Long.parseLong(rows("SHOW GLOBAL STATUS LIKE 'Com_load'").get(0).split("\\|", -1)[1]);
  }

  @Test
  void manyRowsAreLoadedWhereTheServerAllowsThat() throws Exception {
    String input = people("1,\\N\n2,\"a\tb\nc\r\\\"\n3,\n4,\"\"\n5,NULL\n6,é😀\n" + manyPeople());
    for (int allowed = 0; allowed <= 1; allowed++) {
      sql("SET GLOBAL local_infile = " + allowed);
      long before = loads();
      run(input + to("t", "overwrite"));
      assertThat(loads() - before).isEqualTo(allowed);
      assertThat(rows("SELECT coalesce(name, 'none') FROM t WHERE id < 10 ORDER BY id"))
          .containsExactly("\\N", "a\tb\nc\r\\", "none", "", "NULL", "é😀");
      assertThat(rows("SELECT count(*) FROM t")).containsExactly("19996");
    }
  }

  @Test
  void aLoadStopsAtWhatTheServerWouldChangeOrDrop() throws Exception {
    sql(
        "SET GLOBAL local_infile = 1",
        "CREATE TABLE t (id SMALLINT PRIMARY KEY, name VARCHAR(3) CHARACTER SET latin1 NOT NULL CHECK (name <> 'no'))");
    for (String last : List.of("10,Bob", "40000,Bob", "1,Berta", "1,Bob ", "1,", "1,😀", "1,no")) {
      assertThat(failure(people(manyPeople() + last + "\n") + to("t", "append")))
          .as(last)
          .startsWith("E-X-DATA");
    }
    sql("ALTER TABLE t ADD other INT NOT NULL");
    assertThat(failure(people(manyPeople()) + to("t", "append"))).contains("other");
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void aLoadLeavesOtherColumnsToTheirDefaults() throws Exception {
    sql(
        "SET GLOBAL local_infile = 1",
        "CREATE TABLE t (n SERIAL, id INT, name TEXT, at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,"
            + " next INT NOT NULL DEFAULT (id + 1), twice INT AS (2 * id))");
    long before = loads();
    run(people(manyPeople()) + to("t", "append"));
    assertThat(loads()).isGreaterThan(before);
    assertThat(rows("SELECT n, year(at) > 2000, next, twice FROM t WHERE id = 11"))
        .containsExactly("2|1|12|22");
  }

  @Test
  void aConnectionThatLoadsOpensNoFile() throws Exception {
    Path file = Files.writeString(folder.resolve("private.txt"), "private\n");
    sql("CREATE TABLE t (name TEXT)", "SET GLOBAL local_infile = 1");
    InputSource table = new InputSource(new Origin("t", Span.NONE), "jdbc", url(), Map.of());
    MySqlDialect dialect =
        new MySqlDialect(
            url(), table.origin(), new OptionValues(table), new Workspace(folder, List.of()));
    try (Connection writer = dialect.connect(new Login(url(), Map.of()), true);
        Statement statement = writer.createStatement()) {
      assertThatThrownBy(
              () -> statement.execute("LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t"))
          .hasMessageContaining("`allowLocalInfile` is disabled");
    }
  }

  @Test
  void noUrlLetsTheServerAskForAFile() throws Exception {
    Path file = Files.writeString(folder.resolve("private.txt"), "private\n");
    sql("CREATE TABLE t (name TEXT)", "SET GLOBAL local_infile = 1");
    String asks =
        "&ALLOWLOCALINFILE=true&initSql=LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t;COMMIT";
    assertThat(failure(reading("dbtable: t, url: \"" + url() + asks + "\"")))
        .startsWith("E-IO-001");
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }
}
