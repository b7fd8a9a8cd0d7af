package dev.teckel.internal.files.path;

import java.util.List;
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

  /** Also without its {@code jdbc:}, as a variable meant for another tool would have it. */
  private static final String DATABASE = "(?:jdbc:|(?:postgres|postgresql|mysql|mariadb)://)";

  private static final Pattern JDBC_URL = Pattern.compile(DATABASE + "[^\\s\"'`]+");

  /**
   * The parameters of such a URL. A password among them may hold spaces, quotes and semicolons, so
   * they end only where the text around them plainly goes on.
   */
  private static final Pattern PARAMETERS =
      Pattern.compile(
          "(?m)" + DATABASE + "[^\\s\"'`?]*+\\?.*?(?=[\"'`](?:[\\s,:;.})\\]]|$)| [ (]|$)");

  /** In Azure's paths, what stands before an {@code @} is a container. */
  private static final Pattern ANY_URL = Pattern.compile("(?i)\\b(?!abfs|wasb)\\w++://[^\\s\"`]+");

  /** A login, the value of a parameter that is named as a secret, or a JSON Web Token. */
  private static final Pattern IN_ANY_URL =
      Pattern.compile(
          "(?i)(^\\w+://(?=[^/?#]*@)"
              + "|[?&;#](?:[\\w.:-]*(?:token|secret|passw(?:or)?d|signature|credential|api[_-]?key|access[_-]?key)[\\w.-]*"
              + "|(?:[\\w.-]*[_-])?(?:key|sig|auth|authkey|authorization|pwd|pass|jwt|code|session))="
              + "|/(?=eyJ[\\w-]+\\.[\\w-]+\\.))"
              + "(?![{$]\\{)(?:(?<=://)[^/?#]*(?=@)|(?<==)[^&#]+|[\\w.-]+)");

  private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=password=)[^&]+");

  /** An option or a parameter that holds a secret, and its value unless that is a placeholder. */
  private static final Pattern IN_LINE =
      Pattern.compile(
          "(?i)((?:password|\\bpwd|authorization|api[_-]?key|secret\\.key|\\btoken|\\bcredential)[\"']?(?::\\s+|=|:(?=[\"'])))"
              + "(?![\"']?(?:\\{\\{|\\$\\{))"
              + "(\"(?:[^\"\\\\]|\\\\.)*+\"?|'(?:[^']|'')*+'?|(?<==)[^&;\\s\"']+|[^\\s].*?(?=,\\s*[\\w.\"']+:|[}\\s]*$))");

  private Credentials() {}

  /** Text with stars for a secret, wherever that is not part of a longer word. */
  public static String without(String secret, String text) {
    return secret.isEmpty()
        ? text
        : text.replaceAll("(?<![\\p{L}\\d])" + Pattern.quote(secret) + "(?![\\p{L}\\d])", "***");
  }

  /** What a server has said, with stars wherever it repeats a token of the request. */
  public static String withoutTokens(List<String> tokens, String text) {
    String shown = text;
    for (String token : tokens) {
      shown = token.isEmpty() ? shown : shown.replace(token, "***");
    }
    return shown;
  }

  /** Any text, with stars for the logins and tokens in the URLs that it quotes. */
  public static String hiddenInUrls(String text) {
    if (!text.contains("jdbc:") && !text.contains("://")) {
      return text;
    }
    String shown =
        PARAMETERS
            .matcher(text)
            .replaceAll(
                url -> Matcher.quoteReplacement(PASSWORD.matcher(url.group()).replaceAll("***")));
    shown =
        ANY_URL
            .matcher(shown)
            .replaceAll(
                url ->
                    Matcher.quoteReplacement(IN_ANY_URL.matcher(url.group()).replaceAll("$1***")));
    return JDBC_URL.matcher(shown).replaceAll(url -> Matcher.quoteReplacement(hidden(url.group())));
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
