package dev.teckel.internal.files.write;

import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What CSV and JSON have in common. Dates and timestamps are ISO 8601 unless a Java pattern is
 * given.
 *
 * @param encoding what the published file holds; a backend always writes UTF-8
 */
public record TextWriteOptions(
    Charset encoding,
    String lineEnd,
    Optional<String> dateFormat,
    Optional<String> timestampFormat,
    Optional<String> timestampNtzFormat) {
  /** The style that no option has changed. */
  public static final TextWriteOptions DEFAULT =
      new TextWriteOptions(
          StandardCharsets.UTF_8, "\n", Optional.empty(), Optional.empty(), Optional.empty());

  /** What an engine makes of the pattern of each type that has one. */
  public <T> Map<DataType, T> patterns(Function<String, T> translate) {
    Map<DataType, T> patterns = new HashMap<>();
    dateFormat.ifPresent(pattern -> patterns.put(SimpleType.DATE, translate.apply(pattern)));
    timestampFormat.ifPresent(
        pattern -> patterns.put(SimpleType.TIMESTAMP, translate.apply(pattern)));
    timestampNtzFormat.ifPresent(
        pattern -> patterns.put(SimpleType.TIMESTAMP_NTZ, translate.apply(pattern)));
    return patterns;
  }
}
