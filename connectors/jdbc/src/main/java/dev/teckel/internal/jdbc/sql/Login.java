package dev.teckel.internal.jdbc.sql;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import java.util.Map;
import java.util.Properties;

/** What a driver is given to connect. */
public record Login(String url, Map<String, String> properties) {
  public Login {
    properties = Copies.ordered(properties);
  }

  /** The option {@code url}, or else the path. */
  public static String url(String path, OptionValues options) {
    String url = options.text("url").orElse(path);
    if (!url.matches("(?s)jdbc:\\w+:.*")) {
      throw options.invalid(
          "has no JDBC URL",
          "give one such as `jdbc:postgresql://host/database` as its `path`, or as the option `url`");
    }
    return url;
  }

  public Properties forDriver() {
    Properties copy = new Properties();
    copy.putAll(properties);
    return copy;
  }

  /** A driver's words, which may quote the URL or a property. */
  public String withoutPassword(String text) {
    return Credentials.without(
        properties.getOrDefault("password", ""), Credentials.hidden(text.replace(url, toString())));
  }

  @Override
  public String toString() {
    return Credentials.removed(url);
  }
}
