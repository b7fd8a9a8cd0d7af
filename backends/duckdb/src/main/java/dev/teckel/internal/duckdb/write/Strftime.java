package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.duckdb.engine.SqlQuoting;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.internal.plan.shortcut.TimeFormats;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java date pattern as a format for {@code strftime}, for values in UTC.
 *
 * @param years the width of each year that the pattern writes
 * @param formats what stands before, between and after those
 */
record Strftime(List<Integer> years, List<String> formats) {
  private static final Pattern PIECE =
      Pattern.compile("(?s)'((?:[^']|'')*)'|(([A-Za-z])\\3*|[\\[\\]])|.");

  static Strftime of(String pattern, Origin origin) {
    StringBuilder format = new StringBuilder();
    List<Integer> years = new ArrayList<>();
    List<String> formats = new ArrayList<>();
    Matcher piece = PIECE.matcher(pattern);
    while (piece.find()) {
      if (piece.group().matches("y|yyyy|u|uuuu")) {
        years.add(piece.group().length());
        formats.add(format.toString());
        format.setLength(0);
      } else if (piece.group(2) != null) {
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
    formats.add(format.toString());
    return new Strftime(years, formats);
  }

  /** DuckDB pads every year to four digits, and a negative one not at all. */
  String sql(String value) {
    StringJoiner early = new StringJoiner(" || ");
    for (int i = 0; i < formats.size(); i++) {
      early.add(call(value, formats.get(i)));
      if (i < years.size()) {
        early.add(
            "if(year(%1$s) < 0, '-', '') || printf('%%0%2$sd', abs(year(%1$s)))"
                .formatted(value, years.get(i)));
      }
    }
    return "CASE WHEN %s < DATE '1000-01-01' THEN %s ELSE %s END"
        .formatted(value, early, call(value, String.join("%Y", formats)));
  }

  private static String call(String value, String format) {
    return format.isEmpty() ? "''" : "strftime(" + value + ", " + SqlQuoting.string(format) + ")";
  }
}
