package dev.teckel.internal.plan.emulate;

import static dev.teckel.internal.plan.scalar.Composites.element;
import static dev.teckel.internal.plan.scalar.Composites.struct;
import static dev.teckel.internal.plan.scalar.Composites.transform;
import static dev.teckel.internal.plan.scalar.Scalars.TRUE;
import static dev.teckel.internal.plan.scalar.Scalars.abs;
import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.coalesce;
import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.greatest;
import static dev.teckel.internal.plan.scalar.Scalars.ifElse;
import static dev.teckel.internal.plan.scalar.Scalars.isNotNull;
import static dev.teckel.internal.plan.scalar.Scalars.length;
import static dev.teckel.internal.plan.scalar.Scalars.less;
import static dev.teckel.internal.plan.scalar.Scalars.let;
import static dev.teckel.internal.plan.scalar.Scalars.letAll;
import static dev.teckel.internal.plan.scalar.Scalars.matches;
import static dev.teckel.internal.plan.scalar.Scalars.not;
import static dev.teckel.internal.plan.scalar.Scalars.number;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.internal.plan.scalar.Scalars.or;
import static dev.teckel.internal.plan.scalar.Scalars.plus;
import static dev.teckel.internal.plan.scalar.Scalars.replace;
import static dev.teckel.internal.plan.scalar.Scalars.replaceMatches;
import static dev.teckel.internal.plan.scalar.Scalars.resize;
import static dev.teckel.internal.plan.scalar.Scalars.retype;
import static dev.teckel.internal.plan.scalar.Scalars.same;
import static dev.teckel.internal.plan.scalar.Scalars.startsWith;
import static dev.teckel.internal.plan.scalar.Scalars.substring;
import static dev.teckel.internal.plan.scalar.Scalars.text;
import static dev.teckel.internal.plan.scalar.Scalars.when;
import static dev.teckel.internal.plan.scalar.Scalars.whole;
import static dev.teckel.internal.plan.scalar.Scalars.within;
import static dev.teckel.model.type.SimpleType.BINARY;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.DATE;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.plan.host.HostFunction;
import dev.teckel.internal.plan.rewrite.PlanRule;
import dev.teckel.internal.plan.rewrite.Rewriter;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.plan.value.Times;
import dev.teckel.model.type.ArrayType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.StructType;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Primitives written in other primitives, or handed to Java. An emulation may use its own primitive
 * for the values that every engine gets right.
 */
public final class Emulations {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private static final String BASE64 =
      "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$";

  /** Bits after the last byte, which strict decoders refuse. */
  private static final String STRAY_BITS = "[^AQgw]==$|[^AEIMQUYcgkosw048=]=$";

  /**
   * Stands between the groups of a match. Unicode keeps these code points for a program's own use.
   */
  private static final String BETWEEN = "\uFDD0\uFDEF\uFDD1";

  private static final int FEW_CHARACTERS = 16;

  private Emulations() {}

  /** Replaces the calls that an engine lacks, and those that their replacements make. */
  public static PlanRule rule(Predicate<Scalar.Call> isLacking) {
    return new PlanRule(
        "emulate", query -> Rewriter.expressions(query, scalar -> apply(scalar, isLacking)));
  }

  /** As for a query. */
  public static Scalar apply(Scalar scalar, Predicate<Scalar.Call> isLacking) {
    return Rewriter.calls(
        scalar,
        call ->
            isLacking.test(call)
                ? letAll(
                    call.arguments(),
                    values ->
                        apply(
                            of(new Scalar.Call(call.op(), values, call.type())),
                            isLacking.and(inner -> inner.op() != call.op())))
                : call);
  }

  /** The arguments are names or constants. */
  public static Scalar of(Scalar.Call call) {
    List<Scalar> values = call.arguments();
    Scalar first = values.get(0);
    DataType type = call.type();
    return switch (call.op()) {
      case MAKE_DATE ->
          Calendar.date(
              resize(first, LONG), resize(values.get(1), LONG), resize(values.get(2), LONG));
      case ADD_MONTHS -> Calendar.addMonths(first, values.get(1));
      case FORMAT -> format(call, first);

      case INDEX_OF ->
          op(
              Op.INDEX_OF,
              type,
              transform(first, (element, position) -> same(element, values.get(1))),
              TRUE);
      case REGEX_GROUPS ->
          groups(first, ScalarFacts.textConstant(values.get(1)).orElseThrow(), (StructType) type);
      case PARSE ->
          type.isDateOrTimestamp()
              ? coalesce(
                  call, op(Op.PARSE, type, replaceMatches(first, "^([^:]+:[0-9][0-9])", "\\1:00")))
              : ifElse(
                  matches(first, "[eE]"),
                  op(Op.PARSE, type, HostFunction.DECIMAL_TEXT.of(first)),
                  call);
      case UNBASE64 ->
          when(
              matches(first, BASE64),
              op(
                  Op.UNBASE64,
                  type,
                  ifElse(matches(first, STRAY_BITS), HostFunction.BASE64_TEXT.of(first), first)));
      case TO_JSON -> WrittenText.plain(true).json(first);
      case ADD, SUBTRACT, MULTIPLY, REMAINDER ->
          op(
              Op.PARSE,
              type,
              HostFunction.DECIMAL.of(
                  Texts.of(first),
                  text(call.op().name()),
                  Texts.of(values.get(1)),
                  text(Integer.toString(((DecimalType) type).scale()))));
      case MD5 -> HostFunction.DIGEST.of(hex(first), text("MD5"));
      case SHA2 ->
          HostFunction.DIGEST.of(
              hex(first), text("SHA-" + ScalarFacts.wholeConstant(values.get(1)).orElseThrow()));
      case ZONE_OFFSET -> ZoneOffsets.of(first, values.get(1));
      case REGEX_TEST -> equal(HostFunction.REGEX_TEST.of(values), text("true"));
      case REGEX_EXTRACT ->
          HostFunction.REGEX_EXTRACT.of(first, values.get(1), Texts.of(values.get(2)));
      case JSON_STRING ->
          ifElse(
              not(startsWith(retype(first, STRING), "\"")),
              when(not(equal(retype(first, STRING), text("null"))), retype(first, STRING)),
              ifElse(
                  op(Op.CONTAINS, BOOLEAN, retype(first, STRING), text("\\")),
                  HostFunction.JSON_STRING.of(values),
                  substring(
                      retype(first, STRING),
                      whole(2),
                      greatest(plus(length(retype(first, STRING)), -2), whole(0)))));
      case JSON_PARSE,
          JSON_FIELDS,
          JSON_ELEMENTS,
          JSON_KEYS,
          JSON_VALUES,
          JSON_SCHEMA,
          REGEX_REPLACE,
          REGEX_EXTRACT_ALL,
          REGEX_SPLIT,
          UTF8_DECODE ->
          byHost(call);
      case TRANSLATE -> translate(call);
      default -> throw new IllegalArgumentException(call.op() + " has no emulation");
    };
  }

  /**
   * In one pass where it can be: all of the text is replaced by its groups, which are then split.
   */
  private static Scalar groups(Scalar string, String pattern, StructType type) {
    List<Integer> numbers = IntStream.rangeClosed(1, type.fields().size()).boxed().toList();
    if (numbers.size() > 9) {
      return when(
          isNotNull(string),
          struct(
              type.names(),
              numbers.stream()
                  .map(number -> op(Op.REGEX_EXTRACT, STRING, string, text(pattern), whole(number)))
                  .toList()));
    }
    Scalar joined =
        ifElse(
            matches(string, pattern),
            replaceMatches(
                string,
                "\\A(?s:.*?)(?:" + pattern + ")(?s:.*)",
                numbers.stream()
                    .map(number -> "\\" + number + BETWEEN)
                    .collect(Collectors.joining())),
            text(BETWEEN.repeat(numbers.size())));
    return let(
        op(Op.SPLIT, new ArrayType(STRING), joined, text(BETWEEN)),
        parts ->
            when(
                isNotNull(string),
                struct(
                    type.names(),
                    numbers.stream().map(number -> element(parts, whole(number))).toList())));
  }

  /** One replacement after another, where they are few and none can undo or redo an earlier one. */
  private static Scalar translate(Scalar.Call call) {
    Optional<String> from = ScalarFacts.textConstant(call.arguments().get(1));
    Optional<String> to = ScalarFacts.textConstant(call.arguments().get(2));
    if (from.isEmpty()
        || to.isEmpty()
        || from.get().length() > FEW_CHARACTERS
        || to.get().codePoints().anyMatch(made -> from.get().indexOf(made) >= 0)) {
      return byHost(call);
    }
    int[] old = from.get().codePoints().toArray();
    int[] made = to.get().codePoints().toArray();
    Scalar result = call.arguments().get(0);
    for (int i = 0; i < old.length; i++) {
      result =
          replace(
              result,
              Character.toString(old[i]),
              i < made.length ? Character.toString(made[i]) : "");
    }
    return result;
  }

  private static Scalar byHost(Scalar.Call call) {
    HostFunction function = HostFunction.valueOf(call.op().name());
    return retype(
        function.of(
            call.arguments().stream()
                .map(value -> value.type() == BINARY ? hex(value) : value)
                .toList()),
        call.type());
  }

  private static Scalar hex(Scalar value) {
    return op(Op.HEX, STRING, value.type() == BINARY ? value : op(Op.UTF8_ENCODE, BINARY, value));
  }

  /**
   * Engines agree on the shortest digits of a number, but not on when and how to write an exponent.
   */
  private static Scalar format(Scalar.Call call, Scalar value) {
    if (value.type() == DATE) {
      return ifElse(
          within(Times.days(value), FIRST_DAY, LAST_DAY),
          call,
          HostFunction.DATE_TEXT.of(Texts.of(Times.days(value))));
    }
    Scalar size = abs(value);
    return ifElse(
        and(
            less(size, new Scalar.Constant(1e12, value.type())),
            or(
                less(new Scalar.Constant(1e-4, value.type()), size),
                equal(size, number(0, value.type())))),
        call,
        HostFunction.NUMBER_TEXT.of(call));
  }
}
