package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rows that one suite or assertion checks, and its share of a {@link Pass}. */
final class CheckTarget<F> {
  private final CheckSet set;
  private final Pass<F> pass;
  private final NamedFrame<F> filtered;
  private final Optional<Expr> scope;
  private final List<String> markers = new ArrayList<>();
  private NamedFrame<F> marked;

  /**
   * @param passes the passes so far, by target, to which this adds one if it can share none
   */
  CheckTarget(CheckSet set, NamedFrame<F> target, Map<String, Pass<F>> passes) {
    this.set = set;
    filtered = set.filter().map(filter -> target.where(filter.tree())).orElse(target);
    marked = filtered;
    if (set.needsOwnPass()) {
      pass = new Pass<>(filtered);
      passes.put(target.name() + " " + passes.size(), pass);
      scope = Optional.empty();
    } else {
      pass = passes.computeIfAbsent(target.name(), name -> new Pass<>(target));
      scope =
          set.filter()
              .map(
                  filter ->
                      pass.column(
                          set.origin(), new ExprBuilder(filter.span()).isTrue(filter.tree())));
    }
  }

  CheckSet set() {
    return set;
  }

  Pass<F> pass() {
    return pass;
  }

  StructType schema() {
    return pass.schema();
  }

  NamedFrame.Column column(ColumnName name) {
    return filtered.column(name, schema());
  }

  /**
   * A value for aggregates to read. It is NULL, and not computed, where the filter does not hold.
   */
  Expr measured(Expr value) {
    ExprBuilder make = new ExprBuilder(value.span());
    return pass.column(set.origin(), scope.map(inside -> make.when(inside, value)).orElse(value));
  }

  /**
   * Whether a row's value occurs in a column of another asset. The values that do not are found
   * first and joined back, since joining the other asset itself could repeat rows.
   */
  Expr occursIn(Expr value, NamedFrame<F> other, ColumnName otherColumn) {
    ExprBuilder make = new ExprBuilder(value.span());
    String orphan = pass.newName();
    String known = pass.newName();
    NamedFrame<F> reference =
        other.select(Map.of(known, other.column(otherColumn, other.schema()).value()));
    NamedFrame<F> orphans =
        filtered
            .select(Map.of(orphan, value))
            .join(
                JoinType.LEFT_ANTI, reference, make.equal(make.column(orphan), make.column(known)))
            .distinct();
    Expr same = make.equal(value, make.column(orphan));
    pass.attach(orphans, same);
    marked = marked.join(JoinType.LEFT, orphans, same);
    markers.add(orphan);
    return make.isNull(make.column(orphan));
  }

  /** The rows for which a check's test is false. */
  NamedFrame<F> failing(Expr valid) {
    return marked.where(new ExprBuilder(valid.span()).not(valid)).drop(markers);
  }

  /** The rows for which a text is not empty, with that text as a further column. */
  NamedFrame<F> labelled(String column, Expr text) {
    ExprBuilder make = new ExprBuilder(text.span());
    Expr hasText = make.compare(make.column(column), Expr.Binary.Operator.NOT_EQUAL, make.text(""));
    return marked.add(Map.of(column, text)).where(hasText).drop(markers);
  }
}
