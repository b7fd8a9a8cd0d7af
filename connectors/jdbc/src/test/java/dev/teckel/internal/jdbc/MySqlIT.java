package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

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
