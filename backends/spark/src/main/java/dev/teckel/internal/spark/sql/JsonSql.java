package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import dev.teckel.internal.plan.value.Json;
import dev.teckel.internal.plan.value.JsonSchemas;
import java.util.List;

/**
 * Takes JSON text, {@code {0}}, apart without changing its parts. Spark's readers drop the quotes
 * of strings and round numbers, so each token is first wrapped as a string of its own, with
 * noncharacters for its quotes and backslashes.
 */
final class JsonSql {
  private static final String BACKSLASH = "\uFDD0";
  private static final String INNER_QUOTE = "\uFDD1";
  private static final String QUOTE = "\uFDD2";

  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";

  /** The finite double {@code d}, which is plain from 10^-6 to below 10^21. */
  private static final String FRACTION =
      "CASE WHEN d = 0 THEN string(d)"
          + " WHEN abs(d) < 1e-6D OR abs(d) >= 1e21D THEN regexp_replace(string(d), r'(\\.0)?E', 'e')"
          + " ELSE regexp_replace(IF(abs(d) < 1e7D, string(CAST(string(d) AS DECIMAL(38,24))), string(CAST(string(d) AS DECIMAL(38,16)))), r'(\\.[0-9]+?)0*$', '$1') END";

  /** The one spelling that every engine gives a {@code token}. */
  private static final String SPELLED =
      "CASE WHEN startswith(token, '\"') THEN IF(regexp_like(token, r'\\\\[u/]'), "
          + "regexp_replace(to_json(from_json(concat('[', token, ']'), 'array<string>')), r'^.|.\\z', ''), token)"
          + " WHEN token = '-0' THEN '0' WHEN regexp_like(token, "
          + literal("^-?(?!" + Json.LONG_NUMBER + "$)[0-9]+[.eE]")
          + ") THEN "
          + SparkSpelling.let(
              "d", "double(token)", "IF(abs(d) < double('inf'), " + FRACTION + ", token)")
          + " ELSE token END";

  /** The brackets expose what follows the first value, which Spark would ignore. */
  static final String PARSE =
      "IF(try_parse_json(concat('[', {0}, ']')) IS NOT NULL AND try_parse_json({0}) IS NOT NULL AND json_array_length(concat('[', {0}, ']')) = 1, "
          + "array_join(transform(regexp_extract_all({0}, "
          + literal(STRING + "|[-+.\\w]++|[^-+.\\w\"\\s]++")
          + ", 0), token -> "
          + SPELLED
          + "), ''), NULL)";

  static final String ELEMENTS = unwrapped("from_json(" + wrapped() + ", 'array<string>')");
  static final String VALUES =
      unwrapped("map_values(from_json(" + wrapped() + ", 'map<string,string>'))");
  static final String TEXT =
      "CASE WHEN startswith({0}, '\"') THEN from_json(concat('[', {0}, ']'), 'array<string>')[0] WHEN {0} != 'null' THEN {0} END";

  /** A variant would take a number with a fraction for a decimal. */
  private static final List<Rewrite> AS_DOUBLES =
      List.of(Rewrite.between(STRING, "\\.[0-9]++(?![eE])", "$2e0"));

  /** A variant would take {@code 1.0} for a decimal without a fraction. */
  private static final List<Rewrite> KEEP_FRACTION =
      List.of(Rewrite.between(STRING, "\\.0++(?![0-9eE])", ".1"));

  private static final List<Rewrite> JSON_NOTATION =
      List.of(
          Rewrite.between("`[^`]*+`|\\w++", "OBJECT<", "STRUCT<"),
          Rewrite.between("`[^`]*+`|\\w++", "(?:VOID|VARIANT)(?=[,>]|\\z)", "STRING"));

  private JsonSql() {}

  static String fields(String keys) {
    return SparkSpelling.let(
        "members",
        "named_struct('k', json_object_keys({0}), 'v', " + VALUES + ")",
        "transform(array("
            + keys
            + "), k -> get(members.v, int(array_position(members.k, k)) - 1))");
  }

  /**
   * Spark's {@code schema_of_json} takes only a constant, so its notation is made from that of a
   * variant.
   */
  static String schema(String objectWord) {
    return objectWord.equals(JsonSchemas.VARIANT_OBJECT)
        ? "schema_of_variant(try_parse_json(" + Rewrite.sql(KEEP_FRACTION, "{0}") + "))"
        : Rewrite.sql(
            JSON_NOTATION,
            "schema_of_variant(try_parse_json(" + Rewrite.sql(AS_DOUBLES, "{0}") + "))");
  }

  private static String wrapped() {
    String text = "{0}";
    for (String mark : List.of(BACKSLASH, INNER_QUOTE, QUOTE)) {
      text = replaced(text, mark, "\\u" + Integer.toHexString(mark.charAt(0)));
    }
    text = replaced(replaced(text, "\\\\", BACKSLASH + BACKSLASH), "\\\"", BACKSLASH + INNER_QUOTE);
    text = replaced(replaced(text, "\\", BACKSLASH), "\"", QUOTE);
    return "regexp_replace("
        + text
        + ", "
        + literal("#[^#]*#|[^#\\[\\]{},:\\s]+".replace("#", QUOTE))
        + ", '\"$0\"')";
  }

  private static String replaced(String sql, String from, String to) {
    return "replace(" + sql + ", " + literal(from) + ", " + literal(to) + ")";
  }

  private static String unwrapped(String parts) {
    return "transform("
        + parts
        + ", part -> translate(part, "
        + literal(BACKSLASH + INNER_QUOTE + QUOTE + "\"")
        + ", "
        + literal("\\\"\"")
        + "))";
  }
}
