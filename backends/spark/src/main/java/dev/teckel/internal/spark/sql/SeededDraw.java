package dev.teckel.internal.spark.sql;

/** DuckDB's {@code hash(hash(…))} of longs, by which every engine draws a sample. */
final class SeededDraw {
  private static final long FACTOR = 0xD6E8FEB86659FD93L;
  private static final long OF_NULL = 0xBF58476D1CE4E5B9L;

  /** Its 64 bits, for the arguments {@code {*}}. */
  static final String BITS =
      "aggregate(array({*}), 0L, (sofar, part) -> "
          + stirred("sofar")
          + " ^ coalesce("
          + mixed("part")
          + ", "
          + OF_NULL
          + "L), sofar -> "
          + mixed("sofar")
          + ")";

  private SeededDraw() {}

  private static String mixed(String value) {
    return "aggregate(array(1, 2), "
        + value
        + ", (bits, turn) -> "
        + stirred("bits")
        + ", bits -> "
        + folded("bits")
        + ")";
  }

  private static String folded(String value) {
    return "(" + value + " ^ shiftrightunsigned(" + value + ", 32))";
  }

  /**
   * A product does not wrap in ANSI mode, so it is made of those of halves, which cannot overflow.
   */
  private static String stirred(String value) {
    return SparkSpelling.fill(
        "(shiftleft(shiftright({0} * {2}, 32) + {1} * {2} + {0} * {3}, 32) | (({0} * {2}) & 4294967295L))",
        "(" + folded(value) + " & 4294967295L)",
        "shiftright(" + value + ", 32)",
        (FACTOR & 0xFFFFFFFFL) + "L",
        (FACTOR >> Integer.SIZE) + "L");
  }
}
