package dev.teckel.internal.jdbc.dialect;

import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.jdbc.sql.SqlColumn;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column that takes a type but would change some of its values without an error, as {@code
 * timestamp(0)} does.
 *
 * @param position in the staged rows
 * @param changes tells those values by their staged text
 */
public record ColumnCheck(int position, String column, Predicate<String> changes) {
  /** The digits of a second that Teckel's times have. */
  static final int MICROSECONDS = 6;

  /** A double holds every decimal of so many digits. */
  public static final int DOUBLE_DIGITS = 15;

  /** Those among a table's columns, where each is given values of a type. */
  public static List<ColumnCheck> of(
      List<SqlColumn> columns, List<DataType> types, JdbcDialect dialect) {
    List<ColumnCheck> found = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      SqlColumn column = columns.get(i);
      Optional<Predicate<String>> changes =
          changes(types.get(i), dialect.type(column), column, dialect);
      if (changes.isPresent() && !column.generated()) {
        found.add(new ColumnCheck(i, column.name(), changes.get()));
      }
    }
    return found;
  }

  private static Optional<Predicate<String>> changes(
      DataType ours, DataType theirs, SqlColumn column, JdbcDialect dialect) {
    if (ours instanceof ArrayType values && theirs instanceof ArrayType held) {
      return changes(values.element(), held.element(), column, dialect)
          .map(ColumnCheck::anyElement);
    }
    int digits = dialect.fractionDigits(column);
    if (hasSeconds(ours) && hasSeconds(theirs) && digits < MICROSECONDS) {
      return Optional.of(Pattern.compile("\\.\\d{" + digits + "}0*[1-9]").asPredicate());
    }
    if (theirs instanceof DecimalType && digits < 0 && ours.isNumeric()) {
      return Optional.of(text -> hasMoreDigits(new BigDecimal(text), digits));
    }
    boolean wide =
        ours == SimpleType.LONG
            || (ours instanceof DecimalType exact && exact.precision() > DOUBLE_DIGITS);
    Optional<Predicate<String>> own = dialect.changes(column, ours);
    return wide && theirs == SimpleType.DOUBLE
        ? Optional.of(own.orElse(text -> false).or(ColumnCheck::isBeyondDouble))
        : own;
  }

  private static Predicate<String> anyElement(Predicate<String> changes) {
    return array ->
        StagedRows.elements(array).stream().anyMatch(text -> text != null && changes.test(text));
  }

  private static boolean hasSeconds(DataType type) {
    return type == SimpleType.TIME
        || type == SimpleType.TIMESTAMP
        || type == SimpleType.TIMESTAMP_NTZ;
  }

  public static boolean hasMoreDigits(BigDecimal number, int digits) {
    return number.signum() != 0 && number.stripTrailingZeros().scale() > digits;
  }

  /** Whether the nearest double differs from a number within the number's own digits. */
  public static boolean isBeyondDouble(String text) {
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    BigDecimal nearest = new BigDecimal(number.doubleValue());
    return nearest.setScale(Math.max(0, number.scale()), RoundingMode.HALF_EVEN).compareTo(number)
        != 0;
  }

  public void check(@Nullable String text) throws Refusal {
    if (text != null && changes.test(text)) {
      throw new Refusal(column, text);
    }
  }

  /** Refuses an upsert in which one row would take the place of another. */
  public static void requireNoneConfused(List<String> keys) throws SQLDataException {
    if (!keys.isEmpty()) {
      throw new SQLDataException(
          "its collation takes the key "
              + InputProblems.excerpt(keys.get(0))
              + " for another that is spelled differently\nspell them alike, or give the column a binary collation");
    }
  }

  /** A value that would be changed. */
  public static final class Refusal extends SQLDataException {
    private static final long serialVersionUID = 1;

    public Refusal(String column, String value) {
      super("the column `" + column + "` would change " + InputProblems.excerpt(value));
    }
  }
}
