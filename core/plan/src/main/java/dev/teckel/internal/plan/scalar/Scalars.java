package dev.teckel.internal.plan.scalar;

import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.BYTE;
import static dev.teckel.model.type.SimpleType.DOUBLE;
import static dev.teckel.model.type.SimpleType.INTEGER;
import static dev.teckel.model.type.SimpleType.LONG;
import static dev.teckel.model.type.SimpleType.MONTH_INTERVAL;
import static dev.teckel.model.type.SimpleType.SHORT;
import static dev.teckel.model.type.SimpleType.STRING;

import dev.teckel.internal.common.TypeTrees;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.DecimalType;
import dev.teckel.model.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Builds expressions from operands that already have the right types. Nothing here coerces or
 * fails.
 */
public final class Scalars {
  public static final Scalar TRUE = new Scalar.Constant(true, BOOLEAN);
  public static final Scalar FALSE = new Scalar.Constant(false, BOOLEAN);

  private Scalars() {}

  public static Scalar nullOf(DataType type) {
    return new Scalar.Constant(null, type);
  }

  /** A value of the type of NULL under another type, with the failures of {@code raise_error}. */
  public static Scalar nullAs(Scalar value, DataType type) {
    if (value instanceof Scalar.Fail fail) {
      return fail.failure().raise(fail.shown(), type);
    }
    if (value instanceof Scalar.Case choice && ScalarFacts.canFail(choice)) {
      return new Scalar.Case(
          choice.branches().stream()
              .map(branch -> new Scalar.When(branch.condition(), nullAs(branch.value(), type)))
              .toList(),
          nullAs(choice.otherwise(), type));
    }
    // The last branch is never taken. It differs from the first so that an engine runs the test.
    return ScalarFacts.failure(value)
        .map(failure -> ifElse(isNull(value), nullOf(type), failure.raise(text("NULL"), type)))
        .orElseGet(() -> nullOf(type));
  }

  /** A constant of the type {@code long}. */
  public static Scalar whole(long value) {
    return new Scalar.Constant(value, LONG);
  }

  public static Scalar real(double value) {
    return new Scalar.Constant(value, DOUBLE);
  }

  public static Scalar text(String value) {
    return new Scalar.Constant(value, STRING);
  }

  /** A small whole number as a constant of a numeric type. */
  public static Scalar number(long value, DataType type) {
    if (type.isFloating()) {
      return new Scalar.Constant((double) value, type);
    }
    return new Scalar.Constant(
        type instanceof DecimalType ? BigDecimal.valueOf(value) : (Object) value, type);
  }

  public static Scalar op(Op op, DataType type, Scalar... arguments) {
    return new Scalar.Call(op, List.of(arguments), type);
  }

  public static Scalar op(Op op, DataType type, List<Scalar> arguments) {
    return new Scalar.Call(op, arguments, type);
  }

  /** Gives the body a stand-in for the value, which it may use any number of times. */
  public static Scalar let(Scalar value, UnaryOperator<Scalar> body) {
    if (isName(value) || isStructOfNames(value)) {
      return body.apply(value);
    }
    Symbol variable = Symbol.holding(value);
    Scalar result = body.apply(variable);
    return result.equals(variable) ? value : new Scalar.Let(variable, value, result, result.type());
  }

  private static boolean isName(Scalar value) {
    return value instanceof Symbol || value instanceof Scalar.Constant;
  }

  /** Its fields are taken without building it. */
  private static boolean isStructOfNames(Scalar value) {
    return value instanceof Scalar.Call call
        && call.op() == Op.STRUCT
        && call.arguments().stream().allMatch(Scalars::isName);
  }

  public static Scalar let(Scalar first, Scalar second, BinaryOperator<Scalar> body) {
    return let(first, a -> let(second, b -> body.apply(a, b)));
  }

  public static Scalar letAll(List<Scalar> values, Function<List<Scalar>, Scalar> body) {
    List<Scalar> names =
        values.stream().map(value -> isName(value) ? value : Symbol.holding(value)).toList();
    Scalar result = body.apply(names);
    for (int i = values.size() - 1; i >= 0; i--) {
      if (names.get(i) instanceof Symbol variable && !variable.equals(values.get(i))) {
        result = new Scalar.Let(variable, values.get(i), result, result.type());
      }
    }
    return result;
  }

  public static Scalar ifElse(Scalar condition, Scalar then, Scalar otherwise) {
    if (condition instanceof Scalar.Constant) {
      return condition.equals(TRUE) ? then : otherwise;
    }
    List<Scalar.When> branches = new ArrayList<>(List.of(new Scalar.When(condition, then)));
    if (otherwise instanceof Scalar.Case rest) {
      branches.addAll(rest.branches());
      return new Scalar.Case(branches, rest.otherwise());
    }
    return new Scalar.Case(branches, otherwise);
  }

  /** The value where the condition is true, and NULL elsewhere. */
  public static Scalar when(Scalar condition, Scalar value) {
    return ifElse(condition, value, nullOf(value.type()));
  }

  public static Scalar and(Scalar... conditions) {
    return and(List.of(conditions));
  }

  public static Scalar and(List<Scalar> conditions) {
    return connect(Op.AND, conditions, TRUE, FALSE);
  }

  public static Scalar or(Scalar... conditions) {
    return or(List.of(conditions));
  }

  public static Scalar or(List<Scalar> conditions) {
    return connect(Op.OR, conditions, FALSE, TRUE);
  }

  private static Scalar connect(Op op, List<Scalar> conditions, Scalar neutral, Scalar decisive) {
    if (conditions.contains(decisive)) {
      return decisive;
    }
    List<Scalar> rest =
        conditions.stream().filter(condition -> !condition.equals(neutral)).toList();
    return rest.isEmpty() ? neutral : rest.size() == 1 ? rest.get(0) : op(op, BOOLEAN, rest);
  }

  public static Scalar not(Scalar condition) {
    return condition.equals(TRUE)
        ? FALSE
        : condition.equals(FALSE) ? TRUE : op(Op.NOT, BOOLEAN, condition);
  }

  /** The condition, with NULL as false. */
  public static Scalar isTrue(Scalar condition) {
    return coalesce(condition, FALSE);
  }

  public static Scalar isNull(Scalar value) {
    if (value instanceof Scalar.Constant constant) {
      return constant.value() == null ? TRUE : FALSE;
    }
    return isStructOfNames(value) ? FALSE : op(Op.IS_NULL, BOOLEAN, value);
  }

  public static Scalar isNotNull(Scalar value) {
    return not(isNull(value));
  }

  public static Scalar allPresent(List<? extends Scalar> values) {
    return and(values.stream().map(Scalars::isNotNull).toList());
  }

  public static Scalar coalesce(Scalar first, Scalar second) {
    return isNull(first).equals(FALSE) ? first : op(Op.COALESCE, first.type(), first, second);
  }

  public static Scalar equal(Scalar a, Scalar b) {
    return compare(Op.EQUAL, a, b, order -> order == 0);
  }

  public static Scalar same(Scalar a, Scalar b) {
    return op(Op.SAME, BOOLEAN, a, b);
  }

  public static Scalar less(Scalar a, Scalar b) {
    return compare(Op.LESS, a, b, order -> order < 0);
  }

  public static Scalar atMost(Scalar a, Scalar b) {
    return compare(Op.LESS_OR_EQUAL, a, b, order -> order <= 0);
  }

  public static Scalar within(Scalar value, long low, long high) {
    return let(value, v -> and(atMost(whole(low), v), atMost(v, whole(high))));
  }

  private static Scalar compare(Op op, Scalar a, Scalar b, java.util.function.IntPredicate holds) {
    if (a instanceof Scalar.Constant x
        && x.value() instanceof Number left
        && b instanceof Scalar.Constant y
        && y.value() instanceof Number right
        && Double.isFinite(left.doubleValue() + right.doubleValue())) {
      return holds.test(new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString())))
          ? TRUE
          : FALSE;
    }
    return op(op, BOOLEAN, a, b);
  }

  public static Scalar plus(Scalar a, Scalar b) {
    return fold(Op.ADD, a, b, BigInteger::add);
  }

  public static Scalar plus(Scalar a, long b) {
    return b == 0 ? a : plus(a, number(b, a.type()));
  }

  public static Scalar minus(Scalar a, Scalar b) {
    return fold(Op.SUBTRACT, a, b, BigInteger::subtract);
  }

  public static Scalar times(Scalar a, Scalar b) {
    return fold(Op.MULTIPLY, a, b, BigInteger::multiply);
  }

  public static Scalar times(Scalar a, long b) {
    return b == 1 ? a : times(a, number(b, a.type()));
  }

  public static Scalar greatest(Scalar a, Scalar b) {
    return fold(Op.GREATEST, a, b, BigInteger::max);
  }

  public static Scalar least(Scalar a, Scalar b) {
    return fold(Op.LEAST, a, b, BigInteger::min);
  }

  private static Scalar fold(Op op, Scalar a, Scalar b, BinaryOperator<BigInteger> exact) {
    OptionalLong x = ScalarFacts.wholeConstant(a);
    OptionalLong y = ScalarFacts.wholeConstant(b);
    if (x.isPresent() && y.isPresent()) {
      BigInteger result =
          exact.apply(BigInteger.valueOf(x.getAsLong()), BigInteger.valueOf(y.getAsLong()));
      if (result.bitLength() < bits(a.type())) {
        return new Scalar.Constant(result.longValue(), a.type());
      }
    }
    return op(op, a.type(), a, b);
  }

  /** The width of a whole-number type. */
  public static int bits(DataType type) {
    return type == BYTE
        ? 8
        : type == SHORT ? 16 : type == INTEGER || type == MONTH_INTERVAL ? 32 : 64;
  }

  public static Scalar divide(Scalar a, Scalar b) {
    return op(Op.DIVIDE, DOUBLE, a, b);
  }

  public static Scalar quotient(Scalar a, long b) {
    return op(Op.QUOTIENT, LONG, a, whole(b));
  }

  public static Scalar remainder(Scalar a, long b) {
    return op(Op.REMAINDER, LONG, a, whole(b));
  }

  public static Scalar floorMod(Scalar a, long b) {
    return remainder(plus(remainder(a, b), b), b);
  }

  public static Scalar floorDiv(Scalar a, long b) {
    return b == 1 ? a : let(a, v -> quotient(minus(v, floorMod(v, b)), b));
  }

  public static Scalar abs(Scalar value) {
    return op(Op.ABS, value.type(), value);
  }

  public static Scalar retype(Scalar value, DataType type) {
    if (value instanceof Scalar.Constant constant) {
      return new Scalar.Constant(constant.value(), type);
    }
    return value.type().equals(type) ? value : op(Op.RETYPE, type, value);
  }

  /** A whole number under another whole-number type; NULL if it does not fit. */
  public static Scalar resize(Scalar value, DataType type) {
    OptionalLong constant = ScalarFacts.wholeConstant(value);
    if (value.type() == type
        || (constant.isPresent()
            && BigInteger.valueOf(constant.getAsLong()).bitLength() < bits(type))) {
      return retype(value, type);
    }
    return op(bits(value.type()) <= bits(type) ? Op.WIDEN : Op.NARROW, type, value);
  }

  public static Scalar concat(Scalar... strings) {
    return op(Op.CONCAT, STRING, strings);
  }

  public static Scalar length(Scalar string) {
    return op(Op.LENGTH, LONG, string);
  }

  public static Scalar substring(Scalar string, Scalar from, Scalar count) {
    return op(Op.SUBSTRING, STRING, string, from, count);
  }

  public static Scalar matches(Scalar string, String pattern) {
    return op(Op.REGEX_TEST, BOOLEAN, string, text(pattern));
  }

  public static Scalar replace(Scalar string, String old, String replacement) {
    return op(Op.REPLACE, STRING, string, text(old), text(replacement));
  }

  /** As {@link Op#REGEX_REPLACE}. */
  public static Scalar replaceMatches(Scalar string, String pattern, String replacement) {
    return op(Op.REGEX_REPLACE, STRING, string, text(pattern), text(replacement));
  }

  public static Scalar startsWith(Scalar string, String prefix) {
    return op(Op.STARTS_WITH, BOOLEAN, string, text(prefix));
  }

  public static Scalar oneOf(Scalar string, String... words) {
    return op(
        Op.IN,
        BOOLEAN,
        Stream.concat(Stream.of(string), Stream.of(words).map(Scalars::text)).toList());
  }

  /** Gives the body the groups of a pattern's first match, each empty if it took no part. */
  public static Scalar withGroups(
      Scalar string, String pattern, int count, Function<List<Scalar>, Scalar> body) {
    StructType type = TypeTrees.structOf(count, i -> "g" + (i + 1), i -> STRING);
    return let(
        op(Op.REGEX_GROUPS, type, string, text(pattern)),
        groups -> body.apply(Composites.fields(groups)));
  }
}
