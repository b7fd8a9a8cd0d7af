package dev.teckel.internal.duckdb.write;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.Optional;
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
            field(piece.group(2))
                .orElseThrow(
                    () ->
                        TeckelException.failed(
                            Diagnostic.error(
                                    ErrorCode.UNSUPPORTED,
                                    "output `"
                                        + origin.asset()
                                        + "` has the pattern `"
                                        + pattern
                                        + "`, and `"
                                        + piece.group(2)
                                        + "` cannot be written")
                                .at(origin)
                                .withHelp("make a string of the column with `date_format`"))));
      } else {
        String quoted = piece.group(1);
        format.append(
            (quoted == null ? piece.group() : quoted.isEmpty() ? "'" : quoted.replace("''", "'"))
                .replace("%", "%%"));
      }
    }
    return format.toString();
  }

  private static Optional<String> field(String letters) {
    return Optional.ofNullable(
        switch (letters) {
          case "yyyy", "uuuu", "y", "u" -> "%Y";
          case "yy", "uu" -> "%y";
          case "M" -> "%-m";
          case "MM" -> "%m";
          case "MMM" -> "%b";
          case "MMMM" -> "%B";
          case "d" -> "%-d";
          case "dd" -> "%d";
          case "D" -> "%-j";
          case "DDD" -> "%j";
          case "E", "EE", "EEE" -> "%a";
          case "EEEE" -> "%A";
          case "H" -> "%-H";
          case "HH" -> "%H";
          case "h" -> "%-I";
          case "hh" -> "%I";
          case "a" -> "%p";
          case "m" -> "%-M";
          case "mm" -> "%M";
          case "s" -> "%-S";
          case "ss" -> "%S";
          case "SSS" -> "%g";
          case "SSSSSS" -> "%f";
          case "SSSSSSSSS" -> "%f000";
          case "X", "XX", "XXX" -> "Z";
          case "x" -> "+00";
          case "xx", "Z", "ZZ", "ZZZ" -> "+0000";
          case "xxx" -> "+00:00";
          case "z", "zz", "zzz", "VV" -> "UTC";
          case "[", "]" -> "";
          default -> null;
        });
  }
}
