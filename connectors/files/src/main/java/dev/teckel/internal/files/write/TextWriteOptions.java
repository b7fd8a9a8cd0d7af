package dev.teckel.internal.files.write;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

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
}
