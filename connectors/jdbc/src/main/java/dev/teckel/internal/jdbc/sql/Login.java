package dev.teckel.internal.jdbc.sql;

import dev.teckel.internal.common.Copies;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Credentials;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

  /** Refuses a property of the driver that could reach beyond the roots of a run. */
  public static void requireHarmless(Stream<String> names, Pattern harmless, OptionValues options) {
    Optional<String> unsafe = names.filter(harmless.asMatchPredicate().negate()).findFirst();
    if (unsafe.isPresent()) {
      throw options.unsupported(
          "sets the driver's property `" + unsafe.get() + "`, which a run within roots may not",
          "remove it");
    }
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
