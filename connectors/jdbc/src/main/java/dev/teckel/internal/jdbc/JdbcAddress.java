package dev.teckel.internal.jdbc;

import dev.teckel.internal.connector.Databases;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.Login;
import java.sql.Connection;
import java.sql.SQLException;

/** A database that another connector uses. */
record JdbcAddress(JdbcDialect dialect, Login login) implements Databases.Address {
  @Override
  public boolean isAbsent() {
    return dialect.isAbsent(login);
  }

  @Override
  public Connection connect(boolean writes) throws SQLException {
    return dialect.connect(login, writes);
  }
}
