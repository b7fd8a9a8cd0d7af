package dev.teckel.internal.files.write;

import dev.teckel.internal.files.option.OptionValues;
import java.util.Optional;

/**
 * The options of a file that is meant for a spreadsheet.
 *
 * @param sheet for Excel, the name that was given to the sheet
 * @param bom whether CSV starts with a byte order mark, without which Excel misreads UTF-8
 * @param escapeFormulas whether CSV's text gets an apostrophe where it would start a formula
 */
public record SpreadsheetOptions(Optional<String> sheet, boolean bom, boolean escapeFormulas) {
  public static final SpreadsheetOptions NONE =
      new SpreadsheetOptions(Optional.empty(), false, false);

  private static final int LONGEST_NAME = 31;

  static SpreadsheetOptions ofCsv(OptionValues values) {
    return new SpreadsheetOptions(
        Optional.empty(),
        values.flag("bom").orElse(false),
        values.flag("escapeFormulas").orElse(false));
  }

  static SpreadsheetOptions ofWorkbook(OptionValues values) {
    return new SpreadsheetOptions(
        values.parsed(
            SpreadsheetOptions::checked,
            "give 1 to 31 characters, with none of \\ / ? * [ ] : and no apostrophe at either end",
            "sheet"),
        false,
        false);
  }

  private static String checked(String name) {
    if (name.length() > LONGEST_NAME || !name.matches("(?!')[^\\\\/?*\\[\\]:\\p{Cntrl}]+(?<!')")) {
      throw new IllegalArgumentException(name);
    }
    return name;
  }

  /** The sheet's name, which is the asset's unless one was given. */
  public String sheetFor(String asset) {
    return sheet.orElse(asset.substring(0, Math.min(asset.length(), LONGEST_NAME)));
  }
}
