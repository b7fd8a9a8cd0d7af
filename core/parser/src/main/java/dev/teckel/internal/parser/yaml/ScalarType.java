package dev.teckel.internal.parser.yaml;

import java.math.BigInteger;
import java.util.regex.Pattern;

/** The types that YAML 1.2's core schema gives to text without quotes. */
public enum ScalarType {
  NULL,
  BOOLEAN,
  INTEGER,
  FLOAT,
  STRING;

  private static final Pattern WHOLE =
      Pattern.compile("[-+]?[0-9]++|0o[0-7]{1,40}|0x[0-9a-fA-F]{1,30}");
  private static final Pattern FRACTION =
      Pattern.compile("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?");

  /** The type of text without quotes. */
  public static ScalarType of(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> NULL;
      case "true", "True", "TRUE", "false", "False", "FALSE" -> BOOLEAN;
      case ".inf", "+.inf", "-.inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN" -> FLOAT;
      default ->
          WHOLE.matcher(text).matches()
              ? INTEGER
              : FRACTION.matcher(text).matches() ? FLOAT : STRING;
    };
  }

  /** The text of an {@link #INTEGER} in base ten. */
  public static String decimal(String integer) {
    int radix = integer.startsWith("0x") ? 16 : integer.startsWith("0o") ? 8 : 10;
    return radix == 10 ? integer : new BigInteger(integer.substring(2), radix).toString();
  }
}
