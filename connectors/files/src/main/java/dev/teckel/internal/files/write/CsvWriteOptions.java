package dev.teckel.internal.files.write;

import java.util.List;
import java.util.stream.Collectors;

/**
 * How CSV is written.
 *
 * @param escape what precedes a quote inside quotes; the quote itself gives RFC 4180
 */
public record CsvWriteOptions(
    boolean header, String separator, char quote, char escape, String nullValue, boolean quoteAll) {
  /** A reader drops this where it starts a file, so a value that starts with it is quoted. */
  public static final String BYTE_ORDER_MARK = "\uFEFF";

  /** A NULL as a field of a row of so many. Alone, an empty one would be a blank line. */
  public String nullField(int fields) {
    return fields == 1 && nullValue.isEmpty() ? field("") : nullValue;
  }

  /** A value as a field, in quotes if it would otherwise be misread. */
  public String field(String value) {
    boolean plain =
        !quoteAll
            && !value.isEmpty()
            && !value.equals(nullValue)
            && !value.startsWith(BYTE_ORDER_MARK)
            && (value + separator).indexOf(separator) == value.length()
            && value.chars().noneMatch(c -> c == quote || c == '\n' || c == '\r');
    if (plain) {
      return value;
    }
    String escaped = escape == quote ? value : value.replace("" + escape, "" + escape + escape);
    return quote + escaped.replace("" + quote, "" + escape + quote) + quote;
  }

  /** Whether text of letters, digits and {@code + - . :} is never quoted. */
  public boolean leavesBareText() {
    return !quoteAll && nullValue.isEmpty() && (quote + separator).matches("\"[,;\t|]");
  }

  /** The names as a line, without its end. */
  public String line(List<String> names) {
    return names.stream().map(this::field).collect(Collectors.joining(separator));
  }
}
