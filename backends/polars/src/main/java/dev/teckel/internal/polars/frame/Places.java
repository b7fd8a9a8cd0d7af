package dev.teckel.internal.polars.frame;

import static dev.teckel.internal.polars.tree.Tree.pl;
import static dev.teckel.internal.polars.tree.Tree.when;

import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.polars.scalar.Block;
import dev.teckel.internal.polars.scalar.Orders;
import dev.teckel.internal.polars.tree.Dtypes;
import dev.teckel.internal.polars.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Where each row of a sorted frame, its partition and its peers lie. Positions count from 0. */
final class Places {
  private final List<Symbol> partition;
  private final List<SortKey> order;
  private final Block block;
  private final Map<String, Tree> columns = new HashMap<>();

  Places(List<Symbol> partition, List<SortKey> order, Block block) {
    this.partition = partition;
    this.order = order;
    this.block = block;
  }

  Block block() {
    return block;
  }

  /** Whether any position was asked for, without which the rows need no sorting. */
  boolean areUsed() {
    return !columns.isEmpty();
  }

  private Tree once(String name, Supplier<Tree> value) {
    Tree known = columns.get(name);
    if (known == null) {
      known = block.column(value.get());
      columns.put(name, known);
    }
    return known;
  }

  Tree row() {
    return once("row", () -> pl("row_index").cast(Dtypes.INT64));
  }

  /** A column's value in another row, or NULL where the position is. */
  Tree at(Tree column, Tree position) {
    return position.equals(row()) ? column : Tree.helper("gather", column, position);
  }

  /** Whether a row is the first, or differs from the one before in one of the values. */
  Tree changes(Tree already, List<Symbol> values) {
    List<Tree> changes = new ArrayList<>(List.of(already));
    for (Symbol symbol : values) {
      Tree value = block.compile(symbol);
      changes.add(Orders.same(value, block.share(value.call("shift", 1)), symbol.type()).not());
    }
    return pl("any_horizontal", changes);
  }

  Tree opensPartition() {
    return once("opens", () -> changes(row().call("eq", 0), partition));
  }

  Tree opensPeers() {
    return once("opens peers", () -> changes(opensPartition(), SortKey.symbols(order)));
  }

  private List<Tree> columnsOf(List<Symbol> symbols) {
    return symbols.stream().map(block::compile).toList();
  }

  Tree first() {
    return once("first", () -> firstOfRun(opensPartition()));
  }

  Tree last() {
    return once("last", () -> lastOfRun(opensPartition()));
  }

  Tree firstPeer() {
    return once("first peer", () -> firstOfRun(opensPeers()));
  }

  Tree lastPeer() {
    return once("last peer", () -> lastOfRun(opensPeers()));
  }

  private Tree firstOfRun(Tree opens) {
    return when(opens, row()).call("forward_fill");
  }

  private Tree lastOfRun(Tree opens) {
    return when(opens.call("shift", -1).orElse(true), row()).call("backward_fill");
  }

  /** An aggregate of the whole partition, in each of its rows. */
  Tree ofPartition(Tree aggregate) {
    List<Tree> keys = columnsOf(partition.stream().distinct().toList());
    return block.column(keys.isEmpty() ? aggregate : aggregate.call("over", keys));
  }
}
