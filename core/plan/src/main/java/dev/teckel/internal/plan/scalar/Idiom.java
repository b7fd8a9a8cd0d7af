package dev.teckel.internal.plan.scalar;

import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a long expression of primitives stands for. The expression is the meaning, and every engine
 * can run it. The name lets a rule use an engine's own function on the rows where the two agree.
 */
public enum Idiom {
  /** A string, and the constant Java pattern by which it is read as a date or timestamp. */
  READ_MOMENT,
  /** A date or timestamp, and the constant Java pattern by which it is written. */
  WRITE_MOMENT,
  /** A timestamp as a cast writes it. */
  TIMESTAMP_TEXT,
  /** The last day of a date's month. */
  LAST_DAY,
  /**
   * A string as a variant, of which only the first character and the members are going to be read.
   */
  JSON_FOR_MEMBERS,
  /** A string, and the constant path of the value in it that is given as text. */
  JSON_TEXT_AT,
  /** A string, and the constant number format by which it is read as a decimal. */
  READ_NUMBER,
  /** A number, and the constant count of decimals with which it is written in groups of three. */
  WRITE_GROUPED,
  /** A number, and the constant scale to which it is rounded half to even. */
  ROUND_HALF_EVEN,
  /** A whole number, whose bits as a long are counted. */
  BITS_SET,
  /** A separator, and strings of which the NULLs are skipped. */
  JOINED,
  /** A constant format of Java's {@code Formatter}, and the values that fill it. */
  FILLED,
  /** An array, of whose equal elements the first is kept. */
  DISTINCT,
  /** An array, and the constant name of the aggregate that is taken of its elements. */
  REDUCED,
  /**
   * An array, and whether it is sorted ascending with NULLs first or descending with NULLs last.
   */
  SORTED;

  /** The plain expression under this name. The operands are names or constants. */
  public Scalar of(Scalar plain, Scalar... operands) {
    return op(
        Op.IDIOM,
        plain.type(),
        Stream.concat(Stream.of(plain, text(name())), Stream.of(operands)).toList());
  }

  /** Whether the call is this idiom. */
  public boolean is(Scalar.Call call) {
    return call.op() == Op.IDIOM && call.arguments().get(1).equals(text(name()));
  }

  public static Scalar plain(Scalar.Call call) {
    return call.arguments().get(0);
  }

  public static Scalar operand(Scalar.Call call, int index) {
    return operands(call).get(index);
  }

  public static List<Scalar> operands(Scalar.Call call) {
    return call.arguments().subList(2, call.arguments().size());
  }
}
