package dev.teckel.internal.files.read.csv;

import dev.teckel.internal.files.read.csv.survey.Records;
import dev.teckel.internal.files.read.text.TextFile;
import dev.teckel.internal.files.read.value.Look;
import dev.teckel.internal.files.read.value.ValueReader;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a sheet as CSV, so that one set of rules finds titles, totals and types in both.
 *
 * <p>Each row of the sheet is one record, and an empty row a blank line. Text stands in quotes.
 * Numbers, booleans and ISO dates and times are bare. A bare field that starts with {@code #} is a
 * cell without a value: the name of its error, {@link #UNCALCULATED} or {@link #NOT_AVAILABLE}.
 *
 * @param hasFaults whether there is such a cell
 */
public record Transcript(TextFile file, boolean hasFaults) {
  /** A formula whose result the workbook does not hold. */
  public static final String UNCALCULATED = "#FORMULA";

  /** NULL, at the start of a row that has nothing else. Other NULLs are empty fields. */
  public static final String NOT_AVAILABLE = "#N/A";

  private static final MathContext SHOWN_DIGITS = new MathContext(15);

  static boolean isFault(Records row, int field) {
    return !row.isQuoted(field) && row.bytes()[row.from(field)] == '#';
  }

  /**
   * A bare field as a value of a type, or null. No date pattern applies to it, a midnight is a
   * date, and a number that has too many digits is taken as Excel shows it.
   */
  static @Nullable String plain(String cell, DataType type) {
    ValueReader reader = ValueReader.of(type);
    String plain = reader.plain(cell);
    if (plain != null) {
      return plain;
    }
    return type.isNumeric() && Look.of(cell) == Look.NUMBER && cell.contains(".")
        ? reader.plain(
            new BigDecimal(cell).round(SHOWN_DIGITS).stripTrailingZeros().toPlainString())
        : reader.plain(cell.replace("T00:00:00", ""));
  }
}
