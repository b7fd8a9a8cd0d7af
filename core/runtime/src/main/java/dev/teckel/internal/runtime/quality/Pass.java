package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One scan of a frame, which computes the figures of every check that shares it. */
final class Pass<F> {
  /** An aggregate, whose value is known once the pass has run. */
  interface Figure {
    @Nullable Object value();

    default long count() {
      return value() instanceof Number number ? number.longValue() : 0;
    }
  }

  private final StructType schema;
  private final String prefix;
  private final Map<String, Expr> aggregates = new LinkedHashMap<>();
  private NamedFrame<F> rows;
  private int names;
  private Optional<NamedFrame<F>> totals = Optional.empty();
  private List<@Nullable Object> values = List.of();
  private Optional<TeckelException> failure = Optional.empty();

  Pass(NamedFrame<F> rows) {
    this.rows = rows;
    schema = rows.schema();
    prefix = unusedPrefix(schema.names());
  }

  private static String unusedPrefix(List<String> columns) {
    String prefix = "_check_";
    while (startsAny(prefix, columns)) {
      prefix = "_" + prefix;
    }
    return prefix;
  }

  private static boolean startsAny(String prefix, List<String> columns) {
    return columns.stream()
        .anyMatch(column -> column.regionMatches(true, 0, prefix, 0, prefix.length()));
  }

  /** The columns of the checked asset. */
  String asset() {
    return rows.name();
  }

  StructType schema() {
    return schema;
  }

  /** A name for a column of our own. */
  String newName() {
    return prefix + ++names;
  }

  /** Computes a value for each row ahead of the aggregates, which could not hold a window. */
  Expr column(Origin origin, Expr value) {
    String name = newName();
    rows = rows.blaming(origin).add(Map.of(name, value));
    return new ExprBuilder(value.span()).column(name);
  }

  /** Adds the columns of a frame in which each row finds one match at most. */
  void attach(NamedFrame<F> other, Expr condition) {
    rows = rows.join(JoinType.LEFT, other, condition);
  }

  Figure figure(Expr aggregate) {
    int position = aggregates.size();
    aggregates.put(newName(), aggregate);
    return () -> values.get(position);
  }

  /** Ends the planning, and gives the frame that will be fetched, if any figure needs one. */
  Optional<F> seal() {
    totals = aggregates.isEmpty() ? Optional.empty() : Optional.of(rows.select(aggregates));
    return totals.map(NamedFrame::frame);
  }

  /** Fetches the figures. A failure is kept, so that other passes still reach their verdicts. */
  Pass<F> run() {
    try {
      totals.ifPresent(
          frame ->
              values =
                  Failures.blaming(
                      frame.backend(), frame.origin(), () -> frame.fetch(1).values().get(0)));
    } catch (TeckelException e) {
      failure = Optional.of(e);
    }
    return this;
  }

  Optional<TeckelException> failure() {
    return failure;
  }
}
