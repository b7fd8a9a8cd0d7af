package dev.teckel.internal.plan.node;

import static dev.teckel.internal.plan.scalar.Scalars.FALSE;
import static dev.teckel.internal.plan.scalar.Scalars.nullOf;

import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A relational operator over symbols. A plan is a tree but for {@link Shared}, the only node that
 * may have several parents. Compare nodes by identity, never by value.
 */
public sealed interface Plan {
  /** The symbols that its rows hold. */
  List<Symbol> outputs();

  List<Plan> inputs();

  <R> R accept(Visitor<R> visitor);

  /** The operators of a kind in a tree without shared nodes, each before its inputs. */
  default <T extends Plan> List<T> find(Class<T> kind) {
    List<T> found = new ArrayList<>(kind.isInstance(this) ? List.of(kind.cast(this)) : List.of());
    inputs().forEach(input -> found.addAll(input.find(kind)));
    return found;
  }

  /** One method for each operator. */
  interface Visitor<R> {
    R visitScan(Scan node);

    R visitStored(Stored node);

    R visitValues(Values node);

    R visitProject(Project node);

    R visitFilter(Filter node);

    R visitAggregate(Aggregate node);

    R visitWindow(Window node);

    R visitJoin(Join node);

    R visitAsOfJoin(AsOfJoin node);

    R visitSetOperation(SetOperation node);

    R visitSort(Sort node);

    R visitLimit(Limit node);

    R visitUnnest(Unnest node);

    R visitHint(Hint node);

    R visitRawSql(RawSql node);

    R visitShared(Shared node);
  }

  /** An operator of one input, whose columns it passes on unless it says otherwise. */
  sealed interface Unary extends Plan {
    Plan input();

    @Override
    default List<Plan> inputs() {
      return List.of(input());
    }

    @Override
    default List<Symbol> outputs() {
      return input().outputs();
    }
  }

  /** An operator without inputs. */
  sealed interface Leaf extends Plan {
    @Override
    default List<Plan> inputs() {
      return List.of();
    }
  }

  /**
   * Reads columns of an input by position; the ordinal grows with the input's own order.
   *
   * @param conditions rows that fail one are not needed, but may still come
   * @param limit nor are those after so many that meet them all
   */
  record Scan(
      InputTable table,
      Map<Symbol, Integer> columns,
      Optional<Symbol> ordinal,
      List<Scalar> conditions,
      OptionalLong limit)
      implements Leaf {
    public Scan(InputTable table, Map<Symbol, Integer> columns, Optional<Symbol> ordinal) {
      this(table, columns, ordinal, List.of(), OptionalLong.empty());
    }

    @Override
    public List<Symbol> outputs() {
      return both(columns.keySet(), ordinal.stream().toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitScan(this);
    }
  }

  /** Reads columns of a table that the engine keeps for this run, by position. */
  record Stored(String table, Map<Symbol, Integer> columns) implements Leaf {
    @Override
    public List<Symbol> outputs() {
      return List.copyOf(columns.keySet());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitStored(this);
    }
  }

  /** Rows of constants. */
  record Values(List<Symbol> outputs, List<List<Scalar>> rows) implements Leaf {
    /** No rows, in a form that SQL can say. */
    public static Plan none(List<Symbol> outputs) {
      List<Scalar> nulls = outputs.stream().map(column -> nullOf(column.type())).toList();
      return new Filter(new Values(outputs, List.of(nulls)), FALSE);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitValues(this);
    }
  }

  /** Passes some columns on, and computes others. */
  record Project(Plan input, List<Symbol> kept, Map<Symbol, Scalar> computed) implements Unary {
    @Override
    public List<Symbol> outputs() {
      return both(kept, computed.keySet());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitProject(this);
    }
  }

  /** Keeps the rows for which the condition is true. */
  record Filter(Plan input, Scalar condition) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFilter(this);
    }
  }

  /**
   * One row for each group of each set of keys; an empty set gives a row even where the input has
   * none.
   */
  record Aggregate(
      Plan input, List<Symbol> keys, List<List<Symbol>> sets, Map<Symbol, Measure> measures)
      implements Unary {
    @Override
    public List<Symbol> outputs() {
      return both(keys, measures.keySet());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAggregate(this);
    }
  }

  /** Adds measures, each over a window of rows. */
  record Window(Plan input, Map<Symbol, Windowed> measures) implements Unary {
    @Override
    public List<Symbol> outputs() {
      return both(input.outputs(), measures.keySet());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitWindow(this);
    }
  }

  /** Joins inputs that have no symbol in common. A cross join is an inner one on true. */
  record Join(JoinType type, Plan left, Plan right, Scalar condition) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return type == JoinType.LEFT_SEMI || type == JoinType.LEFT_ANTI
          ? left.outputs()
          : both(left.outputs(), right.outputs());
    }

    @Override
    public List<Plan> inputs() {
      return List.of(left, right);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitJoin(this);
    }
  }

  /**
   * Gives each left row the closest right row that matches, or NULLs.
   *
   * @param keys equalities, each of a left and a right symbol
   * @param closeness one inequality of a left and a right symbol
   */
  record AsOfJoin(Plan left, Plan right, List<Scalar> keys, Scalar closeness) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return both(left.outputs(), right.outputs());
    }

    @Override
    public List<Plan> inputs() {
      return List.of(left, right);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAsOfJoin(this);
    }
  }

  /** The set operations; a union that removes repeats is an aggregate over one that keeps them. */
  enum SetKind {
    UNION_ALL,
    INTERSECT,
    INTERSECT_ALL,
    EXCEPT,
    EXCEPT_ALL
  }

  /**
   * Combines queries by position.
   *
   * @param order for a union of ordered branches, two of the outputs: the number of the branch, and
   *     the ordinal within it; otherwise empty
   */
  record SetOperation(SetKind kind, List<Query> branches, List<Symbol> outputs, List<Symbol> order)
      implements Plan {
    @Override
    public List<Plan> inputs() {
      return branches.stream().map(Query::plan).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSetOperation(this);
    }
  }

  /**
   * Puts rows in order, and numbers them from 1 if there is an ordinal. Without keys it numbers
   * them as they come.
   */
  record Sort(Plan input, List<SortKey> keys, Optional<Symbol> ordinal) implements Unary {
    @Override
    public List<Symbol> outputs() {
      return both(input.outputs(), ordinal.stream().toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSort(this);
    }
  }

  /** Skips rows and keeps some of the rest, in the order of the keys if there are any. */
  record Limit(Plan input, List<SortKey> keys, long offset, OptionalLong count) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLimit(this);
    }
  }

  /** Repeats each row for every element of an array, with the element's position from 1. */
  record Unnest(
      Plan input, List<Symbol> kept, Symbol array, Symbol element, Optional<Symbol> position)
      implements Unary {
    @Override
    public List<Symbol> outputs() {
      return both(both(kept, List.of(element)), position.stream().toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnnest(this);
    }
  }

  /**
   * Tells an engine how to divide or join the rows, by one of Spark's names for that. It changes no
   * row.
   */
  record Hint(Plan input, String name, List<Scalar> parameters) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitHint(this);
    }
  }

  /** An asset as a user's query sees it. */
  record View(String name, List<String> columnNames, Query query) {}

  /**
   * A user's query, which the engine has checked; {@code engineTypes} are its own names for the
   * types of the result.
   */
  record RawSql(
      Origin origin, String text, List<View> views, List<Symbol> outputs, List<String> engineTypes)
      implements Plan {
    @Override
    public List<Plan> inputs() {
      return views.stream().map(view -> view.query().plan()).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitRawSql(this);
    }
  }

  /**
   * Rows that several operators read, and that must be the same for all.
   *
   * @param cut whether it must be stored even for one reader, because the plan has grown too deep
   */
  record Shared(Plan input, List<Symbol> outputs, boolean cut) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitShared(this);
    }
  }

  private static List<Symbol> both(Collection<Symbol> first, Collection<Symbol> second) {
    List<Symbol> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
