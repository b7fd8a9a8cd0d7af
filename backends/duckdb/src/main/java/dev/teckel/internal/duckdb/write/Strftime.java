package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.plan.shortcut.TimeFormats;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a Java date pattern into a format for {@code strftime}, for values in UTC. */
final class Strftime {
  private static final Pattern PIECE =
      Pattern.compile("(?s)'((?:[^']|'')*)'|(([A-Za-z])\\3*|[\\[\\]])|.");

  private Strftime() {}

  static String of(String pattern, Origin origin) {
    StringBuilder format = new StringBuilder();
    Matcher piece = PIECE.matcher(pattern);
    while (piece.find()) {
      if (piece.group(2) != null) {
        format.append(
            TimeFormats.written(piece.group(2))
                .orElseThrow(
                    () ->
                        OutputProblems.failed(
                            origin,
                            ErrorCode.UNSUPPORTED,
                            "has the pattern `"
                                + pattern
                                + "`, and `"
                                + piece.group(2)
                                + "` cannot be written",
                            "make a string of the column with `date_format`")));
      } else {
        String quoted = piece.group(1);
        format.append(
            (quoted == null ? piece.group() : quoted.isEmpty() ? "'" : quoted.replace("''", "'"))
                .replace("%", "%%"));
      }
    }
    return format.toString();
  }
}
