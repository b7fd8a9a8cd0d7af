package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.col;
import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.model.type.SimpleType.SHORT;

import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Expressions over one frame, and the working columns that they need. Polars has no variables, so a
 * value that is used twice becomes a column.
 */
public final class Block {
  /** An expression of at most this many calls is repeated, so that a filter can be pushed down. */
  private static final int SHORT = 8;

  private final Labels names;
  private final Map<Symbol, Tree> variables = new HashMap<>();
  private final SortedMap<Integer, List<Tree>> stages = new TreeMap<>();

  public Block(Labels names) {
    this.names = names;
  }

  /** An expression that is evaluated for every row. */
  public Tree compile(Scalar scalar) {
    return new Expressions(this).compile(scalar);
  }

  /** An expression that may be written several times. */
  public Tree share(Tree value) {
    return value.size() <= SHORT ? value : column(value);
  }

  /** The value as a column, which has one entry for each row even if it is constant. */
  public Tree column(Tree value) {
    return value.isColumn() ? value : copy(value);
  }

  /** The value as a new column. */
  public Tree copy(Tree value) {
    String name = names.fresh();
    stages.computeIfAbsent(value.stage(), unused -> new ArrayList<>()).add(value.alias(name));
    return col(name).atStage(value.stage() + 1);
  }

  public Tree column(Scalar scalar) {
    return column(compile(scalar));
  }

  /** A symbol that stands for the value in later expressions. */
  public Symbol variable(Tree value, DataType type) {
    Symbol symbol = new Symbol(type);
    variables.put(symbol, share(value));
    return symbol;
  }

  /** The frame with the working columns. */
  public Tree over(Tree frame) {
    Tree extended = frame;
    for (List<Tree> stage : stages.values()) {
      extended = extended.call("with_columns", stage);
    }
    return extended;
  }

  /**
   * Calls a helper that runs an expression on rows of its own choosing, a batch at a time.
   *
   * @param operands the columns by which the helper chooses
   * @param parameters the symbols for which the helper supplies columns
   */
  public Tree nested(
      String helper, List<Tree> operands, List<Symbol> parameters, Scalar body, Tree type) {
    List<Symbol> captured =
        ScalarFacts.columns(body).stream().filter(used -> !parameters.contains(used)).toList();
    Block inner = new Block(names);
    Tree result = inner.column(body);
    // Polars 2.1 calls a helper of constants once for all rows (agreement/duckdb-functions).
    Stream<Tree> own =
        ScalarFacts.varies(body)
            ? Stream.concat(operands.stream(), Stream.of(Tree.pl("int_range", Tree.pl("len"))))
            : operands.stream();
    return column(
        helper(
            helper,
            Stream.concat(own, captured.stream().map(this::valueOf)).map(this::column).toList(),
            names.of(parameters),
            names.of(captured),
            inner.over(Tree.BATCH).call("select", result),
            type));
  }

  Labels names() {
    return names;
  }

  void define(Symbol variable, Tree value) {
    variables.put(variable, share(value));
  }

  Tree valueOf(Symbol symbol) {
    Tree value = variables.get(symbol);
    return value != null ? value : col(names.of(symbol));
  }
}
