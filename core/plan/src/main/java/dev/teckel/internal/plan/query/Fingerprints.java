package dev.teckel.internal.plan.query;

import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.SortItem;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Numbers expressions so that those which mean the same get one number, however they are spelled.
 */
final class Fingerprints {
  private final Evaluation query;
  private final Map<List<?>, Integer> numbers = new HashMap<>();
  private final IdentityHashMap<Expr, Integer> known = new IdentityHashMap<>();

  Fingerprints(Evaluation query) {
    this.query = query;
  }

  int of(Column column, List<String> fields) {
    return numbered(
        List.of(
            column.symbol(),
            fields.stream().map(field -> field.toLowerCase(Locale.ROOT)).toList()));
  }

  int of(Expr node) {
    Integer number = known.get(node);
    if (number == null) {
      number =
          node instanceof Expr.Name name
              ? ofName(name)
              : numbered(List.of(node.getClass(), own(node), parts(node)));
      known.put(node, number);
    }
    return number;
  }

  private int ofName(Expr.Name name) {
    return query
        .aliased(name)
        .map(this::of)
        .or(() -> query.local(name).map(found -> of(found.column(), found.fields())))
        .orElseGet(() -> numbered(name.parts()));
  }

  private List<Integer> parts(Expr node) {
    return node instanceof Expr.Lambda
        ? List.of()
        : query.parts(node).stream().map(this::of).toList();
  }

  /** What tells a node from others of its kind with the same parts. */
  private Object own(Expr node) {
    if (node instanceof Expr.Call call) {
      return List.of(
          query.function(call),
          call.arguments().stream().map(Expr.Call.Argument::name).toList(),
          call.distinct(),
          call.ignoreNulls(),
          directions(call.orderBy()),
          call.window()
              .map(
                  window ->
                      List.of(
                          window.partitionBy().size(),
                          directions(window.orderBy()),
                          window
                              .frame()
                              .map(
                                  frame ->
                                      List.of(
                                          frame.unit(),
                                          frame.start().edge(),
                                          frame.end().edge())))));
    }
    if (node instanceof Expr.Binary binary) {
      return binary.operator();
    }
    if (node instanceof Expr.Unary unary) {
      return unary.operator();
    }
    if (node instanceof Expr.Logical logical) {
      return logical.operator();
    }
    if (node instanceof Expr.Match match) {
      return List.of(match.operator(), match.negated());
    }
    if (node instanceof Expr.IsNull test) {
      return test.negated();
    }
    if (node instanceof Expr.In test) {
      return test.negated();
    }
    if (node instanceof Expr.Between test) {
      return test.negated();
    }
    if (node instanceof Expr.Case choice) {
      return choice.operand().isPresent();
    }
    if (node instanceof Expr.Cast cast) {
      return List.of(cast.type(), cast.lenient());
    }
    if (node instanceof Expr.Field field) {
      return field.name();
    }
    return node instanceof Expr.Index ? "" : ExpressionPrinter.print(node);
  }

  private static List<List<Boolean>> directions(List<SortItem> items) {
    return items.stream().map(item -> List.of(item.descending(), item.nullsFirst())).toList();
  }

  private int numbered(List<?> description) {
    numbers.putIfAbsent(description, numbers.size());
    return Objects.requireNonNull(numbers.get(description));
  }
}
