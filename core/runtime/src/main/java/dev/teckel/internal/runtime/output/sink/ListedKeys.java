package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import dev.teckel.spi.Condition;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Puts a long {@code (a = 1 AND b = 2) OR …} as one text that is looked up in a list. DuckDB 2.0
 * takes a time to plan the first form that grows with the square of its length, and every engine
 * tests each row against each part.
 */
final class ListedKeys {
  /** Up to so many parts, the first form is as quick. */
  static final int FEW = 32;

  private static final String NULL = "null";

  private ListedKeys() {}

  /** An expression that is true of the same rows, if each part names one value of some columns. */
  static Optional<Expr> of(Condition condition, ExprBuilder build) {
    Map<List<String>, List<Expr>> lists = new LinkedHashMap<>();
    for (Condition part : alternatives(condition).toList()) {
      Map<String, String> key = new TreeMap<>();
      if (!add(part, key) || key.isEmpty()) {
        return Optional.empty();
      }
      lists
          .computeIfAbsent(List.copyOf(key.keySet()), none -> new ArrayList<>())
          .add(build.text(String.join("", key.values())));
    }
    return lists.entrySet().stream()
        .map(list -> build.in(text(list.getKey(), build), list.getValue()))
        .reduce(build::either);
  }

  private static Stream<Condition> alternatives(Condition condition) {
    if (condition instanceof Condition.In in) {
      return in.values().stream().map(value -> new Condition.In(in.column(), List.of(value)));
    }
    return condition instanceof Condition.Any any
        ? any.parts().stream().flatMap(ListedKeys::alternatives)
        : Stream.of(condition);
  }

  private static boolean add(Condition part, Map<String, String> key) {
    if (part instanceof Condition.All all) {
      return all.parts().stream().allMatch(each -> add(each, key));
    }
    if (part instanceof Condition.In in && in.values().size() == 1 && isPlain(in.values().get(0))) {
      String text = in.values().get(0).toString();
      return key.put(in.column(), text.codePointCount(0, text.length()) + ":" + text) == null;
    }
    return part instanceof Condition.IsNull test
        && !test.negated()
        && key.put(test.column(), NULL) == null;
  }

  /** Whether Java spells a value as a cast does. */
  private static boolean isPlain(Object value) {
    return value instanceof String
        || value instanceof Long
        || value instanceof Boolean
        || (value instanceof LocalDate day && day.getYear() >= 1 && day.getYear() <= 9999);
  }

  private static Expr text(List<String> columns, ExprBuilder build) {
    return build.call(
        "concat",
        columns.stream()
            .map(column -> build.cast(build.column(column), SimpleType.STRING))
            .map(
                text ->
                    build.call(
                        "coalesce",
                        build.call(
                            "concat",
                            build.cast(build.call("length", text), SimpleType.STRING),
                            build.text(":"),
                            text),
                        build.text(NULL)))
            .toArray(Expr[]::new));
  }
}
