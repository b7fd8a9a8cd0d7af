package dev.teckel.internal.parser.tree;

import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Walks syntax trees. */
public final class Exprs {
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

  /** The parts of each subquery in a tree, at any depth. */
  public static List<QueryParts> subqueries(Expr root) {
    return descendants(root).stream()
        .filter(Expr.Subquery.class::isInstance)
        .map(node -> QueryParts.of(((Expr.Subquery) node).query()))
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
