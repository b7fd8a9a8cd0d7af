package dev.teckel.internal.plan.host;

import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number format of {@code to_char} and {@code to_number}, such as {@code S$999,990.00}.
 *
 * @param groups the runs of {@code 0} and {@code 9} before the point; one that starts with {@code
 *     0} is always filled
 * @param scale the number of digits after the point
 */
public record NumberPicture(
    String format,
    String signBefore,
    boolean dollar,
    List<String> groups,
    int scale,
    String signAfter) {
  private static final Pattern FORM =
      Pattern.compile("(S|MI|)(\\$?)([09]+(?:[,G][09]+)*)(?:[.D]([09]+))?(S|MI|)");
  private static final Pattern NUMBER =
      Pattern.compile("([+-]?)(\\$?)([0-9,\\s]*)(?:\\.([0-9\\s]*))?([+-]?)");

  /** Empty for a format that is wrong, or not supported. */
  public static Optional<NumberPicture> parse(String format) {
    Matcher parts = FORM.matcher(format.toUpperCase(Locale.ROOT));
    if (!parts.matches() || (!parts.group(1).isEmpty() && !parts.group(5).isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
            new NumberPicture(
                parts.group(),
                parts.group(1),
                !parts.group(2).isEmpty(),
                List.of(parts.group(3).split("[,G]", -1)),
                Objects.toString(parts.group(4), "").length(),
                parts.group(5)))
        .filter(picture -> picture.width() + picture.scale <= DecimalType.MAX_PRECISION);
  }

  public DecimalType type() {
    return new DecimalType(width() + scale, scale);
  }

  private int width() {
    return String.join("", groups).length();
  }

  /**
   * A pattern for the texts of this form that are a plain number but for a dollar sign and commas.
   */
  public String usualShape() {
    String shape = "";
    boolean optional = true;
    for (String group : groups.subList(0, groups.size() - 1)) {
      optional &= !group.startsWith("0");
      shape = "(?:" + shape + digits(group) + ",)" + (optional ? "?" : "");
    }
    return "^"
        + (signBefore.isEmpty() ? "" : "-?")
        + (dollar ? "\\$" : "")
        + shape
        + digits(groups.get(groups.size() - 1))
        + (scale == 0 ? "" : "(?:\\.[0-9]{1," + scale + "})?")
        + "$";
  }

  private static String digits(String group) {
    return "[0-9]{" + (group.startsWith("0") ? "" : "1,") + group.length() + "}";
  }

  /** The plain digits of a number that has this form. */
  Optional<String> read(String written) {
    Matcher parts = NUMBER.matcher(written);
    if (!parts.matches()
        || !allows(signBefore, parts.group(1))
        || !allows(signAfter, parts.group(5))
        || dollar == parts.group(2).isEmpty()
        || (scale == 0 && parts.group(4) != null)) {
      return Optional.empty();
    }
    List<String> given = List.of(parts.group(3).replaceAll("\\s", "").split(",", -1));
    String fraction = Objects.toString(parts.group(4), "").replaceAll("\\s", "");
    int missing = groups.size() - given.size();
    if (missing < 0 || fraction.length() > scale) {
      return Optional.empty();
    }
    for (int i = 0; i < groups.size(); i++) {
      int digits = i < missing ? 0 : given.get(i - missing).length();
      if (digits > groups.get(i).length()
          || (groups.get(i).startsWith("0") && digits < groups.get(i).length())) {
        return Optional.empty();
      }
    }
    String whole = String.join("", given);
    String sign = (parts.group(1) + parts.group(5)).replace("+", "");
    return whole.isEmpty() && fraction.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new BigDecimal(sign + whole + "." + fraction)
                .setScale(scale, RoundingMode.UNNECESSARY)
                .toPlainString());
  }

  private static boolean allows(String sign, String given) {
    return given.isEmpty() || sign.equals("S") || (sign.equals("MI") && given.equals("-"));
  }

  /**
   * A number with more digits than the format, on either side of the point, is written as {@code
   * #}.
   */
  String write(BigDecimal number) {
    List<String> sides = List.of((number.abs().toPlainString() + ".").split("\\.", -1));
    String whole = sides.get(0).replaceFirst("^0+", "");
    String fraction = sides.get(1).replaceFirst("0+$", "");
    boolean fits = whole.length() <= width() && fraction.length() <= scale;
    String digits = fits ? " ".repeat(width() - whole.length()) + whole : "#".repeat(width());
    StringBuilder result = new StringBuilder();
    appendSign(result, signBefore, number);
    result.append(dollar ? "$" : "");
    int next = 0;
    for (String group : groups) {
      if (next > 0) {
        append(result, Character.isDigit(result.charAt(result.length() - 1)) ? ',' : ' ');
      }
      for (int i = 0; i < group.length(); i++) {
        char digit = digits.charAt(next++);
        append(result, digit == ' ' && group.startsWith("0") ? '0' : digit);
      }
    }
    if (scale > 0) {
      if (result.charAt(result.length() - 1) == ' ') {
        result.setCharAt(result.length() - 1, '0');
      }
      result
          .append('.')
          .append(fits ? fraction + "0".repeat(scale - fraction.length()) : "#".repeat(scale));
    }
    appendSign(result, signAfter, number);
    return result.toString();
  }

  private static void appendSign(StringBuilder result, String sign, BigDecimal number) {
    if (!sign.isEmpty()) {
      result.append(number.signum() < 0 ? '-' : sign.equals("S") ? '+' : ' ');
    }
  }

  /** A space goes before a sign, which stays next to the digits. */
  private static void append(StringBuilder result, char character) {
    int last = result.length() - 1;
    boolean afterSign = last >= 0 && "+-".indexOf(result.charAt(last)) >= 0;
    result.insert(character == ' ' && afterSign ? last : last + 1, character);
  }
}
