package dev.teckel.internal.files.read.option;

import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.read.value.Notation;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * The options that only CSV has. What is absent is detected.
 *
 * @param quote a character, or {@link #NONE}, as is {@code comment}
 * @param skipRows the lines above the header
 * @param skipFooter the lines below the rows, but for empty ones
 * @param cells whether the file is the copy of a sheet, as {@code Transcript} describes it
 */
public record CsvOptions(
    boolean header,
    Optional<Integer> headerRows,
    Optional<String> separator,
    Optional<Integer> quote,
    Optional<Integer> escape,
    int comment,
    String nullValue,
    Optional<Integer> skipRows,
    Optional<Integer> skipFooter,
    Optional<Notation> notation,
    Optional<Boolean> trimLeading,
    boolean trimTrailing,
    boolean cells) {
  /** Stands for a character that is not in use. It equals no byte. */
  public static final int NONE = 256;

  public static final int LONGEST_SEPARATOR = 8;

  static final CsvOptions DEFAULTS =
      new CsvOptions(
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          NONE,
          "",
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          false);

  private static final int MOST_HEADER_ROWS = 100;
  private static final String ONE_CHARACTER = "give one ASCII character, or \"\" for none";

  private static Optional<Integer> headerRows(OptionValues values) {
    Optional<Integer> rows =
        values.parsed(
            text -> parseCount(text, 1, MOST_HEADER_ROWS),
            "give a number of lines from 1 to " + MOST_HEADER_ROWS,
            "headerRows");
    if (rows.isPresent() && !values.flag("header").orElse(true)) {
      throw values.invalid("has `headerRows` but no header", "set `header: true`");
    }
    return rows;
  }

  /** Those for the copy of a sheet. A range that names its first row leaves no titles to find. */
  static CsvOptions ofSheet(OptionValues values, SheetOptions sheet) {
    Optional<Integer> above = Optional.of(sheet.range().top() - 1).filter(rows -> rows >= 0);
    return new CsvOptions(
        values.flag("header").orElse(true),
        headerRows(values),
        Optional.of(","),
        Optional.of((int) '"'),
        Optional.of((int) '"'),
        NONE,
        "",
        lines(values, "skipRows").or(() -> above),
        lines(values, "skipFooter"),
        Optional.of(Notation.POINT),
        Optional.of(false),
        false,
        true);
  }

  /** What messages call a place in the file. */
  public String line() {
    return cells ? "row" : "line";
  }

  static CsvOptions of(OptionValues values) {
    Optional<Integer> headerRows = headerRows(values);
    CsvOptions options =
        new CsvOptions(
            values.flag("header").orElse(headerRows.isPresent()),
            headerRows,
            values.parsed(
                CsvOptions::parseSeparator,
                "give a character or a few, such as \";\" or \"\\t\", and no line break",
                "sep",
                "delimiter"),
            values.parsed(CsvOptions::parseCharacter, ONE_CHARACTER, "quote"),
            values.parsed(CsvOptions::parseCharacter, ONE_CHARACTER, "escape"),
            values.parsed(CsvOptions::parseCharacter, ONE_CHARACTER, "comment").orElse(NONE),
            values.text("nullValue").orElse(""),
            lines(values, "skipRows"),
            lines(values, "skipFooter"),
            values
                .choice("decimalSeparator", ".", ",")
                .map(mark -> mark.equals(",") ? Notation.COMMA : Notation.POINT),
            values.flag("ignoreLeadingWhiteSpace"),
            values.flag("ignoreTrailingWhiteSpace").orElse(false),
            false);
    String separator = options.separator.orElse(",");
    int quote = options.quote.orElse((int) '"');
    if (quote != NONE && separator.indexOf(quote) >= 0) {
      throw values.invalid(
          "uses one character both to separate and to quote", "change `sep` or `quote`");
    }

    return options;
  }

  /** The lines that the header takes; 0 if there is none. */
  public int headerLines() {
    return header ? headerRows.orElse(1) : 0;
  }

  private static Optional<Integer> lines(OptionValues values, String name) {
    return values.parsed(
        text -> parseCount(text, 0, Integer.MAX_VALUE), "give a number of lines, 0 or more", name);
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

  static int parseCount(String text, int least, int most) {
    int count = Integer.parseInt(text);
    if (count < least || count > most) {
      throw new IllegalArgumentException(text);
    }
    return count;
  }
}
