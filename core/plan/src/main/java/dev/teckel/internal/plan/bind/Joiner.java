package dev.teckel.internal.plan.bind;

import static dev.teckel.internal.plan.scalar.Scalars.and;
import static dev.teckel.internal.plan.scalar.Scalars.when;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.JoinKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Operators;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Joins relations that have no symbol in common, so that an engine can hash what it compares. */
public final class Joiner {
  private Joiner() {}

  public static Relation join(
      JoinType type, Relation left, Relation right, List<Scalar> conditions) {
    Side first = new Side(left);
    Side second = new Side(right);
    List<Scalar> plain = new ArrayList<>();
    List<Scalar> guarded = new ArrayList<>();
    for (Scalar condition : conditions) {
      Scalar hoisted =
          ScalarFacts.isPure(condition)
              ? condition
              : asKeys(condition, first, second).orElse(condition);
      (ScalarFacts.isPure(hoisted) ? plain : guarded).add(hoisted);
      first.note(hoisted);
      second.note(hoisted);
    }
    // A condition that can fail is tried only on pairs that meet the others.
    boolean inner = type == JoinType.INNER || type == JoinType.CROSS;
    Scalar condition = and(plain);
    if (!inner && !guarded.isEmpty()) {
      Scalar shielded =
          Operators.logical(Op.AND, Stream.concat(Stream.of(condition), guarded.stream()).toList());
      condition =
          and(
              condition,
              first.gives(shielded)
                  ? first.key(shielded)
                  : second.gives(shielded) ? second.key(shielded) : shielded);
    }
    Relation a = first.relation();
    Relation b = second.relation();
    Relation paired =
        a.on(new Plan.Join(inner ? JoinType.INNER : type, a.plan(), b.plan(), condition), b.depth())
            .unordered();
    Relation joined = inner ? paired.filter(guarded) : paired;
    return joined.showing(
        type == JoinType.LEFT_SEMI || type == JoinType.LEFT_ANTI
            ? new Columns(left.columns().qualified(), "")
            : Columns.ofJoin(left.columns(), right.columns()));
  }

  /**
   * An equality between the sides as one of two symbols, which an engine can hash; empty for any
   * other condition.
   */
  public static Optional<Scalar> asKeys(Scalar condition, Side left, Side right) {
    return JoinKey.of(condition, left.symbols, right.symbols)
        .map(
            key ->
                new JoinKey(left.key(key.left()), right.key(key.right()), key.nullsEqual())
                    .condition());
  }

  /** One input of a join, with the keys that are computed on it beforehand. */
  public static final class Side {
    private final Relation input;
    private final Set<Symbol> symbols;
    private final Projection keys = new Projection();
    private final List<Scalar> own = new ArrayList<>();

    public Side(Relation input) {
      this.input = input;
      this.symbols = new HashSet<>(input.plan().outputs());
    }

    public boolean gives(Scalar value) {
      return ScalarFacts.isOf(value, symbols);
    }

    /** Remembers a condition on this side alone, which shields the keys that come after it. */
    public void note(Scalar condition) {
      if (gives(condition)) {
        own.add(condition);
      }
    }

    /** The value on the rows that can match, and NULL on the others. */
    public Symbol key(Scalar value) {
      return keys.symbol(own.isEmpty() ? value : when(Operators.logical(Op.AND, own), value));
    }

    public Relation relation() {
      return keys.applyTo(input);
    }
  }
}
