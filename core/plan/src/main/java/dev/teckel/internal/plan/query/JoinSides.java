package dev.teckel.internal.plan.query;

import static dev.teckel.internal.plan.scalar.Scalars.coalesce;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Projection;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Coercion;
import dev.teckel.internal.plan.value.Comparisons;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The names on the two sides of a join, and what {@code USING} and {@code NATURAL} make of them.
 */
final class JoinSides {
  private record Pair(Column left, Column right, Origin at) {}

  private final JoinType type;
  private final Namespace left;
  private final Namespace right;
  private final List<Pair> pairs = new ArrayList<>();

  JoinSides(QueryPlanner planner, TableTree.Joined join, Namespace left, Namespace right) {
    this.type = join.type();
    this.left = left;
    this.right = right;
    Origin origin = planner.at(join.span());
    List<Expr.Name> using =
        !join.natural()
            ? join.using()
            : left.visible().all().stream()
                .map(Column::bare)
                .filter(name -> right.visible().find(name, origin).isPresent())
                .map(name -> new Expr.Name(List.of(name), join.span()))
                .toList();
    for (Expr.Name name : using) {
      Origin at = origin.at(name.span());
      String text = String.join(".", name.parts());
      Function<Columns, Column> of =
          side -> side.find(text, at).orElseThrow(() -> side.unknown(text, at));
      pairs.add(new Pair(of.apply(left.visible()), of.apply(right.visible()), at));
    }
  }

  /** What the join's condition sees. */
  Namespace both() {
    return left.beside(right);
  }

  List<Scalar> equalities() {
    return pairs.stream()
        .flatMap(
            pair ->
                ScalarFacts.conjuncts(
                    Comparisons.compare(
                        Op.EQUAL, pair.left().symbol(), pair.right().symbol(), pair.at()))
                    .stream())
        .toList();
  }

  /** The joined tables under their names: each paired column once and first, then the others. */
  JoinGraph finish(JoinGraph joined) {
    if (type == JoinType.LEFT_SEMI || type == JoinType.LEFT_ANTI) {
      return joined.showing(left);
    }
    if (pairs.isEmpty()) {
      return joined.showing(both());
    }
    Projection projection = new Projection();
    List<Column> columns = new ArrayList<>();
    Set<Symbol> paired = new HashSet<>();
    for (Pair pair : pairs) {
      List<Scalar> keys = List.of(pair.left().symbol(), pair.right().symbol());
      List<Scalar> met = type == JoinType.OUTER ? Coercion.unify(keys, pair.at()) : keys;
      columns.add(
          projection.column(
              pair.left().bare(),
              type == JoinType.OUTER
                  ? coalesce(met.get(0), met.get(1))
                  : keys.get(type == JoinType.RIGHT ? 1 : 0)));
      paired.addAll(List.of(pair.left().symbol(), pair.right().symbol()));
    }
    both().visible().all().stream()
        .filter(column -> !paired.contains(column.symbol()))
        .forEach(columns::add);
    Namespace names = new Namespace(new Columns(columns, ""), both().qualified());
    return type == JoinType.OUTER
        ? new JoinGraph(projection.applyTo(joined.build()), names)
        : joined.showing(names);
  }
}
