package dev.teckel.internal.polars.scalar;

import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.pl;

import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.sql.RenderedQuery;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Translates expressions. Polars may evaluate every branch for every row, so a branch that can fail
 * or is costly runs apart, on the rows that take it.
 */
final class Expressions implements Scalar.Visitor<Tree> {
  /** The cost, in plain operations, up to which a branch is evaluated for all rows. */
  private static final int CHEAP = 40;

  private final Block block;

  /** The rows that reach the expression, if not all do. It is built only if it is needed. */
  private final Optional<Supplier<Tree>> reached;

  Expressions(Block block) {
    this(block, Optional.empty());
  }

  private Expressions(Block block, Optional<Supplier<Tree>> reached) {
    this.block = block;
    this.reached = reached;
  }

  Tree compile(Scalar scalar) {
    if (reached.isEmpty() || chooses(scalar) || cost(scalar, CHEAP) <= CHEAP) {
      return scalar.accept(this);
    }
    return block.nested(
        "where", List.of(reached.get().get()), List.of(), scalar, Dtypes.of(scalar.type()));
  }

  private static boolean chooses(Scalar scalar) {
    return scalar instanceof Scalar.Case
        || (scalar instanceof Scalar.Call call && call.op() == Op.COALESCE);
  }

  /** Counts no further than is needed to exceed the limit. */
  private static int cost(Scalar scalar, int limit) {
    int total =
        scalar instanceof Scalar.Fail || scalar instanceof Scalar.Lambda
            ? CHEAP + 1
            : scalar instanceof Scalar.Call call ? cost(call.op()) : 0;
    for (Scalar child : scalar.children()) {
      if (total <= limit) {
        total += cost(child, limit - total);
      }
    }
    return total;
  }

  private static int cost(Op op) {
    return switch (op) {
      case HOST, SERIES, REPEAT, REGEX_GROUPS, REGEX_EXTRACT, REGEX_REPLACE -> CHEAP + 1;
      case REGEX_TEST, PARSE, FORMAT -> CHEAP / 4;
      default -> 1;
    };
  }

  /** The translator for those of its rows in which a condition is true. */
  private Expressions where(Supplier<Tree> condition) {
    List<Tree> built = new ArrayList<>();
    return new Expressions(
        block,
        Optional.of(
            () -> {
              if (built.isEmpty()) {
                Tree own = condition.get();
                built.add(block.share(reached.map(outer -> outer.get().and(own)).orElse(own)));
              }
              return built.get(0);
            }));
  }

  private static boolean areCheap(List<Scalar> scalars) {
    return scalars.stream().allMatch(scalar -> cost(scalar, CHEAP) <= CHEAP);
  }

  @Override
  public Tree visitSymbol(Symbol symbol) {
    return block.valueOf(symbol);
  }

  @Override
  public Tree visitConstant(Scalar.Constant constant) {
    return Literals.of(constant);
  }

  @Override
  public Tree visitCall(Scalar.Call call) {
    List<Scalar> operands = call.arguments();
    return switch (call.op()) {
      case AND -> pl("all_horizontal", inTurn(operands, value -> value.orElse(true)));
      case OR -> pl("any_horizontal", inTurn(operands, value -> value.orElse(false).not()));
      case COALESCE -> pl("coalesce", inTurn(operands, Tree::isNull));
      default -> PolarsPrimitives.of(new Operands(call, block));
    };
  }

  /** Operands of which each matters only where the earlier ones leave the result open. */
  private List<Tree> inTurn(List<Scalar> operands, UnaryOperator<Tree> leavesOpen) {
    if (areCheap(operands.subList(1, operands.size()))) {
      return operands.stream().map(this::compile).toList();
    }
    List<Tree> values = new ArrayList<>();
    Expressions open = this;
    for (Scalar operand : operands) {
      Tree value = block.share(open.compile(operand));
      values.add(value);
      open = open.where(() -> leavesOpen.apply(value));
    }
    return values;
  }

  @Override
  public Tree visitCase(Scalar.Case choice) {
    List<Scalar> parts = choice.children();
    boolean cheap = areCheap(parts.subList(1, parts.size()));
    Expressions open = this;
    List<Tree> conditions = new ArrayList<>();
    List<Tree> values = new ArrayList<>();
    for (Scalar.When branch : choice.branches()) {
      Tree given = open.compile(branch.condition());
      Tree condition = cheap ? given : block.share(given);
      conditions.add(condition);
      values.add(open.where(() -> condition).compile(branch.value()));
      open = open.where(() -> condition.orElse(false).not());
    }
    return Choices.first(conditions, values, open.compile(choice.otherwise()), block);
  }

  @Override
  public Tree visitLet(Scalar.Let let) {
    block.define(let.variable(), compile(let.value()));
    return compile(let.body());
  }

  @Override
  public Tree visitLambda(Scalar.Lambda lambda) {
    throw new IllegalStateException("a lambda is translated by the operation that takes it");
  }

  @Override
  public Tree visitFail(Scalar.Fail fail) {
    Tree message =
        compile(RenderedQuery.message(block.names().number(fail.failure()), fail.shown()));
    return block.column(helper("fail", block.column(message), Dtypes.of(fail.type())));
  }
}
