package dev.teckel.internal.jdbc.mysql;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Loopback;
import dev.teckel.internal.jdbc.dialect.JdbcDialect;
import dev.teckel.internal.jdbc.sql.Login;
import java.lang.reflect.Field;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mariadb.jdbc.Configuration;

/** Turns the URL and options of either scheme into what MariaDB's driver is given. */
final class MySqlLogin {
  private static final Pattern URL =
      Pattern.compile("(?s)jdbc:(mysql|mariadb):((?:\\w+:)?//([^/?@]+)(?:/[^?@]*)?)(?:\\?(.*))?");

  private static final Pattern PLAIN_HOSTS =
      Pattern.compile("(?:(?:\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::\\d+)?(?:,|$))+");

  /** The properties of the driver that name no class and no file. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)user|password|sslMode|useSSL|requireSSL|allowPublicKeyRetrieval|connectTimeout"
              + "|socketTimeout|tcpKeepAlive|useCompression|tinyInt1isBit|zeroDateTimeBehavior"
              + "|serverTimezone|characterEncoding|useUnicode");

  /** The ways of logging in that use only the password. */
  private static final String BY_PASSWORD =
      "mysql_native_password,caching_sha2_password,client_ed25519,parsec";

  private static final Map<String, String> FIXED =
      Map.of(
          "allowMultiQueries", "false",
          "autocommit", "false",
          "pool", "false",
          "transactionReplay", "false",
          "transformedBitIsBoolean", "true",
          "useAffectedRows", "false",
          "useCatalogTerm", "CATALOG",
          "useServerPrepStmts", "false",
          "yearIsDateType", "false");

  private static final String SESSION =
      "SET NAMES utf8mb4, time_zone = '+00:00', sql_select_limit = 18446744073709551615,"
          + " sql_auto_is_null = 0, sql_safe_updates = 0, net_write_timeout = 3600";

  /** A user's query keeps the server's mode. */
  private static final String READING =
      "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";

  /** At this level, whatever a transaction has read stays as it is until the commit. */
  private static final String WRITING =
      "SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE;"
          + "SET sql_notes = 1, sql_mode = 'STRICT_ALL_TABLES,"
          + "ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'";

  private static final int TLS_REQUIRED = 3159;

  private final String address;
  private final String hosts;
  private final Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  MySqlLogin(Login login) {
    Matcher url = URL.matcher(login.url());
    if (!url.matches()) {
      throw new IllegalArgumentException("the URL was not checked");
    }
    address = "jdbc:mariadb:" + url.group(2);
    hosts = url.group(3);
    settings.putAll(login.properties());
    for (String parameter : Objects.requireNonNullElse(url.group(4), "").split("&", -1)) {
      String[] parts = parameter.split("=", 2);
      if (parts.length == 2) {
        settings.put(parts[0], url.group(1).equals("mysql") ? decoded(parts[1]) : parts[1]);
      }
    }
  }

  /** MySQL's own driver decodes its parameters, and MariaDB's does not. */
  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return value;
    }
  }

  /** Refuses a URL that is malformed, or that reaches beyond the roots of a run that has some. */
  static Login checked(Login login, OptionValues options, boolean confined) {
    if (!URL.matcher(login.url()).matches()) {
      throw options.invalid(
          "has a URL that MariaDB's driver does not take",
          "write it as `jdbc:mysql://host:3306/database`, with the options `user` and `password`");
    }
    if (!confined) {
      return login;
    }
    MySqlLogin given = new MySqlLogin(login);
    Login.requireHarmless(
        PLAIN_HOSTS.matcher(given.hosts).matches()
            ? given.settings.keySet().stream()
            : Stream.of("address"),
        HARMLESS,
        options);
    Map<String, String> properties = new TreeMap<>(login.properties());
    properties.putAll(Map.of("restrictedAuth", BY_PASSWORD, "permitRedirect", "false"));
    return new Login(login.url(), properties);
  }

  boolean readsZeroDatesAsNull() {
    return settings.getOrDefault("zeroDateTimeBehavior", "").matches("(?i)convert_?to_?null");
  }

  /**
   * Unless the login says otherwise, TLS is used where the server has it, as MySQL's own clients
   * do. Within this machine it is used only if the server insists.
   */
  Connection connect(JdbcDialect dialect, boolean writes) throws SQLException {
    String mode = settings.getOrDefault("sslMode", "preferred");
    if (!mode.equalsIgnoreCase("preferred")) {
      return open(dialect, writes, mode);
    }
    if (isSet("useSSL", "true") || isSet("requireSSL", "true")) {
      boolean unchecked =
          isSet("trustServerCertificate", "true") || isSet("verifyServerCertificate", "false");
      return open(dialect, writes, unchecked ? "trust" : "verify-full");
    }
    if (isSet("useSSL", "false")) {
      return open(dialect, writes, "disable");
    }
    boolean local = isLocal();
    try {
      return open(dialect, writes, local ? "disable" : "trust");
    } catch (SQLException failure) {
      if (local
          ? failure.getErrorCode() != TLS_REQUIRED
          : !String.valueOf(failure.getMessage()).contains("ssl not enabled in the server")) {
        throw failure;
      }
      return open(dialect, writes, local ? "trust" : "disable");
    }
  }

  private boolean isLocal() {
    return hosts.contains("localSocket=") || Loopback.isHost(hosts.replaceFirst(":\\d+$", ""));
  }

  private boolean isSet(String name, String value) {
    return value.equalsIgnoreCase(settings.get(name));
  }

  private Connection open(JdbcDialect dialect, boolean writes, String tls) throws SQLException {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.put("allowPublicKeyRetrieval", Boolean.toString(isLocal()));
    all.putAll(settings);
    all.putAll(FIXED);
    Stream.of("useSSL", "timezone", "connectionTimeZone", "databaseTerm").forEach(all::remove);
    all.put("sslMode", tls);
    // The driver also runs these on a connection that replaces a failed one.
    all.merge(
        "initSql",
        SESSION + ";" + (writes ? WRITING : READING),
        (own, ours) -> own.replaceFirst("[;\\s]*$", ";") + ours);
    // No statement of the user's may run while the driver would open a file.
    boolean loads =
        writes && PLAIN_HOSTS.matcher(hosts).matches() && !settings.containsKey("initSql");
    all.put("allowLocalInfile", Boolean.toString(loads));
    Connection connection = dialect.open(address, new Login(address, all).forDriver());
    if (loads) {
      forbidFiles(connection);
    }
    return connection;
  }

  /**
   * Connector/J 3.5 has one setting for two things: to offer {@code LOAD DATA LOCAL} when it logs
   * in, and to open any file that some text in a statement names. Rows come from a stream, which
   * needs only the first, and the setting has no setter.
   */
  private static void forbidFiles(Connection connection) throws SQLException {
    try {
      Field allowed = Configuration.class.getDeclaredField("allowLocalInfile");
      allowed.setAccessible(true);
      allowed.setBoolean(
          connection.unwrap(org.mariadb.jdbc.Connection.class).getContext().getConf(), false);
    } catch (ReflectiveOperationException | RuntimeException otherDriver) {
      connection.close();
      throw new SQLException(
          "this version of MariaDB's driver cannot be kept from files", otherDriver);
    }
  }
}
