package dev.teckel.internal.plan.host;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.model.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.core.io.NumberOutput;

/** Exact decimals, and the one spelling of a double. */
final class Numerals {
  private Numerals() {}

  static Optional<String> exactly(BigDecimal a, Op op, BigDecimal b, int scale) {
    if (op == Op.REMAINDER && b.signum() == 0) {
      return Optional.empty();
    }
    BigDecimal exact =
        switch (op) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case REMAINDER -> a.remainder(b);
          default -> throw new IllegalArgumentException(op + " is no operation on decimals");
        };
    return Optional.of(exact.setScale(scale, RoundingMode.HALF_UP).toPlainString());
  }

  /**
   * Plain from 10^-4 to below 10^16, and otherwise with an exponent of at least two digits. Other
   * text stays.
   */
  static String text(String digits) {
    if (!digits.matches("-?[0-9.]+(?:[eE][+-]?[0-9]+)?")) {
      return digits;
    }
    return spelled(digits, -4, 16, "e%+03d");
  }

  static Optional<String> plain(String number) {
    try {
      BigDecimal value = new BigDecimal(number);
      long digits = (long) value.precision() - value.scale();
      return value.signum() == 0 || digits < -DecimalType.MAX_PRECISION
          ? Optional.of("0")
          : Optional.of(value)
              .filter(unused -> digits <= DecimalType.MAX_PRECISION)
              .map(BigDecimal::toPlainString);
    } catch (NumberFormatException invalid) {
      return Optional.empty();
    }
  }

  /** As compact JSON has it: plain from 10^-6 to below 10^21. */
  static String json(double finite) {
    return spelled(NumberOutput.toString(finite, true), -6, 21, "e%d");
  }

  private static String spelled(
      String digits, int leastPlain, int beyondPlain, String exponentFormat) {
    String sign = digits.startsWith("-") ? "-" : "";
    BigDecimal size = new BigDecimal(digits).abs().stripTrailingZeros();
    int exponent = size.precision() - size.scale() - 1;
    if (exponent >= leastPlain && exponent < beyondPlain) {
      return sign
          + size.setScale(Math.max(1, size.scale()), RoundingMode.UNNECESSARY).toPlainString();
    }
    return sign
        + size.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + String.format(Locale.ROOT, exponentFormat, exponent);
  }
}
