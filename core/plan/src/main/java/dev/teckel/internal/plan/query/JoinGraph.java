package dev.teckel.internal.plan.query;

import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.scalar.JoinKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tables that are yet to be joined, and the conditions on them. Each table is filtered first, and
 * joined once an equality leads to it, since not every engine would find the joins in a filtered
 * product.
 */
final class JoinGraph {
  /** A table. Only one that is not joined as {@code INNER} has conditions of its own. */
  private record Member(JoinType type, Relation rows, Set<Symbol> symbols, List<Scalar> on) {
    Member(JoinType type, Relation rows, List<Scalar> on) {
      this(type, rows, new HashSet<>(rows.plan().outputs()), on);
    }

    boolean isInner() {
      return type == JoinType.INNER;
    }
  }

  private final List<Member> members = new ArrayList<>();
  private final List<Scalar> conditions = new ArrayList<>();
  private Optional<Relation.Outer> outer;
  private Namespace names;

  JoinGraph(Relation rows, Namespace names) {
    members.add(new Member(JoinType.INNER, rows, List.of()));
    this.outer = rows.outer();
    this.names = names;
  }

  Namespace names() {
    return names;
  }

  JoinGraph showing(Namespace shown) {
    names = shown;
    return this;
  }

  boolean hasOuter() {
    return outer.isPresent();
  }

  /** Rows over which conditions can be bound before the tables are joined. */
  Relation standIn() {
    return members.get(0).rows().within(outer);
  }

  void require(List<Scalar> more) {
    conditions.addAll(more);
  }

  /** Adds the tables of an inner join. */
  void add(JoinGraph other) {
    require(Relations.pairs(standIn().outerSymbols(), other.standIn().outerSymbols()));
    outer = outer.or(() -> other.outer);
    members.addAll(other.members);
    require(other.conditions);
  }

  /**
   * Adds the right side of a left, semi or anti join, which inner joins may come before or after.
   */
  void add(JoinType type, Relation right, List<Scalar> on) {
    List<Scalar> all =
        new ArrayList<>(Relations.pairs(standIn().outerSymbols(), right.outerSymbols()));
    all.addAll(on);
    Relation rows = right.filter(take(all, new HashSet<>(right.plan().outputs())));
    members.add(new Member(type, rows, all));
  }

  /** Whether a condition is an equality between two of the tables. */
  boolean isKey(Scalar condition) {
    return IntStream.range(0, members.size())
        .anyMatch(
            i ->
                members.subList(0, i).stream()
                    .anyMatch(
                        earlier ->
                            equates(condition, earlier.symbols(), members.get(i).symbols())));
  }

  Relation build() {
    List<Scalar> open = new ArrayList<>(conditions);
    List<Member> pending = new ArrayList<>(members);
    Member first = pending.remove(0);
    Relation rows = first.rows().filter(take(open, first.symbols()));
    Set<Symbol> joined = new HashSet<>(first.symbols());
    while (!pending.isEmpty()) {
      Member next = pending.remove(next(pending, joined, open));
      if (next.isInner()) {
        Relation right = next.rows().filter(take(open, next.symbols()));
        boolean keyCanFail =
            open.stream()
                .anyMatch(
                    part -> !ScalarFacts.isPure(part) && equates(part, joined, next.symbols()));
        joined.addAll(next.symbols());
        rows =
            Relations.join(
                JoinType.INNER,
                rows,
                right,
                take(
                    open,
                    part ->
                        (keyCanFail || ScalarFacts.isPure(part))
                            && joined.containsAll(ScalarFacts.columns(part))));
      } else {
        joined.addAll(next.symbols());
        rows = Relations.join(next.type(), rows, next.rows(), next.on()).filter(take(open, joined));
      }
    }
    return rows.filter(open).within(outer);
  }

  /** The position of the table to join next. The first can always be. */
  private static int next(List<Member> pending, Set<Symbol> joined, List<Scalar> open) {
    List<Predicate<Member>> preferences =
        List.of(
            table ->
                table.isInner()
                    && open.stream()
                        .anyMatch(
                            part ->
                                equates(part, joined, table.symbols()) && ScalarFacts.isPure(part)),
            table ->
                table.isInner()
                    && open.stream().anyMatch(part -> equates(part, joined, table.symbols())),
            table ->
                !table.isInner()
                    && table.on().stream().allMatch(part -> reaches(part, joined, table)),
            table ->
                table.isInner()
                    && open.stream()
                        .anyMatch(
                            part ->
                                reaches(part, joined, table)
                                    && !Collections.disjoint(
                                        table.symbols(), ScalarFacts.columns(part))
                                    && !table.symbols().containsAll(ScalarFacts.columns(part))));
    return preferences.stream()
        .flatMap(
            wanted ->
                IntStream.range(0, pending.size()).filter(i -> wanted.test(pending.get(i))).boxed())
        .findFirst()
        .orElse(0);
  }

  private static boolean reaches(Scalar condition, Set<Symbol> joined, Member table) {
    return ScalarFacts.columns(condition).stream()
        .allMatch(symbol -> joined.contains(symbol) || table.symbols().contains(symbol));
  }

  private static boolean equates(Scalar condition, Set<Symbol> left, Set<Symbol> right) {
    return JoinKey.of(condition, left, right).isPresent();
  }

  /** Removes and gives the conditions that cannot fail and read only these symbols. */
  private static List<Scalar> take(List<Scalar> open, Set<Symbol> symbols) {
    return take(
        open, part -> ScalarFacts.isPure(part) && symbols.containsAll(ScalarFacts.columns(part)));
  }

  private static List<Scalar> take(List<Scalar> open, Predicate<Scalar> test) {
    List<Scalar> taken = open.stream().filter(test).toList();
    open.removeIf(test);
    return taken;
  }
}
