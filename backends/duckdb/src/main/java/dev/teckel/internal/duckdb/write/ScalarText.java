package dev.teckel.internal.duckdb.write;

import dev.teckel.internal.duckdb.sql.SqlQuoting;
import dev.teckel.internal.files.write.TextWriteOptions;
import dev.teckel.internal.plan.emulate.WrittenText;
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
record ScalarText(Map<DataType, String> patterns) {
  static final ScalarText ISO = new ScalarText(Map.of());

  static ScalarText of(TextWriteOptions options, Origin origin) {
    return new ScalarText(options.patterns(pattern -> Strftime.of(pattern, origin)));
  }

  /** Whether the text is never empty, and holds only letters, digits and {@code + - . :}. */
  boolean isPlain(DataType type) {
    return WrittenText.isBare(type, patterns.keySet());
  }

  /** The text, or NULL for NULL. The value is mentioned several times, so it should be a name. */
  String text(String value, DataType type) {
    String cast = "CAST(" + value + " AS VARCHAR)";
    if (type.isDateOrTimestamp()) {
      return temporal(value, type);
    }
    if (type.isFloating()) {
      return "CASE WHEN isfinite("
          + value
          + ") THEN "
          + cast
          + " ELSE "
          + nonFinite(value, "")
          + " END";
    }
    if (type instanceof DecimalType decimal && decimal.precision() == decimal.scale()) {
      // DuckDB 2.0 writes these as `.5`, which is not JSON.
      return "regexp_replace(" + cast + ", '^(-?)[.]', '\\10.')";
    }
    return type == SimpleType.BINARY ? "to_base64(" + value + ")" : cast;
  }

  /** The name of a float that is not finite, between the given quotes. */
  static String nonFinite(String value, String quote) {
    return "CASE WHEN isnan("
        + value
        + ") THEN '"
        + quote
        + "NaN"
        + quote
        + "' WHEN "
        + value
        + " > 0 THEN '"
        + quote
        + "Infinity"
        + quote
        + "' WHEN "
        + value
        + " < 0 THEN '"
        + quote
        + "-Infinity"
        + quote
        + "' END";
  }

  private String temporal(String value, DataType type) {
    // This is the time in UTC without a call into ICU, which is slow.
    String local = type == SimpleType.TIMESTAMP ? "make_timestamp(epoch_us(" + value + "))" : value;
    String pattern = patterns.get(type);
    String cast = "CAST(" + value + " AS VARCHAR)";
    if (pattern != null) {
      return "CASE WHEN isfinite("
          + value
          + ") THEN strftime("
          + local
          + ", "
          + SqlQuoting.string(pattern)
          + ") ELSE "
          + cast
          + " END";
    }
    String zone = type == SimpleType.TIMESTAMP ? "Z" : "";
    String usual =
        type == SimpleType.DATE
            ? cast
            : "concat(CAST("
                + local
                + " AS DATE), 'T', CAST("
                + local
                + " AS TIME), '"
                + zone
                + "')";
    // DuckDB ends a date before the year 1 in ` (BC)`, where ISO 8601 counts on through 0.
    String early =
        "printf(CASE WHEN year("
            + local
            + ") < 0 THEN '%05d' ELSE '%04d' END, year("
            + local
            + ")) || strftime("
            + local
            + (type == SimpleType.DATE ? ", '-%m-%d')" : ", '-%m-%dT%H:%M:%S.%f')")
            + " || '"
            + zone
            + "'";
    return "CASE WHEN NOT isfinite("
        + value
        + ") THEN "
        + cast
        + " WHEN "
        + local
        + " < DATE '0001-01-01' THEN "
        + early
        + " WHEN "
        + value
        + " IS NOT NULL THEN "
        + usual
        + " END";
  }
}
