package dev.teckel.internal.plan.shortcut;

import static dev.teckel.internal.plan.scalar.Composites.array;
import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.STRING;
import static dev.teckel.model.type.SimpleType.VARIANT;

import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.scalar.Builtin;
import dev.teckel.internal.plan.scalar.Idiom;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Json;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Takes values out of JSON text as it is written, where the plain way first makes all of it
 * compact.
 */
final class BuiltinJson {
  static final PlanRule RULE = PlanRule.ofCalls("builtin-json", BuiltinJson::rewrite);

  /** The paths that mean the same in every notation. */
  private static final Pattern PLAIN_PATH =
      Pattern.compile("\\$(?:\\.[A-Za-z0-9_]+|\\[[0-9]{1,9}])+");

  /** How a double of ten digits or more before its point is spelled, alone or within a value. */
  private static final String LARGE_FRACTION = "(?:^|[,:\\[])-?(?:[0-9]{10,}\\.|[0-9.]+e)";

  static final DataType TEXTS = new ArrayType(STRING);

  private BuiltinJson() {}

  private static Scalar rewrite(Scalar.Call call) {
    if (Idiom.JSON_FOR_MEMBERS.is(call)) {
      Scalar json = Idiom.operand(call, 0);
      return ifElse(
          or(not(startsWith(json, "{")), matches(json, Json.TRAILING_COMMA)),
          Idiom.plain(call),
          when(Builtin.JSON_VALID.of(BOOLEAN, json), retype(json, VARIANT)));
    }
    if (followsPlainPath(call)) {
      return textAt(call, Idiom.operand(call, 0));
    }
    return call.op() == Op.JSON_STRING ? let(call.arguments().get(0), BuiltinJson::unquoted) : call;
  }

  static boolean followsPlainPath(Scalar.Call call) {
    return Idiom.JSON_TEXT_AT.is(call)
        && PLAIN_PATH
            .matcher(ScalarFacts.textConstant(Idiom.operand(call, 1)).orElseThrow())
            .matches();
  }

  /**
   * Whether the engine may misread the text. A number of more digits than a double has nine after
   * its point, or {@link #isLarge} finds it.
   */
  static Scalar isUnusual(Scalar json) {
    return or(
        matches(json, Json.TRAILING_COMMA), and(hasPoint(json), matches(json, "\\.[0-9]{9}")));
  }

  /** Whether a value that was found in the text may have lost digits before its point. */
  static Scalar isLarge(Scalar value, Scalar json) {
    return and(hasPoint(json), matches(value, LARGE_FRACTION));
  }

  private static Scalar hasPoint(Scalar json) {
    return op(Op.CONTAINS, BOOLEAN, json, text("."));
  }

  private static Scalar textAt(Scalar.Call call, Scalar json) {
    Scalar found =
        when(
            Builtin.JSON_VALID.of(BOOLEAN, json),
            Builtin.JSON_TEXT_AT.of(STRING, json, Idiom.operand(call, 1)));
    // Boxed, so that the plain way stays outside the let, where it would be set up for each batch.
    Scalar boxed =
        let(
            found,
            value -> ifElse(isLarge(value, json), nullOf(TEXTS), array(STRING, List.of(value))));
    Scalar quick = ifElse(isUnusual(json), nullOf(TEXTS), boxed);
    return element(
        coalesce(quick, when(isNotNull(json), array(STRING, List.of(Idiom.plain(call))))),
        whole(1));
  }

  /** A string without an escape is what stands between its quotes. */
  private static Scalar unquoted(Scalar variant) {
    Scalar json = retype(variant, STRING);
    return ifElse(
        and(startsWith(json, "\""), not(op(Op.CONTAINS, BOOLEAN, json, text("\\")))),
        substring(json, whole(2), plus(length(json), -2)),
        op(Op.JSON_STRING, STRING, variant));
  }
}
