package dev.teckel.internal.plan.query;

import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.parser.tree.Exprs;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.type.SimpleType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers expressions so that those which mean the same get one number, however they are spelled.
 */
final class Fingerprints {
  private static final Expr BLANK = new Expr.Literal(null, SimpleType.NULL, Span.NONE);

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

  /** To be called when a name takes another meaning. */
  void forget() {
    known.clear();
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
    if (node instanceof Expr.Lambda
        || node instanceof Expr.Subquery
        || node instanceof Expr.Star
        || node instanceof Expr.Literal) {
      return ExpressionPrinter.print(node);
    }
    // A call counts by its function, under whichever of its names.
    Expr spelled =
        node instanceof Expr.Call call ? Exprs.renamed(call, query.function(call)) : node;
    return Objects.requireNonNull(RecordTrees.withParts(spelled, Fingerprints::blanked));
  }

  /** A field of a node, without the expressions and places in it. */
  private static @Nullable Object blanked(@Nullable Object field) {
    if (field instanceof Expr) {
      return BLANK;
    }
    return field instanceof Span ? Span.NONE : RecordTrees.withParts(field, Fingerprints::blanked);
  }

  private int numbered(List<?> description) {
    numbers.putIfAbsent(description, numbers.size());
    return Objects.requireNonNull(numbers.get(description));
  }
}
