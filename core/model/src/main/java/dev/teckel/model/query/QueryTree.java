package dev.teckel.model.query;

import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.expr.SortItem;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A query, or a part of one that gives rows by itself. */
public sealed interface QueryTree {
  /** Calls the method of the visitor for this kind of node. */
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of node. */
  interface Visitor<R> {
    R visitBlock(Block node);

    R visitInlineRows(InlineRows node);

    R visitCompound(Compound node);

    R visitSlice(Slice node);

    R visitWith(With node);
  }

  /** One {@code SELECT} with its clauses. A star among the sort items stands for {@code ALL}. */
  record Block(
      boolean distinct,
      List<Item> items,
      Optional<TableTree> from,
      Optional<Expr> where,
      Optional<Grouping> groupBy,
      Optional<Expr> having,
      Optional<Expr> qualify,
      List<SortItem> orderBy,
      Span span)
      implements QueryTree {
    public Block {
      items = List.copyOf(items);
      if (items.isEmpty()) {
        throw new IllegalArgumentException("an item is needed");
      }
      orderBy = List.copyOf(orderBy);
    }

    /** {@code SELECT *}. */
    public static Block everything(TableTree table, Span span) {
      Expression star =
          new Expression(new Expr.Star(List.of(), List.of(), span), Optional.empty(), "*");
      return new Block(
          false,
          List.of(new Item(star, List.of())),
          Optional.of(table),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          span);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBlock(this);
    }
  }

  /** {@code VALUES}. */
  record InlineRows(List<List<Expr>> rows, Span span) implements QueryTree {
    public InlineRows {
      rows = rows.stream().map(List::copyOf).toList();
      if (rows.isEmpty() || rows.get(0).isEmpty()) {
        throw new IllegalArgumentException("a value is needed");
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitInlineRows(this);
    }
  }

  /** A run of two or more queries that one set operator joins. */
  record Compound(Operator operator, boolean all, List<QueryTree> branches, Span span)
      implements QueryTree {
    public Compound {
      branches = List.copyOf(branches);
      if (branches.size() < 2) {
        throw new IllegalArgumentException("two branches are needed");
      }
    }

    /** The set operators. */
    public enum Operator {
      UNION,
      INTERSECT,
      EXCEPT
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCompound(this);
    }
  }

  /** {@code LIMIT} and {@code OFFSET}. */
  record Slice(QueryTree query, long offset, OptionalLong count) implements QueryTree {
    public Slice {
      if (offset < 0 || count.orElse(0) < 0) {
        throw new IllegalArgumentException("a number of rows is negative");
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSlice(this);
    }
  }

  /** A query with common table expressions, each of which sees those before it. */
  record With(List<CommonTable> tables, QueryTree body) implements QueryTree {
    public With {
      tables = List.copyOf(tables);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitWith(this);
    }
  }

  /** An entry of a select list, with the names in {@code AS (a, b)} if it has those. */
  record Item(Expression value, List<String> names) {
    public Item {
      names = List.copyOf(names);
    }
  }

  /**
   * {@code GROUP BY}, with rollups and cubes written out as sets; no set stands for {@code ALL}.
   */
  record Grouping(List<List<Expr>> sets) {
    public Grouping {
      sets = sets.stream().map(List::copyOf).toList();
    }
  }

  /**
   * A named query.
   *
   * @param levels if it reads itself, how often it may
   */
  record CommonTable(
      String name, List<String> columns, QueryTree query, OptionalInt levels, Span span) {
    public CommonTable {
      columns = List.copyOf(columns);
    }
  }
}
