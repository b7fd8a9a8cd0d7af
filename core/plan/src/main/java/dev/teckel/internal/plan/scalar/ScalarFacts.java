package dev.teckel.internal.plan.scalar;

import static dev.teckel.model.type.SimpleType.STRING;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** What can be told from an expression without running it. */
public final class ScalarFacts {
  private ScalarFacts() {}

  public static boolean canFail(Scalar scalar) {
    return any(scalar, part -> part instanceof Scalar.Fail);
  }

  /** One of the ways in which it can fail. */
  static Optional<Failure> failure(Scalar scalar) {
    return scalar instanceof Scalar.Fail fail
        ? Optional.of(fail.failure())
        : scalar.children().stream().flatMap(child -> failure(child).stream()).findFirst();
  }

  /** Whether two evaluations on one row may differ. */
  public static boolean varies(Scalar scalar) {
    return any(scalar, part -> part instanceof Scalar.Call call && call.op() == Op.UUID);
  }

  /** Whether it can be moved, repeated or skipped without a visible effect. */
  public static boolean isPure(Scalar scalar) {
    return !canFail(scalar) && !varies(scalar);
  }

  /** Whether it holds a {@link Builtin}, which may do much work in little text. */
  public static boolean callsBuiltin(Scalar scalar) {
    return any(scalar, part -> part instanceof Scalar.Call call && call.op() == Op.BUILTIN);
  }

  /** The columns that it reads, in order of first use. */
  public static Set<Symbol> columns(Scalar scalar) {
    Set<Symbol> columns = new LinkedHashSet<>();
    collect(scalar, columns);
    return columns;
  }

  /** Whether it reads some of these columns, and no others. */
  public static boolean isOf(Scalar scalar, Set<Symbol> symbols) {
    Set<Symbol> columns = columns(scalar);
    return !columns.isEmpty() && symbols.containsAll(columns);
  }

  /** The operands of a conjunction, at any depth; for anything else, the condition itself. */
  public static List<Scalar> conjuncts(Scalar condition) {
    if (condition instanceof Scalar.Call call && call.op() == Op.AND) {
      return call.arguments().stream().flatMap(part -> conjuncts(part).stream()).toList();
    }
    return List.of(condition);
  }

  /** The value of a constant of a whole-number type. */
  public static OptionalLong wholeConstant(Scalar scalar) {
    return scalar instanceof Scalar.Constant constant && constant.value() instanceof Long value
        ? OptionalLong.of(value)
        : OptionalLong.empty();
  }

  /** The value of a string constant. */
  public static Optional<String> textConstant(Scalar scalar) {
    return scalar instanceof Scalar.Constant constant
            && constant.type() == STRING
            && constant.value() instanceof String value
        ? Optional.of(value)
        : Optional.empty();
  }

  private static boolean any(Scalar scalar, Predicate<Scalar> test) {
    if (test.test(scalar)) {
      return true;
    }
    for (Scalar child : scalar.children()) {
      if (any(child, test)) {
        return true;
      }
    }
    return false;
  }

  private static void collect(Scalar scalar, Set<Symbol> columns) {
    for (Scalar child : scalar.children()) {
      collect(child, columns);
    }
    if (scalar instanceof Symbol symbol) {
      columns.add(symbol);
    } else if (scalar instanceof Scalar.Let let) {
      columns.remove(let.variable());
    } else if (scalar instanceof Scalar.Lambda lambda) {
      lambda.parameters().forEach(columns::remove);
    }
  }
}
