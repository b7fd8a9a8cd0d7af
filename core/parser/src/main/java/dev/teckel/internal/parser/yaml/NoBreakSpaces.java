package dev.teckel.internal.parser.yaml;

import dev.teckel.model.diagnostic.Diagnostic;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the spaces that come with text from a web page, and that YAML takes for letters. */
public final class NoBreakSpaces {
  private static final String SPACE = "[\\u00A0\\u2007\\u202F]";
  private static final String HELP = "type a plain space in its place";

  /** The first in a line that is outside quotes and comments. */
  private static final Pattern BARE =
      Pattern.compile(
          "(?m)^(?:[^'\"#\\n\\u00A0\\u2007\\u202F]++|'[^'\\n]*+'|\"[^\"\\n]*+\")*+(" + SPACE + ")");

  private static final Pattern STRUCTURAL = Pattern.compile("(?s)[ -]*+|.*[:,\\[\\]{}'\"] *+");

  private NoBreakSpaces() {}

  /** The likely cause of a file that does not parse: one where YAML needs a space. */
  static Optional<Diagnostic> in(SourceFile file) {
    return BARE.matcher(file.text())
        .results()
        .filter(
            found ->
                STRUCTURAL.matcher(file.text()).region(found.start(), found.start(1)).matches())
        .findFirst()
        .map(
            found -> {
              String before = file.text().substring(found.start(), found.start(1));
              String place =
                  before.isBlank()
                      ? "is in the indentation"
                      : before.endsWith(":")
                          ? "follows a colon"
                          : "stands in the place of a plain one";
              return YamlErrors.invalid(
                      file, "a no-break space " + place, file.span(found.start(1), found.end(1)))
                  .withHelp(HELP);
            });
  }

  /** The error, with a note if its line holds one. */
  public static Diagnostic explain(Diagnostic error) {
    String line = error.span().lineText();
    Matcher found = BARE.matcher(line);
    return !found.find() || error.help().equals(Optional.of(HELP))
        ? error
        : error.withNote(
            String.format(
                Locale.ROOT,
                "column %d holds a no-break space (U+%04X); %s",
                line.codePointCount(0, found.start(1)) + 1,
                (int) line.charAt(found.start(1)),
                HELP));
  }
}
