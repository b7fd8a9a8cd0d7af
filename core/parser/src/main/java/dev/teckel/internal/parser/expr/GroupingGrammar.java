package dev.teckel.internal.parser.expr;

import dev.teckel.internal.common.Limits;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.expr.Expr;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What follows {@code GROUP BY}, written out as sets of keys. */
final class GroupingGrammar {
  private final Tokens tokens;
  private final Grammar grammar;
  private final int start;

  GroupingGrammar(Tokens tokens, Grammar grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
    this.start = tokens.peek().start();
  }

  List<List<Expr>> sets() {
    List<List<List<Expr>>> elements = tokens.list(this::element);
    if (elements.stream().allMatch(element -> element.size() == 1)) {
      List<List<Expr>> keys = elements.stream().map(element -> element.get(0)).toList();
      if (tokens.accept("WITH", "ROLLUP")) {
        return rollup(keys);
      }
      if (tokens.accept("WITH", "CUBE")) {
        return cube(keys);
      }
      // Spark's older form lists the keys before the sets.
      if (tokens.at("GROUPING", "SETS")) {
        return element();
      }
    }
    return product(elements);
  }

  private List<List<Expr>> element() {
    if (tokens.peek(1).is("(") && tokens.accept("ROLLUP")) {
      return rollup(tokens.enclosed(this::keys));
    }
    if (tokens.peek(1).is("(") && tokens.accept("CUBE")) {
      return cube(tokens.enclosed(this::keys));
    }
    if (tokens.accept("GROUPING", "SETS")) {
      return grammar.nested(() -> tokens.enclosed(this::element)).stream()
          .flatMap(List::stream)
          .toList();
    }
    return List.of(keys());
  }

  /** One key, or any number in parentheses. */
  private List<Expr> keys() {
    if (tokens.accept("(", ")")) {
      return List.of();
    }
    return grammar.atRow() ? grammar.row() : List.of(grammar.expression());
  }

  private List<List<Expr>> rollup(List<List<Expr>> keys) {
    requireFew(keys.size() + 1L);
    return IntStream.rangeClosed(0, keys.size())
        .mapToObj(
            dropped ->
                keys.subList(0, keys.size() - dropped).stream().flatMap(List::stream).toList())
        .toList();
  }

  private List<List<Expr>> cube(List<List<Expr>> keys) {
    return product(keys.stream().map(key -> List.of(key, List.<Expr>of())).toList());
  }

  private List<List<Expr>> product(List<List<List<Expr>>> elements) {
    List<List<Expr>> sets = List.of(List.of());
    for (List<List<Expr>> element : elements) {
      requireFew((long) sets.size() * element.size());
      sets =
          sets.stream()
              .flatMap(
                  set ->
                      element.stream()
                          .map(more -> Stream.concat(set.stream(), more.stream()).toList()))
              .toList();
    }
    return sets;
  }

  private void requireFew(long count) {
    if (count > Limits.GROUPING_SETS) {
      throw tokens.error(
          ErrorCode.LIMIT,
          "groups by more than " + Limits.GROUPING_SETS + " sets of columns",
          tokens.spanFrom(start));
    }
  }
}
