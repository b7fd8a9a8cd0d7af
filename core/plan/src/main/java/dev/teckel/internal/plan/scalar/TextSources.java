package dev.teckel.internal.plan.scalar;

import dev.teckel.model.type.SimpleType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Follows a string back to the columns of inferred text whose values it passes on. */
public final class TextSources {
  private static final Set<Op> TIDYING =
      Set.of(Op.TRIM, Op.TRIM_START, Op.TRIM_END, Op.UPPER, Op.LOWER);

  private TextSources() {}

  public static List<TextSource> of(List<? extends Scalar> values) {
    return values.stream().flatMap(TextSources::of).distinct().toList();
  }

  private static Stream<TextSource> of(Scalar value) {
    if (value.type() != SimpleType.STRING) {
      return Stream.empty();
    }
    if (value instanceof Symbol symbol) {
      return symbol.textSources().stream();
    }
    return passedOn(value).stream().flatMap(TextSources::of);
  }

  /** Whether it only takes characters away or changes their case, as in removing a currency. */
  private static boolean isTidying(Scalar.Call call) {
    boolean removes =
        (call.op() == Op.REPLACE || call.op() == Op.REGEX_REPLACE)
            && ScalarFacts.textConstant(call.arguments().get(2))
                .filter(String::isEmpty)
                .isPresent();
    return removes || TIDYING.contains(call.op());
  }

  private static List<Scalar> passedOn(Scalar value) {
    if (value instanceof Scalar.Let let) {
      return List.of(let.body());
    }
    if (value instanceof Scalar.Call call) {
      return call.op() == Op.COALESCE
          ? call.arguments()
          : isTidying(call) ? call.arguments().subList(0, 1) : List.of();
    }
    // The conditions among the children of a choice are no strings.
    return value instanceof Scalar.Case ? value.children() : List.of();
  }
}
