package dev.teckel.internal.runtime.metadata;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes personal values out of diagnostics. Those of a worker, a database or a custom backend are
 * only text, so no author is relied on to mark its values: all that is quoted is hidden, unless it
 * is known to be no data.
 */
public final class Quotations {
  private static final Set<ErrorCode> OF_DATA =
      Set.of(
          ErrorCode.TYPE,
          ErrorCode.ARITHMETIC,
          ErrorCode.DATA,
          ErrorCode.DUPLICATE,
          ErrorCode.DUPLICATE_COLUMN,
          ErrorCode.BACKEND);

  /** A warning or a note that shows a value also says where it is. */
  private static final Pattern PLACE = Pattern.compile("\\bline [0-9]+ of `|\\bcolumn `");

  private static final Pattern COLUMN = Pattern.compile("\\bcolumn `([^`]+)`");

  private static final Pattern FOLDER = Pattern.compile("(?<=[/`])([^/`=]+)=[^/`]*(?=/)");

  /** Text in any quotes, a key or row as PostgreSQL shows it, or a long number that is no count. */
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?s)(?<![\\p{L}\\p{N}])([`'\"])(.*?)(?:\\1(?=[\\s,.:;)\\]]|\\z)|\\z)"
              + "|(?<=\\)=\\(|row contains \\().*(?=\\))"
              + "|(?<![\\w.:/-]|line |row )-?[0-9][0-9.:-]{2,}[0-9](?![0-9]| (?:bad )?(?:rows|values))");

  /** What comes before the name of a column or a file. */
  private static final Pattern BEFORE_A_NAME =
      Pattern.compile("(?:\\bcolumn |\\bline [0-9]+ of |^input `[^`]*` cannot read )\\z");

  private final PersonalData personal;
  private final String documents;
  private final String replacement;

  /**
   * @param documents their text, whose words are no secret from whoever reads a message
   */
  public Quotations(PersonalData personal, String documents, String replacement) {
    this.personal = personal;
    this.documents = documents;
    this.replacement = replacement;
  }

  /** Whether a diagnostic is of a kind that may show a value. */
  public static boolean mayShowData(Diagnostic diagnostic) {
    if (diagnostic.code().isEmpty()) {
      return diagnostic.asset().isPresent() && PLACE.matcher(words(diagnostic)).find();
    }
    boolean ofConnection =
        diagnostic.code().get() == ErrorCode.BACKEND
            && diagnostic.asset().isEmpty()
            && !diagnostic.message().contains(" failed");
    return OF_DATA.contains(diagnostic.code().get()) && !ofConnection;
  }

  /** The diagnostic without the values that may be personal. */
  public Diagnostic hide(Diagnostic diagnostic) {
    List<String> columns =
        COLUMN.matcher(words(diagnostic)).results().map(found -> found.group(1)).toList();
    boolean isPersonal =
        columns.isEmpty()
            ? personal.isQuotedBy(diagnostic, Optional.empty())
            : columns.stream().anyMatch(name -> personal.isQuotedBy(diagnostic, Optional.of(name)));
    List<String> hidden = new ArrayList<>();
    UnaryOperator<String> hide =
        text ->
            withoutFolders(isPersonal ? hide(text, hidden) : text, diagnostic.asset().orElse(""));
    return new Diagnostic(
        diagnostic.level(),
        diagnostic.code(),
        hide.apply(diagnostic.message()),
        diagnostic.asset(),
        diagnostic.span(),
        diagnostic.notes().stream().map(hide).toList(),
        diagnostic.help().map(help -> without(hidden, help)),
        diagnostic.facts());
  }

  /** A file's path shows the values of the columns that its folders give. */
  private String withoutFolders(String text, String asset) {
    return FOLDER
        .matcher(text)
        .replaceAll(
            folder ->
                Matcher.quoteReplacement(
                    personal.isPersonal(asset, folder.group(1))
                        ? folder.group(1) + "=" + replacement
                        : folder.group()));
  }

  private String hide(String text, List<String> hidden) {
    return QUOTED
        .matcher(text)
        .replaceAll(
            found -> {
              String quote = found.group(1) == null ? "" : found.group(1);
              String value = quote.isEmpty() ? found.group() : found.group(2);
              if (!quote.isEmpty() && isNoData(text, found)) {
                return Matcher.quoteReplacement(found.group());
              }
              hidden.add(value);
              return quote + replacement + quote;
            });
  }

  private boolean isNoData(String text, MatchResult quoted) {
    String value = quoted.group(2);
    return value.codePoints().noneMatch(Character::isLetterOrDigit)
        || BEFORE_A_NAME.matcher(text.substring(0, quoted.start())).find()
        || (value.codePoints().anyMatch(Character::isLetter)
            && word(value).matcher(documents).find());
  }

  /** A remedy quotes options, and only at times the value. */
  private String without(List<String> values, String help) {
    String shown = help;
    for (String value : values) {
      shown = word(value).matcher(shown).replaceAll(replacement);
    }
    return shown;
  }

  private static Pattern word(String text) {
    return Pattern.compile("(?<![\\p{L}\\p{N}])" + Pattern.quote(text) + "(?![\\p{L}\\p{N}])");
  }

  private static String words(Diagnostic diagnostic) {
    return diagnostic.message() + "\n" + String.join("\n", diagnostic.notes());
  }
}
