package dev.teckel.internal.parser.tree;

import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Walks syntax trees. */
public final class Exprs {
  private static final Set<String> CLOCKS = Set.of("current_date", "current_timestamp");
  private static final Children CHILDREN = new Children();

  private Exprs() {}

  /** The nodes directly under one, in the order written. */
  public static List<Expr> children(Expr node) {
    return node.accept(CHILDREN);
  }

  /** A node and all that are under it, each before its children. */
  public static List<Expr> descendants(Expr root) {
    List<Expr> nodes = new ArrayList<>();
    collect(root, nodes);
    return nodes;
  }

  /** Those of one kind. */
  public static <T extends Expr> List<T> descendants(Expr root, Class<T> kind) {
    return descendants(root).stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** What a connective joins, at any depth; for anything else, the condition itself. */
  public static List<Expr> operands(Expr condition, Expr.Logical.Operator operator) {
    return condition instanceof Expr.Logical run && run.operator() == operator
        ? run.operands().stream().flatMap(operand -> operands(operand, operator).stream()).toList()
        : List.of(condition);
  }

  public static List<Expr> conjuncts(Expr condition) {
    return operands(condition, Expr.Logical.Operator.AND);
  }

  /** Whether a name is one of the functions that SQL calls without parentheses. */
  public static boolean isClock(Expr.Name name) {
    return CLOCKS.contains(String.join(".", name.parts()).toLowerCase(Locale.ROOT));
  }

  /** The last part of a dotted name. */
  public static String last(Expr.Name name) {
    return name.parts().get(name.parts().size() - 1);
  }

  /** The same call of another function. */
  public static Expr.Call renamed(Expr.Call call, String function) {
    return new Expr.Call(
        function,
        call.arguments(),
        call.distinct(),
        call.orderBy(),
        call.ignoreNulls(),
        call.filter(),
        call.window(),
        call.span());
  }

  /** The parts of each subquery in a tree, at any depth. */
  public static List<QueryParts> subqueries(Expr root) {
    return descendants(root, Expr.Subquery.class).stream()
        .map(node -> QueryParts.of(node.query()))
        .toList();
  }

  private static void collect(Expr node, List<Expr> nodes) {
    nodes.add(node);
    for (Expr child : children(node)) {
      collect(child, nodes);
    }
  }

  private static final class Children implements Expr.Visitor<List<Expr>> {
    @Override
    public List<Expr> visitLiteral(Expr.Literal node) {
      return List.of();
    }

    @Override
    public List<Expr> visitName(Expr.Name node) {
      return List.of();
    }

    @Override
    public List<Expr> visitStar(Expr.Star node) {
      return List.copyOf(node.except());
    }

    @Override
    public List<Expr> visitUnary(Expr.Unary node) {
      return List.of(node.operand());
    }

    @Override
    public List<Expr> visitBinary(Expr.Binary node) {
      return List.of(node.left(), node.right());
    }

    @Override
    public List<Expr> visitLogical(Expr.Logical node) {
      return node.operands();
    }

    @Override
    public List<Expr> visitIsNull(Expr.IsNull node) {
      return List.of(node.operand());
    }

    @Override
    public List<Expr> visitIn(Expr.In node) {
      return Stream.concat(Stream.of(node.operand()), node.values().stream()).toList();
    }

    @Override
    public List<Expr> visitBetween(Expr.Between node) {
      return List.of(node.operand(), node.low(), node.high());
    }

    @Override
    public List<Expr> visitMatch(Expr.Match node) {
      return List.of(node.operand(), node.pattern());
    }

    @Override
    public List<Expr> visitCase(Expr.Case node) {
      List<Expr> children = new ArrayList<>();
      node.operand().ifPresent(children::add);
      for (Expr.Case.When branch : node.branches()) {
        children.add(branch.condition());
        children.add(branch.value());
      }
      node.otherwise().ifPresent(children::add);
      return children;
    }

    @Override
    public List<Expr> visitCast(Expr.Cast node) {
      return List.of(node.operand());
    }

    @Override
    public List<Expr> visitCall(Expr.Call node) {
      List<Expr> children = new ArrayList<>();
      node.arguments().forEach(argument -> children.add(argument.value()));
      node.orderBy().forEach(item -> children.add(item.value()));
      node.filter().ifPresent(children::add);
      if (node.window().isPresent()) {
        WindowSpec window = node.window().get();
        children.addAll(window.partitionBy());
        window.orderBy().forEach(item -> children.add(item.value()));
        window.frame().flatMap(frame -> frame.start().offset()).ifPresent(children::add);
        window.frame().flatMap(frame -> frame.end().offset()).ifPresent(children::add);
      }
      return children;
    }

    @Override
    public List<Expr> visitField(Expr.Field node) {
      return List.of(node.operand());
    }

    @Override
    public List<Expr> visitIndex(Expr.Index node) {
      return List.of(node.operand(), node.index());
    }

    @Override
    public List<Expr> visitSubquery(Expr.Subquery node) {
      return Stream.concat(
              node.operands().stream(), QueryParts.of(node.query()).expressions().stream())
          .toList();
    }

    @Override
    public List<Expr> visitLambda(Expr.Lambda node) {
      return List.of(node.body());
    }
  }
}
