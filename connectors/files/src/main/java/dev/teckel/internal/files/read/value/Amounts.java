package dev.teckel.internal.files.read.value;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers as accounts and spreadsheets show them. They are recognised, and never converted. */
public final class Amounts {
  private static final String SPACE = "[ \\u00a0\\u202f]";
  private static final String UNIT = "[A-Z]{0,2}\\p{Sc}|[A-Z]{3}|kr\\.?|z\\u0142|K\\u010d|Fr\\.";
  private static final String MEASURE =
      "%|[kmc]?m|[km]?g|m?l|m?s|min|h|[KMGT]B|k?Wh?|pcs|(?:°|deg)[CF]|k?m/[sh]|hPa";
  private static final String SIGN = "[-+\\u2212\\u2013(]?";
  private static final Pattern AMOUNT =
      Pattern.compile(
          ("(?<signs>" + SIGN + "(?:(?<before>" + UNIT + ")" + SPACE + "*)?" + SIGN + ")")
              + "(?<digits>[.,]?\\d(?:[\\d.,' \\u00a0\\u202f\\u2019]{0,60}\\d)?)(?:[.,]-(?=\\s|$))?"
              + ("\\)?(?:"
                  + SPACE
                  + "?(?<after>CR|DR|"
                  + MEASURE
                  + "|"
                  + UNIT
                  + "))?(?<last>[-)]?)"));

  /** As 1,23,456.50. */
  private static final Pattern INDIAN = Pattern.compile("\\d\\d?(,\\d\\d)+,\\d{3}(\\.\\d+)?");

  private Amounts() {}

  /** The sign and the digits of an amount, with their marks as they are. */
  static Optional<String> number(String text) {
    Matcher amount = AMOUNT.matcher(text);
    if (!amount.matches()
        || Stream.of(amount.group("before"), amount.group("after"))
            .anyMatch(unit -> unit != null && unit.matches("[A-Z]{3}") && !isCurrency(unit))) {
      return Optional.empty();
    }
    String digits = amount.group("digits");
    digits = INDIAN.matcher(digits).matches() ? digits.replace(",", "") : digits;
    boolean negative = (amount.group("signs") + amount.group("last")).matches(".*[-−–(].*");
    boolean isNumber =
        !Facts.has(Numbers.shape(digits), Numbers.CODE)
            && (Notation.POINT.plain(digits) != null || Notation.COMMA.plain(digits) != null);
    return isNumber ? Optional.of((negative ? "-" : "") + digits) : Optional.empty();
  }

  /** Whether a word is a usual unit, or anything in brackets. */
  public static boolean isUnit(String word) {
    return word.matches(MEASURE + "|\\p{Sc}|\\[.+]") || (word.length() == 3 && isCurrency(word));
  }

  private static boolean isCurrency(String code) {
    try {
      return Currency.getInstance(code) != null;
    } catch (IllegalArgumentException unknown) {
      return false;
    }
  }

  /** The value of a number or an amount, if it is one in this notation. */
  public static Optional<BigDecimal> value(String written, Notation notation) {
    String text = written.strip();
    return Optional.ofNullable(notation.plain(text))
        .or(() -> number(text).map(notation::plain))
        .map(BigDecimal::new);
  }
}
