package dev.teckel.internal.plan.shortcut;

import static dev.teckel.model.type.SimpleType.TIMESTAMP_NTZ;

import dev.teckel.internal.plan.value.DatePattern;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.model.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Java's date patterns as formats for {@code strftime} and {@code strptime}, in UTC. */
public final class TimeFormats {
  /**
   * A way to read some of the text that a pattern takes.
   *
   * @param shape a regular expression for the text that the format reads just as the pattern does
   */
  record Reading(String format, String shape) {}

  private static final String MONTHS =
      "(?:January|February|March|April|May|June|July|August|September|October|November|December)";
  private static final String OFFSET = "(?:Z|[+-](?:0[0-9]|1[0-7]):?[0-5][0-9])";

  private TimeFormats() {}

  static Optional<String> writing(List<DatePattern.Token> tokens) {
    StringBuilder format = new StringBuilder();
    for (DatePattern.Token token : tokens) {
      Optional<String> piece =
          token.isLiteral()
              ? Optional.of(token.text().replace("%", "%%"))
              : written(token.letters());
      if (piece.isEmpty()) {
        return Optional.empty();
      }
      format.append(piece.get());
    }
    return Optional.of(format.toString()).filter(text -> !text.isEmpty());
  }

  static Optional<Reading> reading(List<DatePattern.Token> tokens, DataType type) {
    StringBuilder format = new StringBuilder();
    StringBuilder shape = new StringBuilder("^");
    Set<Character> seen = new HashSet<>();
    boolean openEnded = false;
    for (DatePattern.Token token : tokens) {
      Optional<Reading> piece = token.isLiteral() ? literal(token.text()) : read(token.letters());
      boolean zone = "XxZ".indexOf(token.letter()) >= 0;
      // Each side would have its own idea of where a field of no fixed width ends.
      if (piece.isEmpty()
          || (zone && type == TIMESTAMP_NTZ)
          || (openEnded && !zone && !token.text().matches("[^:A-Za-z].*|[:T]"))
          || (!token.isLiteral() && !seen.add(zone ? 'X' : token.letter()))) {
        return Optional.empty();
      }
      format.append(piece.get().format());
      shape.append(piece.get().shape());
      openEnded = token.letters().matches("[MdHhms]|S+");
      if (zone && !token.equals(tokens.get(tokens.size() - 1))) {
        return Optional.empty();
      }
    }
    boolean oneClock =
        seen.contains('h') == seen.contains('a') && !(seen.contains('h') && seen.contains('H'));
    // The engine drops the spaces before a text, and then misses those of the format.
    return seen.contains('y') && oneClock && format.charAt(0) != ' '
        ? Optional.of(new Reading(format.toString(), shape + "$"))
        : Optional.empty();
  }

  private static Optional<Reading> literal(String text) {
    return Optional.of(new Reading(text, Regexes.quote(text)))
        .filter(unused -> text.matches("[ ,./:_T-]+"));
  }

  private static Optional<Reading> read(String letters) {
    return Optional.ofNullable(
        switch (letters) {
          case "yyyy" -> new Reading("%Y", "[1-9][0-9]{3}");
          case "M" -> new Reading("%m", "[0-9]{1,2}");
          case "MM" -> new Reading("%m", "[0-9]{2}");
          case "MMM" -> new Reading("%b", MONTHS.replaceAll("([A-Z][a-z]{2})[a-z]*", "$1"));
          case "MMMM" -> new Reading("%B", MONTHS);
          case "d" -> new Reading("%d", "[0-9]{1,2}");
          case "dd" -> new Reading("%d", "[0-9]{2}");
          case "H" -> new Reading("%H", "[0-9]{1,2}");
          case "HH" -> new Reading("%H", "[0-9]{2}");
          case "h" -> new Reading("%I", "(?:0?[1-9]|1[0-2])");
          case "hh" -> new Reading("%I", "(?:0[1-9]|1[0-2])");
          case "a" -> new Reading("%p", "[AP]M");
          case "m" -> new Reading("%M", "[0-9]{1,2}");
          case "mm" -> new Reading("%M", "[0-9]{2}");
          case "s" -> new Reading("%S", "[0-9]{1,2}");
          case "ss" -> new Reading("%S", "[0-9]{2}");
          case "S", "SS", "SSS", "SSSS", "SSSSS", "SSSSSS" ->
              new Reading("%f", "[0-9]{1," + letters.length() + "}");
          case "X", "XX", "XXX", "x", "xx", "xxx", "Z", "ZZ", "ZZZ" -> new Reading("%z", OFFSET);
          default -> null;
        });
  }

  /** The format that writes a run of one letter, for the years 1000 to 9999. */
  public static Optional<String> written(String letters) {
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
