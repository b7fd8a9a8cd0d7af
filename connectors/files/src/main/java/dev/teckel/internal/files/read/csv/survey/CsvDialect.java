package dev.teckel.internal.files.read.csv.survey;

import dev.teckel.internal.files.read.option.CsvOptions;
import java.util.Optional;

/**
 * One way to split a file into fields.
 *
 * @param separator empty for a file of one column
 * @param quote a character, or {@link CsvOptions#NONE}, as is {@code escape}
 * @param escape keeps a quote within quotes, as doubling it always does
 */
public record CsvDialect(
    String separator, int quote, int escape, boolean trimLeading, CsvOptions options) {
  /** With what the options say of all else. */
  public static CsvDialect of(String separator, CsvOptions options) {
    int quote = options.quote().orElse((int) '"');
    return new CsvDialect(
        separator,
        quote,
        options.escape().filter(escape -> escape != quote).orElse(CsvOptions.NONE),
        options.trimLeading().orElse(false),
        options);
  }

  /** The same with {@code \"} for a quote, unless an option has settled the matter. */
  public Optional<CsvDialect> withBackslash() {
    return options.escape().isEmpty() && escape == CsvOptions.NONE
        ? Optional.of(new CsvDialect(separator, quote, '\\', trimLeading, options))
        : Optional.empty();
  }

  public CsvDialect withQuote(int other) {
    return new CsvDialect(separator, other, escape, trimLeading, options);
  }

  CsvDialect withoutLeadingSpaces() {
    return new CsvDialect(separator, quote, escape, true, options);
  }

  /** Whether every engine can be told this dialect. */
  public boolean isPlain() {
    String nullValue = options.nullValue();
    return separator.length() == 1
        && separator.charAt(0) <= '~'
        && !separator.equals(" ")
        && quote != CsvOptions.NONE
        && !nullValue.contains(separator)
        && nullValue.chars().noneMatch(c -> c == quote || c < ' ');
  }
}
