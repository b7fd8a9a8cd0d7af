package dev.teckel.model.query;

import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.combine.JoinType;
import java.util.List;
import java.util.Optional;

/** What follows {@code FROM}. */
public sealed interface TableTree {
  /** Calls the method of the visitor for this kind of node. */
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of node. */
  interface Visitor<R> {
    R visitAsset(Asset node);

    R visitCommon(Common node);

    R visitDerived(Derived node);

    R visitGenerated(Generated node);

    R visitAliased(Aliased node);

    R visitJoined(Joined node);

    R visitPivoted(Pivoted node);

    R visitUnpivoted(Unpivoted node);
  }

  /** An asset of the pipeline. */
  record Asset(AssetRef asset) implements TableTree {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAsset(this);
    }
  }

  /** A common table expression, named as its definition spells it. */
  record Common(String name, Span span) implements TableTree {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCommon(this);
    }
  }

  /** A query in parentheses. A lateral one sees the columns to its left. */
  record Derived(QueryTree query, boolean lateral) implements TableTree {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDerived(this);
    }
  }

  /** The rows of a generator, which sees the columns to its left. */
  record Generated(Expr.Call call) implements TableTree {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitGenerated(this);
    }
  }

  /** A table under another name, and its columns too if any are listed. */
  record Aliased(TableTree table, String name, List<String> columns, Span span)
      implements TableTree {
    public Aliased {
      columns = List.copyOf(columns);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAliased(this);
    }
  }

  /** A join on a condition, on the columns that are named, or on all common ones if natural. */
  record Joined(
      JoinType type,
      TableTree left,
      TableTree right,
      Optional<Expr> on,
      List<Expr.Name> using,
      boolean natural,
      Span span)
      implements TableTree {
    public Joined {
      using = List.copyOf(using);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitJoined(this);
    }
  }

  /** {@code PIVOT}, with one value in each heading for each of the columns. */
  record Pivoted(
      TableTree table,
      List<Expression> aggregates,
      List<Expr> columns,
      List<Heading> headings,
      Span span)
      implements TableTree {
    public Pivoted {
      aggregates = List.copyOf(aggregates);
      columns = List.copyOf(columns);
      headings = List.copyOf(headings);
      Heading.requireWidth(headings, columns.size());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitPivoted(this);
    }
  }

  /** {@code UNPIVOT}, with one column in each heading for each of the value columns. */
  record Unpivoted(
      TableTree table,
      boolean keepNulls,
      List<String> valueColumns,
      String nameColumn,
      List<Heading> headings,
      Span span)
      implements TableTree {
    public Unpivoted {
      valueColumns = List.copyOf(valueColumns);
      headings = List.copyOf(headings);
      Heading.requireWidth(headings, valueColumns.size());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnpivoted(this);
    }
  }

  /** An entry of the list after {@code IN}, with its alias or else the name that it implies. */
  record Heading(List<Expr> parts, String name) {
    public Heading {
      parts = List.copyOf(parts);
    }

    private static void requireWidth(List<Heading> headings, int width) {
      if (headings.isEmpty()
          || headings.stream().anyMatch(heading -> heading.parts.size() != width)) {
        throw new IllegalArgumentException("headings of " + width + " parts are needed");
      }
    }
  }
}
