package dev.teckel.internal.io.read;

import dev.teckel.internal.io.option.OptionValues;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * The options that only CSV has. What is absent is detected.
 *
 * @param quote a character, or {@link #NONE}, as is {@code comment}
 * @param skipRows the lines above the header
 */
public record CsvOptions(
    boolean header,
    Optional<String> separator,
    int quote,
    Optional<Integer> escape,
    int comment,
    String nullValue,
    Optional<Integer> skipRows,
    Optional<Boolean> decimalComma,
    boolean trimLeading,
    boolean trimTrailing) {
  /** Stands for a character that is not in use. It equals no byte. */
  public static final int NONE = 256;

  public static final int LONGEST_SEPARATOR = 8;

  static final CsvOptions DEFAULTS =
      new CsvOptions(
          false,
          Optional.empty(),
          '"',
          Optional.empty(),
          NONE,
          "",
          Optional.empty(),
          Optional.empty(),
          false,
          false);

  private static final String ONE_CHARACTER = "give one ASCII character, or \"\" for none";

  static CsvOptions of(OptionValues values) {
    CsvOptions options =
        new CsvOptions(
            values.flag("header").orElse(false),
            values.parsed(
                CsvOptions::parseSeparator,
                "give a character or a few, such as \";\" or \"\\t\", and no line break",
                "sep",
                "delimiter"),
            values.parsed(CsvOptions::parseCharacter, ONE_CHARACTER, "quote").orElse((int) '"'),
            values.parsed(CsvOptions::parseCharacter, ONE_CHARACTER, "escape"),
            values.parsed(CsvOptions::parseCharacter, ONE_CHARACTER, "comment").orElse(NONE),
            values.text("nullValue").orElse(""),
            values.parsed(CsvOptions::parseCount, "give a number of lines, 0 or more", "skipRows"),
            values.choice("decimalSeparator", ".", ",").map(","::equals),
            values.flag("ignoreLeadingWhiteSpace").orElse(false),
            values.flag("ignoreTrailingWhiteSpace").orElse(false));
    String separator = options.separator.orElse(",");
    if (options.quote != NONE && separator.indexOf(options.quote) >= 0) {
      throw values.invalid(
          "uses one character both to separate and to quote", "change `sep` or `quote`");
    }
    return options;
  }

  private static String parseSeparator(String text) {
    // In YAML's plain and single-quoted styles, \t is two characters.
    String separator = text.replace("\\t", "\t");
    int bytes = separator.getBytes(StandardCharsets.UTF_8).length;
    if (bytes == 0
        || bytes > LONGEST_SEPARATOR
        || separator.chars().anyMatch(c -> c == 0 || c == '\n' || c == '\r')) {
      throw new IllegalArgumentException(text);
    }
    return separator;
  }

  private static int parseCharacter(String text) {
    if (text.isEmpty() || text.equals("\0")) {
      return NONE;
    }
    if (text.length() > 1 || text.charAt(0) <= ' ' || text.charAt(0) > '~') {
      throw new IllegalArgumentException(text);
    }
    return text.charAt(0);
  }

  private static int parseCount(String text) {
    int count = Integer.parseInt(text);
    if (count < 0) {
      throw new IllegalArgumentException(text);
    }
    return count;
  }
}
