package dev.teckel.internal.jdbc;

import dev.teckel.internal.common.Fact;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.duckdb.DuckDbFileDialect;
import dev.teckel.internal.jdbc.mysql.MySqlDialect;
import dev.teckel.internal.jdbc.postgres.PostgresDialect;
import dev.teckel.internal.jdbc.sqlite.SqliteDialect;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.spi.ConnectorContext;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;

/** Finds the driver of a URL: one that ships, or a plugin's. */
final class Drivers {
  /** MariaDB's driver also serves a document that names MySQL's. */
  private static final Set<String> MYSQL =
      Set.of("org.mariadb.jdbc.Driver", "com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver");

  private Drivers() {}

  static JdbcDialect dialect(
      String url, Origin origin, OptionValues options, ConnectorContext run) {
    Optional<String> named = options.text("driver");
    if (url.startsWith("jdbc:postgresql:")
        && named.filter(name -> !name.equals("org.postgresql.Driver")).isEmpty()) {
      return new PostgresDialect();
    }
    if (url.startsWith("jdbc:sqlite:")
        && named.filter(name -> !name.equals("org.sqlite.JDBC")).isEmpty()) {
      return new SqliteDialect();
    }
    if (url.matches("(?s)jdbc:(?:mysql|mariadb):.*")
        && named.filter(name -> !MYSQL.contains(name)).isEmpty()) {
      return new MySqlDialect(url, origin, options, Workspace.of(run));
    }
    String scheme = url.substring(0, url.indexOf(':', "jdbc:".length()) + 1);
    // The engine's own driver is always there, and its SQL reads and writes any file.
    if (!run.roots().isEmpty() && scheme.equalsIgnoreCase("jdbc:duckdb:")) {
      throw options.unsupported(
          "uses `" + scheme + "`, which cannot be kept within the allowed folders",
          "run without `--root`");
    }
    try {
      List<Driver> drivers =
          named.isPresent()
              ? List.of(named(named.get(), run.plugins(), options))
              : ServiceLoader.load(Driver.class, run.plugins()).stream()
                  .map(ServiceLoader.Provider::get)
                  .toList();
      for (Driver driver : drivers) {
        if (driver.acceptsURL(url)) {
          return DuckDbFileDialect.takes(url)
              ? new DuckDbFileDialect(driver)
              : new JdbcDialect(driver);
        }
      }
    } catch (SQLException | ServiceConfigurationError | LinkageError broken) {
      throw Fact.MISSING_JAR.add(
          options.unsupported(
              "needs a driver, which cannot be loaded: "
                  + Credentials.hidden(Failures.reason(broken)),
              "give the driver's jar, and those that it needs, with `--plugin`"),
          scheme);
    }
    throw Fact.MISSING_JAR.add(
        options.unsupported(
            named
                .map(name -> "names the driver `" + name + "`, which does not take its URL")
                .orElse("has a URL that starts with `" + scheme + "`, and no driver takes it"),
            "those of PostgreSQL, MySQL, MariaDB, SQLite and DuckDB are built in; add another with `--plugin JAR`"),
        scheme);
  }

  /** The class is not initialised unless it is a driver. */
  private static Driver named(String name, ClassLoader plugins, OptionValues options) {
    try {
      return Class.forName(name, false, plugins)
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException absent) {
      throw Fact.MISSING_JAR.add(
          options.unsupported(
              "names the driver `" + name + "`, which is not installed",
              "add its jar with `--plugin JAR`"),
          name);
    } catch (ReflectiveOperationException | ClassCastException other) {
      throw options.badValue("driver", name, "name a class that implements java.sql.Driver");
    }
  }
}
