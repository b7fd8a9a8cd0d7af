package dev.teckel.internal.parser.section;

import dev.teckel.internal.parser.read.Value;
import dev.teckel.model.diagnostic.ErrorCode;
import java.time.Duration;
import java.time.Period;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An ISO 8601 duration, which Java holds in two parts. */
record IsoDuration(Period days, Duration time) {
  private static final Pattern FORM = Pattern.compile("P(?=.)([0-9YMWD]*)(T[0-9.,HMS]+)?");

  static IsoDuration read(Value value) {
    Optional<IsoDuration> duration = parse(value.shaped("duration").text());
    if (duration.isEmpty()) {
      value.expected(ErrorCode.INVALID_DURATION, "an ISO 8601 duration such as `PT24H` or `P7D`");
    }
    return duration.orElse(new IsoDuration(Period.ZERO, Duration.ZERO));
  }

  private static Optional<IsoDuration> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new IsoDuration(
              parts.group(1).isEmpty() ? Period.ZERO : Period.parse("P" + parts.group(1)),
              parts.group(2) == null ? Duration.ZERO : Duration.parse("P" + parts.group(2))));
    } catch (DateTimeParseException | ArithmeticException invalid) {
      return Optional.empty();
    }
  }
}
