package dev.teckel.internal.files.read.option;

import dev.teckel.internal.files.option.OptionValues;
import java.util.Locale;
import java.util.Optional;

/**
 * The options that only Excel has.
 *
 * @param sheet a name, or a position from 1
 * @param nullValue the text of a cell, or the name of an error, that stands for no value
 */
public record SheetOptions(
    Optional<String> sheet, CellRange range, Merged merged, Optional<String> nullValue) {
  /** Which of the rows that a merged cell spans get its value. */
  public enum Merged {
    /** All, but a number is in doubt: it may be a label, or an amount that counts once. */
    DEFAULT,
    FILL,
    FIRST
  }

  static final SheetOptions DEFAULTS =
      new SheetOptions(Optional.empty(), CellRange.ALL, Merged.DEFAULT, Optional.empty());

  static SheetOptions of(OptionValues values) {
    return new SheetOptions(
        values.text("sheet"),
        values
            .parsed(
                CellRange::parse,
                "give cells such as B3:F200, B3:F for all rows from the third, B:F, or B3 for a top left corner",
                "range")
            .orElse(CellRange.ALL),
        Merged.valueOf(
            values
                .choice("mergedCells", "fill", "first")
                .orElse("default")
                .toUpperCase(Locale.ROOT)),
        values.text("nullValue"));
  }
}
