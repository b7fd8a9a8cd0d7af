package dev.teckel.internal.plan.host;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a URL, under Spark's names and with their escapes. */
public final class UrlParts {
  public static final List<String> NAMES =
      List.of("PROTOCOL", "AUTHORITY", "USERINFO", "HOST", "FILE", "PATH", "QUERY", "REF");

  private UrlParts() {}

  static @Nullable String get(URI url, String part) {
    return switch (part) {
      case "PROTOCOL" -> url.getScheme();
      case "AUTHORITY" -> url.getRawAuthority();
      case "USERINFO" -> url.getRawUserInfo();
      case "HOST" -> url.getHost();
      case "FILE" ->
          url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
      case "PATH" -> url.getRawPath();
      case "QUERY" -> url.getRawQuery();
      default -> url.getRawFragment();
    };
  }
}
