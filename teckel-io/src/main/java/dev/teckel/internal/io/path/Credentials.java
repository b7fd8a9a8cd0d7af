package dev.teckel.internal.io.path;

import java.util.regex.Matcher;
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

  private static final Pattern JDBC_URL = Pattern.compile("jdbc:[^\\s\"'`]+");

  /** An option or a parameter that holds a secret, and its value unless that is a placeholder. */
  private static final Pattern IN_LINE =
      Pattern.compile(
          "(?i)((?:password|\\bpwd|secret\\.key|session\\.token)[\"']?(?::\\s+|=|:(?=[\"'])))"
              + "(?![\"']?(?:\\{\\{|\\$\\{))"
              + "(\"(?:[^\"\\\\]|\\\\.)*+\"?|'(?:[^']|'')*+'?|(?<==)[^&;\\s\"']+|[^\\s].*?(?=,\\s*[\\w.\"']+:|[}\\s]*$))");

  private Credentials() {}

  /** Any text, with stars for the logins in the JDBC URLs that it quotes. */
  public static String hiddenInJdbcUrls(String text) {
    return text.contains("jdbc:")
        ? JDBC_URL.matcher(text).replaceAll(url -> Matcher.quoteReplacement(hidden(url.group())))
        : text;
  }

  /**
   * A line of a document, with a star for each character of a password, so that carets still fit.
   */
  public static String hiddenInLine(String line) {
    return IN_LINE.matcher(line).replaceAll(found -> "$1" + "*".repeat(found.group(2).length()));
  }

  /** A URL without its login and its parameters. */
  public static String removed(String url) {
    return IN_URL.matcher(url).replaceAll("");
  }

  /** Text that may quote URLs, with stars for their logins. */
  public static String hidden(String text) {
    return IN_TEXT.matcher(text).replaceAll(found -> found.group().endsWith("@") ? "***@" : "***");
  }
}
