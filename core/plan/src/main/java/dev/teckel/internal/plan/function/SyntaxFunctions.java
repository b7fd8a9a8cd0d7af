package dev.teckel.internal.plan.function;

import static dev.teckel.internal.plan.function.Definition.scalar;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.value.Arithmetic;
import dev.teckel.internal.plan.value.Casts;
import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Locale;

/** The functions that operators and worded calls stand for. */
final class SyntaxFunctions {
  static final List<Definition> ALL =
      List.of(
          scalar(
              "div(dividend, divisor)",
              "long",
              "Is `a div b`: divides whole numbers or decimals, and drops the fraction.",
              SyntaxFunctions::div),
          scalar(
              "extract_path(json, path)",
              "variant, or string for a string",
              "Is `json:path`: `variant_get` of a variant, and `get_json_object` of a string.",
              SyntaxFunctions::extractPath),
          trim("both", Op.TRIM, "both ends"),
          trim("leading", Op.TRIM_START, "the start"),
          trim("trailing", Op.TRIM_END, "the end"),
          cast("string", STRING),
          cast("binary", SimpleType.BINARY),
          cast("boolean", SimpleType.BOOLEAN),
          cast("tinyint", SimpleType.BYTE),
          cast("smallint", SimpleType.SHORT),
          cast("int", SimpleType.INTEGER),
          cast("bigint", SimpleType.LONG),
          cast("float", SimpleType.FLOAT),
          cast("double", SimpleType.DOUBLE),
          cast("date", SimpleType.DATE),
          cast("timestamp", SimpleType.TIMESTAMP));

  private SyntaxFunctions() {}

  private static Definition trim(String side, Op trim, String where) {
    return scalar(
        "trim_" + side + "(str, characters)",
        "string",
        "Is `trim("
            + side.toUpperCase(Locale.ROOT)
            + " characters FROM str)`: removes any of them from "
            + where
            + ".",
        call -> op(trim, STRING, call.string(0), call.string(1)));
  }

  private static Definition cast(String name, SimpleType type) {
    return scalar(
        name + "(expr)",
        type.toString(),
        "Is `CAST(expr AS " + name + ")`.",
        call -> Casts.cast(call.value(0), type, call.at()));
  }

  private static Scalar extractPath(Invocation call) {
    String function = call.value(0).type() == VARIANT ? "variant_get" : "get_json_object";
    return call.delegate(function);
  }

  private static Scalar div(Invocation call) {
    return Arithmetic.wholeQuotient(call.value(0), call.value(1), call.at());
  }
}
