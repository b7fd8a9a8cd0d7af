package dev.teckel.internal.io.path;

import java.util.regex.Pattern;

/** Keeps what a URI or a database's URL holds of a login out of messages. */
public final class Credentials {
  /**
   * {@code //user:password@} and Oracle's {@code user/password@}, with {@code #} for what ends a
   * URL.
   */
  private static final String LOGIN = "(?<=://)[^/#]*@|(?<=[:'\"])[^:/@#]+/[^@#]+@";

  private static final Pattern IN_URL =
      Pattern.compile("(?s)" + LOGIN.replace("#", "") + "|[?;].*");
  private static final Pattern IN_TEXT =
      Pattern.compile("(?i)" + LOGIN.replace("#", "\\s") + "|(?<=password=|pwd=|token=)[^&;\\s]+");

  private Credentials() {}

  /** A URL without its login and its parameters. */
  public static String removed(String url) {
    return IN_URL.matcher(url).replaceAll("");
  }

  /** Text that may quote URLs, with stars for their logins. */
  public static String hidden(String text) {
    return IN_TEXT.matcher(text).replaceAll(found -> found.group().endsWith("@") ? "***@" : "***");
  }
}
