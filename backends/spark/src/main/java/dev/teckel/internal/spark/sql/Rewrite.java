package dev.teckel.internal.spark.sql;

import static dev.teckel.internal.spark.sql.SparkSpelling.literal;

import java.util.List;

/** A replacement in text, which is made here for a constant and by Spark for a computed value. */
record Rewrite(String regex, String replacement) {
  /**
   * Replaces a target wherever it starts between two tokens, and so never inside one. Neither may
   * have a group.
   *
   * @param tokens what is passed over as a whole; any other character is a token of its own
   */
  static Rewrite between(String tokens, String target, String replacement) {
    return new Rewrite(
        "(?s)\\G((?:(?!" + target + ")(?:" + tokens + "|.))*+)(" + target + ")",
        "$1" + replacement);
  }

  static String apply(List<Rewrite> rewrites, String text) {
    String result = text;
    for (Rewrite rewrite : rewrites) {
      result = result.replaceAll(rewrite.regex, rewrite.replacement);
    }
    return result;
  }

  static String sql(List<Rewrite> rewrites, String value) {
    String sql = value;
    for (Rewrite rewrite : rewrites) {
      sql =
          "regexp_replace("
              + sql
              + ", "
              + literal(rewrite.regex)
              + ", "
              + literal(rewrite.replacement)
              + ")";
    }
    return sql;
  }
}
