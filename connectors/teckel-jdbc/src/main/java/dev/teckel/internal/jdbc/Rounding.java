package dev.teckel.internal.jdbc;

import dev.teckel.internal.io.read.Problems;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.sql.SQLDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column that takes a type but would round some of its values, without an error, as {@code
 * timestamp(0)} does.
 *
 * @param position in the staged rows
 * @param rounds tells those values by their staged text
 */
record Rounding(int position, String column, Predicate<String> rounds) {
  /** The digits of a second that Teckel's times have. */
  static final int MICROSECONDS = 6;

  /** Up to here, a double holds every whole number. */
  private static final BigDecimal EXACT_IN_DOUBLE = BigDecimal.valueOf(1L << 53);

  /** Those among a table's columns, where each is given values of a type. */
  static List<Rounding> of(List<SqlColumn> columns, List<DataType> types, Dialect dialect) {
    List<Rounding> found = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      SqlColumn column = columns.get(i);
      Optional<Predicate<String>> rounds =
          rounds(types.get(i), dialect.type(column), dialect.fractionDigits(column));
      if (rounds.isPresent()) {
        found.add(new Rounding(i, column.name(), rounds.get()));
      }
    }
    return found;
  }

  private static Optional<Predicate<String>> rounds(DataType ours, DataType theirs, int digits) {
    if (ours instanceof ArrayType values && theirs instanceof ArrayType held) {
      return rounds(values.element(), held.element(), digits).map(Rounding::anyElement);
    }
    if (hasSeconds(ours) && hasSeconds(theirs) && digits < MICROSECONDS) {
      return Optional.of(Pattern.compile("\\.\\d{" + digits + "}0*[1-9]").asPredicate());
    }
    if (theirs instanceof DecimalType && digits < 0 && ours.isNumeric()) {
      return Optional.of(text -> hasMoreDigits(new BigDecimal(text), digits));
    }
    boolean wide =
        ours == SimpleType.LONG
            || (ours instanceof DecimalType exact
                && exact.precision() - exact.scale() >= EXACT_IN_DOUBLE.precision());
    return wide && theirs == SimpleType.DOUBLE
        ? Optional.of(Rounding::isBeyondDouble)
        : Optional.empty();
  }

  private static Predicate<String> anyElement(Predicate<String> rounds) {
    return array ->
        StagedRows.elements(array).stream().anyMatch(text -> text != null && rounds.test(text));
  }

  private static boolean hasSeconds(DataType type) {
    return type == SimpleType.TIME
        || type == SimpleType.TIMESTAMP
        || type == SimpleType.TIMESTAMP_NTZ;
  }

  private static boolean hasMoreDigits(BigDecimal number, int digits) {
    return number.signum() != 0 && number.stripTrailingZeros().scale() > digits;
  }

  static boolean isBeyondDouble(String text) {
    BigDecimal number = new BigDecimal(text);
    return number.abs().compareTo(EXACT_IN_DOUBLE) > 0
        && new BigDecimal(number.doubleValue()).compareTo(number) != 0;
  }

  void check(@Nullable String[] row) throws Refusal {
    String text = row[position];
    if (text != null && rounds.test(text)) {
      throw new Refusal("the column `" + column + "` would round " + Problems.excerpt(text));
    }
  }

  /** A value that would be rounded. */
  static final class Refusal extends SQLDataException {
    private static final long serialVersionUID = 1;

    private Refusal(String reason) {
      super(reason);
    }
  }
}
