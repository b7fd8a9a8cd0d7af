package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.files.write.TextWriteOptions;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.SimpleType;
import java.util.Map;

/**
 * SQL for the text of a value that holds no others, as CSV, JSON and the names of folders have it.
 *
 * @param patterns the {@code strftime} format of each type that is not written as ISO 8601
 */
public record ScalarText(Map<DataType, Strftime> patterns) {
  static final ScalarText ISO = new ScalarText(Map.of());

  static ScalarText of(TextWriteOptions options, Origin origin) {
    return new ScalarText(options.patterns(pattern -> Strftime.of(pattern, origin)));
  }

  /** The text, or NULL for NULL. The value is mentioned several times, so it should be a name. */
  String text(String value, DataType type) {
    String cast = "CAST(" + value + " AS VARCHAR)";
    if (type.isDateOrTimestamp()) {
      return temporal(value, type);
    }
    if (type.isFloating()) {
      return floating(value, type, "");
    }
    if (type instanceof DecimalType decimal && decimal.precision() == decimal.scale()) {
      // DuckDB 2.0 writes these as `.5`, which is not JSON.
      return "regexp_replace(" + cast + ", '^(-?)[.]', '\\10.')";
    }
    return type == SimpleType.BINARY ? "to_base64(" + value + ")" : cast;
  }

  /** A float, or between the given quotes the name of one that is not finite. */
  static String floating(String value, DataType type, String quote) {
    return ("CASE WHEN isfinite(%1$s) THEN %3$s ELSE CASE WHEN isnan(%1$s) THEN '%2$sNaN%2$s'"
            + " WHEN %1$s > 0 THEN '%2$sInfinity%2$s' WHEN %1$s < 0 THEN '%2$s-Infinity%2$s' END END")
        .formatted(value, quote, finite(value, type));
  }

  /**
   * The fewest digits that give a finite number back. Where a float's are hard to tell, DuckDB 2.0
   * writes those of its double. Of the doubles 2^81, 2^91 and 2^807, only its JSON has the digits.
   */
  public static String finite(String value, DataType type) {
    String cast = "CAST(" + value + " AS VARCHAR)";
    if (type != SimpleType.FLOAT) {
      return ("CASE WHEN abs(%1$s) IN (2.4178516392292583e24, 2.4758800785707605e27, 8.535058474086213e242)"
              + " THEN replace(to_json(%1$s), 'e', 'e+') ELSE %2$s END")
          .formatted(value, cast);
    }
    StringBuilder shortest = new StringBuilder("CASE");
    for (int digits = 6; digits < 9; digits++) {
      String text = "printf('%." + digits + "g', " + value + ")";
      shortest.append(" WHEN TRY_CAST(" + text + " AS FLOAT) = " + value + " THEN " + text);
    }
    shortest.append(" ELSE printf('%.9g', " + value + ") END");
    return "CASE WHEN strlen(%1$s) > 8 AND CAST(%1$s AS DOUBLE) = %2$s THEN CAST(CAST(%3$s AS DOUBLE) AS VARCHAR) ELSE %1$s END"
        .formatted(cast, value, shortest);
  }

  /** DuckDB ends a date before the year 1 in {@code (BC)}, where ISO 8601 counts on through 0. */
  public static String earlyDate(String sql) {
    return "printf(CASE WHEN year(@) < 0 THEN '%05d' ELSE '%04d' END, year(@)) || strftime(@, '-%m-%d')"
        .replace("@", sql);
  }

  private String temporal(String value, DataType type) {
    // This is the time in UTC without a call into ICU, which is slow.
    String local = type == SimpleType.TIMESTAMP ? "make_timestamp(epoch_us(" + value + "))" : value;
    Strftime pattern = patterns.get(type);
    String cast = "CAST(" + value + " AS VARCHAR)";
    if (pattern != null) {
      return "CASE WHEN isfinite(%s) THEN %s ELSE %s END"
          .formatted(value, pattern.sql(local), cast);
    }
    String zone = type == SimpleType.TIMESTAMP ? "Z" : "";
    String usual =
        type == SimpleType.DATE
            ? cast
            : "concat(CAST(%1$s AS DATE), 'T', CAST(%1$s AS TIME), '%2$s')".formatted(local, zone);
    String clock = " || 'T' || CAST(%s AS TIME) || '%s'".formatted(local, zone);
    String early = earlyDate(local) + (type == SimpleType.DATE ? "" : clock);
    return "CASE WHEN NOT isfinite(%1$s) THEN %2$s WHEN %3$s < DATE '0001-01-01' THEN %4$s WHEN %1$s IS NOT NULL THEN %5$s END"
        .formatted(value, cast, local, early, usual);
  }
}
