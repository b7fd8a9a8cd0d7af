package dev.teckel.internal.io.read.csv;

import dev.teckel.internal.io.read.CsvOptions;
import java.util.Optional;

/**
 * One way to split a file into fields.
 *
 * @param separator empty for a file of one column
 * @param escape a character that keeps a quote within quotes, as doubling it always does; or {@link
 *     CsvOptions#NONE}
 */
record Dialect(String separator, int escape, CsvOptions options) {
  /** With the escape character that was given, if any. */
  static Dialect of(String separator, CsvOptions options) {
    return new Dialect(
        separator,
        options.escape().filter(escape -> escape != options.quote()).orElse(CsvOptions.NONE),
        options);
  }

  /** The same with {@code \"} for a quote, unless an option has settled the matter. */
  Optional<Dialect> withBackslash() {
    return options.escape().isEmpty()
        ? Optional.of(new Dialect(separator, '\\', options))
        : Optional.empty();
  }

  /** Whether every engine can be told this dialect. */
  boolean isPlain() {
    String nullValue = options.nullValue();
    return separator.length() == 1
        && separator.charAt(0) <= '~'
        && !separator.equals(" ")
        && options.quote() != CsvOptions.NONE
        && !nullValue.contains(separator)
        && nullValue.chars().noneMatch(c -> c == options.quote() || c < ' ');
  }
}
