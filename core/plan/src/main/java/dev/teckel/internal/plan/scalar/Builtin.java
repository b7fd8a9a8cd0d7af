package dev.teckel.internal.plan.scalar;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.model.type.DataType;
import java.util.stream.Stream;

/**
 * The functions that an engine must have to take the rules of {@code Shortcuts}. Unlike a
 * primitive, one need be right only for the values that those rules give it.
 */
public enum Builtin {
  /**
   * A date or timestamp, given a string and a constant format; NULL for a day that does not exist.
   */
  STRPTIME,
  /** A date or timestamp in UTC, and a constant format. */
  STRFTIME,
  /** A timestamp in UTC, with no more decimals than it needs. */
  TIMESTAMP_TEXT,
  LAST_DAY,
  /** Whether a string is JSON, if a comma may end an array or object. */
  JSON_VALID,
  /**
   * The text at a constant path of valid JSON, or an array for an array of paths. Every fraction is
   * spelled as its double.
   */
  JSON_TEXT_AT,
  /** A finite double with commas between thousands, and a constant count of decimals. */
  GROUPED,
  /** The bits that are set in a long. */
  BIT_COUNT,
  /** A constant format of C's {@code printf}, and values that are not NULL. */
  PRINTF,
  /** An array, and the constant name of an aggregate. Of several modes, it gives the first. */
  REDUCE,
  SORT_NULLS_FIRST,
  SORT_DESCENDING,
  /** The code point of a string's last character. */
  LAST_CODE_POINT,
  /** A separator, and strings of which it skips the NULLs. */
  CONCAT_WS,
  /**
   * As {@link Op#IN}, by a hash table, given the value, a constant array without NULL, its size,
   * and the value again, so that no lambda has to name it.
   */
  IN_HASHED,
  /** A binary that sorts as several keys do. Each is followed by its direction in SQL's words. */
  SORT_KEY,
  /** Its argument, for whose parts no memory is held between batches. */
  TRANSIENT;

  public Scalar of(DataType type, Scalar... arguments) {
    return op(
        Op.BUILTIN, type, Stream.concat(Stream.of(text(name())), Stream.of(arguments)).toList());
  }
}
