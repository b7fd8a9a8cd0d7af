package dev.teckel.internal.files.option;

import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options that make a run do only what is new. */
public final class IncrementOptions {
  public static final String REFRESH = "refresh";
  public static final List<String> OF_INPUTS = List.of("incremental", "cursor", "lookback");

  private static final Pattern SPAN = Pattern.compile("(\\d{1,6}) ?([smhd])");

  private IncrementOptions() {}

  /**
   * The column that tells an input's new rows.
   *
   * @param lookback how far before the last value rows are read again: a {@link Duration}, or a
   *     {@link BigDecimal} for a column of numbers
   */
  public record Cursor(String column, Optional<Object> lookback) {}

  /** Whether an output has {@code refresh: incremental}. */
  public static boolean refreshes(OutputSource output) {
    return new OptionValues(output)
        .choice(REFRESH, "full", "incremental")
        .equals(Optional.of("incremental"));
  }

  /** Whether an input gives each of its rows only once. */
  public static boolean isIncremental(InputSource input) {
    return kind(new OptionValues(input)).isPresent();
  }

  private static Optional<String> kind(OptionValues options) {
    return options.choice("incremental", "files", "cursor");
  }

  /** The cursor of an input with {@code incremental: cursor}. */
  public static Optional<Cursor> cursor(InputSource input) {
    OptionValues options = new OptionValues(input);
    if (!kind(options).equals(Optional.of("cursor"))) {
      for (String name : options.given(List.of("cursor", "lookback"))) {
        throw options.invalid(
            "sets `" + name + "` without `incremental: cursor`", "add that, or remove the option");
      }
      return Optional.empty();
    }
    String column =
        options
            .text("cursor")
            .orElseThrow(
                () ->
                    options.invalid(
                        "has `incremental: cursor`, but no `cursor`",
                        "name a column that rises with each new or changed row, as in `cursor: updated_at`"));
    return Optional.of(
        new Cursor(
            column,
            options.parsed(
                IncrementOptions::lookback,
                "give a time such as `90s`, `15m`, `1h` or `3d`, or a number for a column of numbers",
                "lookback")));
  }

  private static Object lookback(String text) {
    Matcher span = SPAN.matcher(text);
    if (span.matches()) {
      String start = span.group(2).equals("d") ? "P" : "PT";
      return Duration.parse(start + span.group(1) + span.group(2));
    }
    if (!text.matches("\\d{1,18}(\\.\\d{1,18})?")) {
      throw new IllegalArgumentException(text);
    }
    return new BigDecimal(text);
  }
}
