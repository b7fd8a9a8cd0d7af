package dev.teckel.internal.plan.function.extension;

import static dev.teckel.internal.plan.function.Definition.aggregate;
import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.bits;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.floorDiv;
import static dev.teckel.internal.plan.scalar.Scalars.floorMod;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.times;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.BYTE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.function.Definition;
import dev.teckel.internal.plan.function.Invocation;
import dev.teckel.internal.plan.host.LibraryFunction;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** Whole numbers as bits, in two's complement. */
public final class BitFunctions {
  public static final List<Definition> ALL =
      List.of(
          scalar(
              "bin(expr)",
              "string",
              "Gives the binary digits of a long.",
              call -> digits(Casts.cast(call.numeric(0), LONG, call.at()))),
          scalar(
              "bit_count(expr)",
              "integer",
              "Counts the bits that are set, of the number as a long.",
              BitFunctions::count),
          scalar(
              "bit_get|getbit(expr, pos)",
              "byte",
              "Gives one bit; the lowest is at 0.",
              BitFunctions::bit),
          scalar(
              "bitwise_not(expr)",
              "as the argument",
              "Is `~expr`.",
              call -> Operators.unary(Expr.Unary.Operator.BITWISE_NOT, call.value(0), call.at())),
          aggregate(
              "bit_and(expr)",
              "as the argument",
              "Gives the bits that every value has.",
              call -> combined(call, LibraryFunction.BIT_AND)),
          aggregate(
              "bit_or(expr)",
              "as the argument",
              "Gives the bits that any value has.",
              call -> combined(call, LibraryFunction.BIT_OR)),
          aggregate(
              "bit_xor(expr)",
              "as the argument",
              "Gives the bits that an odd number of values have.",
              call -> combined(call, LibraryFunction.BIT_XOR)),
          shift(LibraryFunction.SHIFTLEFT, "Shifts the bits up."),
          shift(LibraryFunction.SHIFTRIGHT, "Shifts the bits down, keeping the sign."),
          shift(LibraryFunction.SHIFTRIGHTUNSIGNED, "Shifts the bits down, filling with zeros."));

  private BitFunctions() {}

  private static Scalar operand(Invocation call) {
    return call.value(0).type().isWhole() ? call.value(0) : call.count(0);
  }

  private static Scalar digits(Scalar number) {
    return LibraryFunction.BIN.of(Texts.of(number));
  }

  private static Scalar count(Invocation call) {
    return let(
        operand(call),
        number -> {
          Scalar ones = replace(digits(number), "0", "");
          return Idiom.BITS_SET.of(resize(length(ones), INTEGER), number);
        });
  }

  private static Scalar bit(Invocation call) {
    int last = bits(operand(call).type()) - 1;
    OptionalLong known = ScalarFacts.wholeConstant(call.count(1));
    if (known.isPresent() && isPower(known.getAsLong()) && known.getAsLong() <= last) {
      return resize(floorMod(down(operand(call), known.getAsLong()), 2), BYTE);
    }
    Scalar position =
        Casts.orFail(
            call.count(1),
            at -> when(within(at, 0, last), plus(at, 1)),
            call.rejects("as a position", "the bits of this type are 0 to " + last));
    return op(
        Op.WIDEN,
        BYTE,
        equal(
            substring(op(Op.REVERSE, STRING, digits(operand(call))), position, whole(1)),
            text("1")));
  }

  /** Only exclusive or needs the repeats of a value. */
  private static Scalar combined(Invocation call, LibraryFunction function) {
    Scalar values = call.site().gather(operand(call), function != LibraryFunction.BIT_XOR);
    Scalar bits = function.of(call.invoke("array_join", values, text(",")));
    return Idiom.REDUCED.of(
        op(Op.PARSE, operand(call).type(), bits),
        values,
        text(function.name().toLowerCase(Locale.ROOT)));
  }

  /** Whether a long holds two to this power, with room for a sum. */
  private static boolean isPower(long exponent) {
    return exponent >= 0 && exponent < Long.SIZE - 2;
  }

  private static Scalar down(Scalar number, long by) {
    return floorDiv(resize(number, LONG), 1L << by);
  }

  /** By a constant distance, arithmetic will do. {@code kept} counts the bits that stay. */
  private static Scalar shifted(LibraryFunction function, Scalar number, long by, long kept) {
    if (function == LibraryFunction.SHIFTLEFT) {
      long half = 1L << (kept - 1);
      Scalar low = floorMod(resize(number, LONG), 2 * half);
      return times(plus(floorMod(plus(low, half), 2 * half), -half), 1L << by);
    }
    return function == LibraryFunction.SHIFTRIGHT
        ? down(number, by)
        : floorMod(down(number, by), 1L << kept);
  }

  private static Definition shift(LibraryFunction function, String doc) {
    return scalar(
        function.name().toLowerCase(Locale.ROOT) + "(expr, n)",
        "integer, or long for a long",
        doc,
        call -> {
          DataType type = operand(call).type() == LONG ? LONG : INTEGER;
          long by = ScalarFacts.wholeConstant(call.count(1)).orElse(0);
          if (by > 0 && by < bits(type) && isPower(by) && isPower(bits(type) - by)) {
            return resize(shifted(function, operand(call), by, bits(type) - by), type);
          }
          return op(
              Op.PARSE,
              type,
              function.of(
                  Texts.of(operand(call)),
                  Texts.of(floorMod(call.count(1), Long.SIZE)),
                  text(type.toString())));
        });
  }
}
