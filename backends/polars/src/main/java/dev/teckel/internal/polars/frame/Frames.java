package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.col;
import static dev.teckel.internal.polars.tree.Tree.helper;
import static dev.teckel.internal.polars.tree.Tree.lit;
import static dev.teckel.internal.polars.tree.Tree.named;
import static dev.teckel.internal.polars.tree.Tree.pl;

import dev.teckel.internal.plan.emulate.AsOfWindow;
import dev.teckel.internal.plan.emulate.GroupingSetUnion;
import dev.teckel.internal.plan.emulate.JoinKeys;
import dev.teckel.internal.plan.emulate.OuterJoins;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Composites;
import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.JoinKey;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.ScalarFacts;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Labels;
import dev.teckel.internal.polars.scalar.Orders;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import dev.teckel.model.source.combine.JoinType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Translates the operators of one query. A frame has a column for each output, and may have more.
 */
public final class Frames implements Plan.Visitor<Tree> {
  /** Polars counts rows in 32 bits. */
  private static final long MOST_ROWS = 0xFFFF_FFFFL;

  private final Labels names = new Labels();
  private final IdentityHashMap<Plan, Tree> shared = new IdentityHashMap<>();
  private final List<Tree> kept = new ArrayList<>();
  private final Windows windows = new Windows(names);

  /** The frame of a query, whose columns are {@code c0}, {@code c1} and so on. */
  public Tree of(Query query) {
    return select(
        query.plan().accept(this),
        IntStream.range(0, query.columns().size())
            .mapToObj(i -> col(names.of(query.columns().get(i))).alias("c" + i))
            .toList());
  }

  /** The frames to compute first, in order, which later ones read by their number. */
  public List<Tree> kept() {
    return List.copyOf(kept);
  }

  public List<Failure> failures() {
    return names.failures();
  }

  /** A frame without columns has no rows, so such rows carry a constant. */
  private Tree select(Tree frame, List<?> columns) {
    return columns.isEmpty()
        ? frame.call("with_columns", lit(true).alias("none")).call("select", "none")
        : frame.call("select", columns);
  }

  private Tree only(Tree frame, Plan node) {
    List<String> columns = names.of(node.outputs()).stream().distinct().toList();
    if (!columns.isEmpty()) {
      return select(frame, columns);
    }
    String filler = names.fresh();
    return frame.call("with_columns", lit(true).alias(filler)).call("select", filler);
  }

  /** Gives the outputs of a node the columns of a frame that go by position. */
  private Tree byPosition(Tree frame, Plan node, Map<Symbol, Integer> positions) {
    List<Tree> columns = new ArrayList<>();
    positions.forEach((symbol, at) -> columns.add(col("c" + at).alias(names.of(symbol))));
    return columns.isEmpty() ? only(frame, node) : select(frame, columns);
  }

  private Tree byPosition(Tree frame, Plan node) {
    Map<Symbol, Integer> positions = new LinkedHashMap<>();
    node.outputs().forEach(symbol -> positions.put(symbol, positions.size()));
    return byPosition(frame, node, positions);
  }

  @Override
  public Tree visitScan(Plan.Scan node) {
    throw new IllegalStateException("a scan is a table before a plan is translated");
  }

  @Override
  public Tree visitStored(Plan.Stored node) {
    return byPosition(helper("table", node.table()), node, node.columns());
  }

  @Override
  public Tree visitValues(Plan.Values node) {
    Block block = new Block(names);
    String row = names.fresh();
    List<Tree> columns = new ArrayList<>();
    for (Symbol output : node.outputs()) {
      int position = columns.size();
      List<Scalar> values = node.rows().stream().map(each -> each.get(position)).toList();
      Tree list = block.column(Composites.array(output.type(), values));
      columns.add(list.call("list.get", col(row)).alias(names.of(output)));
    }
    Tree numbers = pl("int_ranges", 0, node.rows().size()).alias(row);
    Tree one = block.over(pl("LazyFrame").call("select", numbers));
    return only(explode(one, List.of(row)).call("with_columns", columns), node);
  }

  private static Tree explode(Tree frame, List<String> columns) {
    return frame.call(
        "explode", columns, named("empty_as_null", false), named("keep_nulls", false));
  }

  @Override
  public Tree visitProject(Plan.Project node) {
    Tree input = node.input().accept(this);
    Block block = new Block(names);
    List<Tree> columns = new ArrayList<>();
    node.computed()
        .forEach((symbol, value) -> columns.add(block.compile(value).alias(names.of(symbol))));
    return only(columns.isEmpty() ? input : block.over(input).call("with_columns", columns), node);
  }

  /**
   * Each part of the condition is a filter that Polars can push down, but one that can fail reads a
   * working column, which keeps it in its place.
   */
  @Override
  public Tree visitFilter(Plan.Filter node) {
    Tree frame = node.input().accept(this);
    for (Scalar part : ScalarFacts.conjuncts(node.condition())) {
      if (!part.equals(Scalars.TRUE)) {
        Block block = new Block(names);
        Tree condition = block.compile(part);
        frame = block.over(frame).call("filter", condition);
      }
    }
    return frame;
  }

  @Override
  public Tree visitAggregate(Plan.Aggregate node) {
    return GroupingSetUnion.isPlain(node)
        ? only(Groups.of(node.input().accept(this), node.keys(), node.measures(), names), node)
        : GroupingSetUnion.of(node).accept(this);
  }

  @Override
  public Tree visitWindow(Plan.Window node) {
    return only(windows.of(node, node.input().accept(this)), node);
  }

  @Override
  public Tree visitJoin(Plan.Join node) {
    JoinKeys keys = JoinKeys.of(node);
    if (keys.residual().equals(Scalars.TRUE)) {
      Tree left = node.left().accept(this);
      Tree right = new Plan.Filter(node.right(), keys.rightFilter()).accept(this);
      return only(PolarsJoins.of(node.type(), left, right, keys.pairs(), names), node);
    }
    if (!JoinKeys.isInner(node)) {
      return OuterJoins.of(node).accept(this);
    }
    List<Scalar> equalities = keys.pairs().stream().map(JoinKey::condition).toList();
    Plan pairs = new Plan.Join(JoinType.INNER, node.left(), node.right(), Scalars.and(equalities));
    return new Plan.Filter(pairs, keys.residual()).accept(this);
  }

  @Override
  public Tree visitAsOfJoin(Plan.AsOfJoin node) {
    return AsOfWindow.of(node).accept(this);
  }

  @Override
  public Tree visitSetOperation(Plan.SetOperation node) {
    if (node.kind() != Plan.SetKind.UNION_ALL) {
      throw new IllegalStateException(node.kind() + " is replaced before a plan is translated");
    }
    return byPosition(pl("concat", node.branches().stream().map(this::of).toList()), node);
  }

  private Tree sorted(Plan input, List<SortKey> keys) {
    Tree frame = input.accept(this);
    return keys.isEmpty() ? frame : Orders.sorted(frame, "sort", keys, new Block(names));
  }

  @Override
  public Tree visitSort(Plan.Sort node) {
    Tree frame = sorted(node.input(), node.keys());
    if (node.ordinal().isEmpty()) {
      return frame;
    }
    String ordinal = names.of(node.ordinal().get());
    return frame
        .call("with_row_index", ordinal, 1)
        .call("with_columns", col(ordinal).cast(Dtypes.INT64));
  }

  @Override
  public Tree visitLimit(Plan.Limit node) {
    long offset = Math.min(node.offset(), MOST_ROWS);
    long count = Math.min(node.count().orElse(MOST_ROWS), MOST_ROWS - offset);
    return sorted(node.input(), node.keys()).call("slice", offset, count);
  }

  @Override
  public Tree visitUnnest(Plan.Unnest node) {
    Tree array = col(names.of(node.array()));
    List<String> spread = new ArrayList<>(List.of(names.of(node.element())));
    List<Tree> lists = new ArrayList<>(List.of(array.alias(spread.get(0))));
    if (node.position().isPresent()) {
      spread.add(names.of(node.position().get()));
      lists.add(pl("int_ranges", 1, array.call("list.len").plus(1)).alias(spread.get(1)));
    }
    return explode(only(node.input().accept(this).call("with_columns", lists), node), spread);
  }

  @Override
  public Tree visitHint(Plan.Hint node) {
    return node.input().accept(this);
  }

  @Override
  public Tree visitRawSql(Plan.RawSql node) {
    return byPosition(PolarsUserQueries.frame(node, this::of), node);
  }

  @Override
  public Tree visitShared(Plan.Shared node) {
    Tree known = shared.get(node);
    if (known == null) {
      kept.add(only(node.input().accept(this), node));
      known = helper("kept", kept.size() - 1);
      shared.put(node, known);
    }
    return known;
  }
}
