package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Needs `.ci/engines start mysql`. */
class MySqlIT extends MySqlContract {
  MySqlIT() {
    super(System.getenv().getOrDefault("MYSQL_URL", "jdbc:mysql://127.0.0.1:13306/teckel"));
  }

  @Test
  void aNumberThatJsonWouldRoundIsRefused() throws Exception {
    sql("CREATE TABLE t (id BIGINT, name JSON)");
    assertThat(failure(people("1,[0.12345678901234567890]\n") + to("t", "append")))
        .endsWith("the column `name` would change `[0.12345678901234567890]`");
    assertThat(failure(people("1,[1e-400]\n") + to("t", "append"))).endsWith("change `[1e-400]`");
    String doubles = "[1.3436424411240121e-17, 1595555340447233.2]";
    run(people("1,\"" + doubles + "\"\n") + to("t", "append"));
    assertThat(rows("SELECT name FROM t")).containsExactly(doubles);
  }

  @Test
  void aVectorIsRefusedByName() throws Exception {
    sql("CREATE TABLE t (id BIGINT, name TEXT, v VECTOR(2))");
    for (String yaml : List.of(reading("dbtable: t"), people("1,Ann\n") + to("t", "append"))) {
      assertThat(failure(yaml)).startsWith("E-X-UNSUPPORTED").contains("VECTOR");
    }
    assertThat(read("query: 'SELECT id, VECTOR_TO_STRING(v) AS v FROM t'")).isEmpty();
  }

  @Test
  void aFloatKeepsTheSignOfZero() throws Exception {
    sql("CREATE TABLE t (f FLOAT)", "INSERT INTO t VALUES (-0e0)");
    assertThat(read("dbtable: t")).isEqualTo("{\"f\":-0.0}\n");
  }

  @Test
  void tlsIsTheDefaultBeyondThisMachine() throws Exception {
    String cipher =
        "query: \"SELECT variable_value <> '' AS tls FROM performance_schema.session_status WHERE variable_name = 'Ssl_cipher'\"";
    assertThat(read(cipher)).isEqualTo("{\"tls\":0}\n");
    assertThat(read(cipher + ", sslMode: REQUIRED")).isEqualTo("{\"tls\":1}\n");
    assertThat(read(cipher + ", url: '" + asOfAnotherMachine() + "'")).isEqualTo("{\"tls\":1}\n");
  }
}
