package dev.teckel.internal.spark.sql;

import dev.teckel.internal.plan.host.LibraryFunction;
import java.math.BigInteger;

/**
 * Iceberg's Murmur3 in Spark's SQL. Spark's {@code hash} agrees with it on whole words of four
 * bytes. So its last mix is undone, and done again with the bytes that are left.
 */
final class IcebergHash {
  /**
   * The number whose {@code hash} is 0. That function seeds each argument's Murmur3 with the hash
   * of those before it, and Iceberg's seed is 0.
   */
  private static final int SEED_ZERO = -1_693_959_553;

  /** The shortest two's complement of a whole decimal, in hexadecimal. */
  private static final String DECIMAL_BYTES =
      """
      regexp_replace(lpad(hex(bits div HALF - IF(bits % HALF < 0, 1, 0)), 16, '0') \
      || lpad(conv(string(pmod(bits, HALF)), 10, 16), 16, '0'), '^(00(?=[0-7])|FF(?=[89A-F]))+', '')\
      """
          .replace("HALF", BigInteger.ONE.shiftLeft(Long.SIZE) + "BD");

  private IcebergHash() {}

  /** As {@link LibraryFunction#ICEBERG_HASH}, of a value's text. */
  static String of(String kind, String text) {
    String hash =
        switch (kind) {
          case "long" -> seeded("try_cast(" + text + " AS BIGINT)");
          case "decimal" -> ofHex(steps("try_cast(" + text + " AS DECIMAL(38,0))", DECIMAL_BYTES));
          default -> ofHex(text);
        };
    return "IF(" + text + " IS NOT NULL, " + hash + " & " + Integer.MAX_VALUE + ", NULL)";
  }

  private static String seeded(String value) {
    return "hash(" + SEED_ZERO + ", " + value + ")";
  }

  private static String ofHex(String hex) {
    String whole = "length(digits) - length(digits) % 8";
    String tail =
        steps(
            "substr(digits, " + whole + " + 1)",
            times(
                "bigint(conv('0' || substr(bits, 5) || substr(bits, 3, 2) || left(bits, 2), 16, 10))",
                0xcc9e2d51),
            times("(shiftleft(bits, 15) | shiftright(bits, 17)) & 4294967295", 0x1b873593));
    // The first two factors are the inverses of the last two.
    String hash =
        steps(
            seeded("unhex(left(digits, " + whole + "))") + " & 4294967295",
            times(folded(16), 0x7ed1b41d),
            times(folded(13) + " ^ shiftright(bits, 26)", 0xa5cb9243),
            folded(16) + " ^ (length(digits) div 2 % 4) ^ " + tail,
            times(folded(16), 0x85ebca6b),
            times(folded(13), 0xc2b2ae35),
            folded(16));
    return "transform(array(" + hex + "), digits -> " + hash + ")[0]";
  }

  private static String folded(int shift) {
    return "bits ^ shiftright(bits, " + shift + ")";
  }

  /** Of 32 bits without a sign. The factor has one, so that the product fits a long. */
  private static String times(String value, int factor) {
    return "((" + value + ") * " + factor + "L & 4294967295)";
  }

  /** Each step names the value before it {@code bits}. */
  private static String steps(String start, String... steps) {
    String array = "array(" + start + ")";
    for (String step : steps) {
      array = "transform(" + array + ", bits -> " + step + ")";
    }
    return array + "[0]";
  }
}
