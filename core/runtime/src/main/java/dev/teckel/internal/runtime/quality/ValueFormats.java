package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.quality.Rule;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The built-in formats (§17.3.4.1), in the regular expressions that Java and RE2 have in common.
 */
final class ValueFormats {
  private static final String ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
  private static final String LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?";
  private static final String EMAIL =
      "(?:" + ATOM + "(?:\\." + ATOM + ")*|\"[ !#-~]+\")@" + LABEL + "(?:\\." + LABEL + ")+";
  private static final String UUID_TEXT = "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}";
  private static final String URL =
      "[A-Za-z][A-Za-z0-9+.-]*://[^\\s/?#]+(?:[/?#]\\S*)?|file:///\\S*";
  private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
  private static final String IPV4 = OCTET + "(?:\\." + OCTET + "){3}";
  private static final String GROUP = "[0-9A-Fa-f]{1,4}";
  private static final String DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
  private static final String HOUR = "(?:[01][0-9]|2[0-3])";
  private static final String TIMESTAMP =
      DATE
          + "[T ]"
          + HOUR
          + ":[0-5][0-9](?::[0-5][0-9](?:[.,][0-9]+)?)?(?:Z|[+-]"
          + HOUR
          + "(?::?[0-5][0-9])?)?";
  private static final String PHONE = "\\+[1-9](?:[ .()-]{0,2}[0-9]){6,14}";
  private static final int DATE_LENGTH = 10;

  private ValueFormats() {}

  static Expr test(Rule.Validity.Format format, Expr text, ExprBuilder make) {
    Expr shaped = make.matches(text, pattern(format));
    if (format != Rule.Validity.Format.DATE && format != Rule.Validity.Format.TIMESTAMP) {
      return shaped;
    }
    // Only the calendar knows whether there is a 29 February.
    Expr day =
        make.call(
            "substring",
            text,
            make.number(BigDecimal.ONE),
            make.number(BigDecimal.valueOf(DATE_LENGTH)));
    return make.all(List.of(shaped, make.isNotNull(make.tryCast(day, SimpleType.DATE))));
  }

  /** The pattern ends in {@code \z}, since Java's {@code $} would let a final line break pass. */
  static String pattern(Rule.Validity.Format format) {
    String body =
        switch (format) {
          case EMAIL -> EMAIL;
          case UUID -> UUID_TEXT;
          case URL -> URL;
          case IPV4 -> IPV4;
          case IPV6 -> ipv6();
          case DATE -> DATE;
          case TIMESTAMP -> TIMESTAMP;
          case PHONE -> PHONE;
        };
    return "^(?:" + body + ")\\z";
  }

  /**
   * Eight groups, of which {@code ::} stands for one or more, and the last two may be an IPv4
   * address.
   */
  private static String ipv6() {
    List<String> forms = new ArrayList<>(List.of(groups(8)));
    for (int after = 0; after <= 7; after++) {
      String before =
          after == 7 ? "" : "(?:(?:" + GROUP + ":){0," + (6 - after) + "}" + GROUP + ")?";
      forms.add(before + "::" + groups(after));
    }
    return String.join("|", forms);
  }

  private static String groups(int count) {
    return switch (count) {
      case 0 -> "";
      case 1 -> GROUP;
      default ->
          "(?:" + GROUP + ":){" + (count - 2) + "}(?:" + GROUP + ":" + GROUP + "|" + IPV4 + ")";
    };
  }
}
