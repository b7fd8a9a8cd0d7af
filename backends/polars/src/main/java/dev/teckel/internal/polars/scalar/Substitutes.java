package dev.teckel.internal.polars.scalar;

import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;

import dev.teckel.internal.plan.emulate.CheckedArithmetic;
import dev.teckel.internal.plan.emulate.Emulations;
import dev.teckel.internal.plan.emulate.Remainders;
import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.value.Regexes;
import dev.teckel.internal.plan.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Replaces the primitives that Polars lacks, or has only for some arguments. */
public final class Substitutes {
  public static final PlanRule RULE =
      new PlanRule("substitutes", query -> Rewriter.expressions(query, Substitutes::apply));

  /** What makes a match depend on the text around it. */
  private static final Pattern DEPENDS_ON_PLACE = Pattern.compile("(?<!\\[)\\^|\\$|\\\\[bBAz]");

  private Substitutes() {}

  public static Scalar apply(Scalar scalar) {
    Scalar plain = Rewriter.calls(scalar, Substitutes::plain);
    return CheckedArithmetic.apply(Emulations.apply(plain, Substitutes::isLacking));
  }

  private static Scalar plain(Scalar.Call call) {
    List<Scalar> values = call.arguments();
    return switch (call.op()) {
      case LIKE ->
          Scalars.op(
              Op.REGEX_TEST,
              BOOLEAN,
              values.get(0),
              ScalarFacts.textConstant(values.get(1))
                  .map(like -> Scalars.text(Regexes.ofLike(like)))
                  .orElseGet(() -> HostFunction.LIKE_PATTERN.of(values.get(1))));
      case PARSE -> Scalars.let(values.get(0), text -> Parsing.of(text, call.type()));
      case REMAINDER ->
          call.type().isFloating()
              ? Scalars.let(values.get(0), values.get(1), Remainders::of)
              : call;
      case CHARACTER -> HostFunction.CHARACTER.of(Texts.of(values.get(0)));
      default -> call;
    };
  }

  private static boolean isLacking(Scalar.Call call) {
    List<Scalar> values = call.arguments();
    return switch (call.op()) {
      case MD5, SHA2, UNBASE64, UTF8_DECODE, MAKE_DATE, ADD_MONTHS, ZONE_OFFSET, TO_JSON -> true;
      case JSON_PARSE, JSON_FIELDS, JSON_ELEMENTS, JSON_KEYS, JSON_VALUES -> true;
      case JSON_STRING, JSON_SCHEMA -> true;
      case FORMAT -> values.get(0).type() == DATE || values.get(0).type().isFloating();
      case REGEX_TEST, REGEX_EXTRACT -> !isText(values.get(1));
      case REGEX_REPLACE, TRANSLATE -> !isText(values.get(1)) || !isText(values.get(2));
      case REGEX_EXTRACT_ALL, REGEX_SPLIT ->
          ScalarFacts.textConstant(values.get(1)).filter(Substitutes::standsAlone).isEmpty();
      default -> false;
    };
  }

  private static boolean isText(Scalar value) {
    return ScalarFacts.textConstant(value).isPresent();
  }

  /** Whether each match is one or more characters, which would match by themselves. */
  private static boolean standsAlone(String pattern) {
    return !DEPENDS_ON_PLACE.matcher(pattern).find()
        && HostFunction.REGEX_TEST.apply(List.of("", pattern)).equals(Optional.of("false"));
  }
}
