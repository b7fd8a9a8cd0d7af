package dev.teckel.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Needs `.ci/engines start mariadb`. */
class MariaDbIT extends MySqlContract {
  MariaDbIT() {
    super(System.getenv().getOrDefault("MARIADB_URL", "jdbc:mariadb://127.0.0.1:13307/teckel"));
  }

  @Test
  void itsOwnTypesAreText() throws Exception {
    sql(
        "CREATE TABLE t (u UUID, ip INET6)",
        "INSERT INTO t VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '::1')");
    assertThat(read("dbtable: t, url: '" + asOfAnotherMachine() + "'"))
        .isEqualTo("{\"u\":\"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11\",\"ip\":\"::1\"}\n");
  }
}
