package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.internal.common.Names;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.increment.Obstacle;
import dev.teckel.internal.plan.increment.Partials;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.increment.RowPlaces;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.model.run.Work;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The ways in which an output's plan lets it be brought up to date. */
final class Ways {
  interface Analysis<T> {
    T of(Relation frame) throws Obstacle;
  }

  /** What an analysis found, or else what stood in its way. */
  record Found<T>(Optional<T> value, Supplier<String> obstacle) {}

  private final Increments.Target target;
  private final Map<String, Relation> assets;
  private final Sources sources;
  private final IdentityHashMap<Relation, Query> trees = new IdentityHashMap<>();
  private final Found<Query> tree;
  private final Found<RowWise> files;
  private final Found<PartitionIndex> partitions;
  private final Found<List<Partials>> groupings;

  /**
   * Those of a target.
   *
   * @param assets the frames that it is computed from, each after those that it reads
   */
  Ways(Increments.Target target, Map<String, Relation> assets, Sources sources, Groupings totals) {
    this.target = target;
    this.assets = assets;
    this.sources = sources;
    tree = find(this::tree);
    files = find(this::rowWise);
    partitions = findPartitions();
    groupings = find(frame -> totals.of(tree(frame).plan()));
  }

  Relation frame() {
    return Objects.requireNonNull(assets.get(target.output().name()));
  }

  /** The plan of the output's rows, if the same inputs always give the same. */
  Optional<Query> tree() {
    return tree.value();
  }

  /** Of the tree without its last sort, whose order is then that of the files. */
  Optional<RowWise> files() {
    return files.value();
  }

  Optional<PartitionIndex> partitions() {
    return partitions.value();
  }

  /** The groupings whose partial results can be kept. */
  List<Partials> groupings() {
    return groupings.value().orElse(List.of());
  }

  private Query tree(Relation frame) throws Obstacle {
    if (!trees.containsKey(frame)) {
      Query made = PlainPlans.of(isTable() ? frame.query() : frame.orderedQuery());
      sources.requireVersions(made.plan());
      trees.put(frame, made);
    }
    return Objects.requireNonNull(trees.get(frame));
  }

  /** A table's rows have no order. */
  boolean isTable() {
    return Location.of(target.output()).isDatabase();
  }

  /** Whether a full run promises the order of its rows, which Delta and partitions do not keep. */
  boolean writesOrder() {
    return partitionNames().isEmpty() && !target.output().format().equalsIgnoreCase("delta");
  }

  List<SortKey> order() {
    return isTable() ? List.of() : frame().order();
  }

  private RowWise rowWise(Relation frame) throws Obstacle {
    Query tree = tree(frame);
    boolean sorted = !isTable() && !frame.order().isEmpty();
    RowWise rows = RowWise.of(sorted ? tree.plan().inputs().get(0) : tree.plan(), sources);
    RowPlaces.of(tree);
    if (sorted && !rows.followsFiles(frame.order().get(0))) {
      throw new Obstacle("sorts rows of several files");
    }
    for (Column column : frame.columns().all()) {
      if (target.offers() != Sink.Increments.PIECES && !StoredState.holds(column.type())) {
        throw new Obstacle("has a column of " + column.type() + ", which cannot be kept");
      }
    }
    return rows;
  }

  private List<String> partitionNames() {
    return Stream.of(
            new OptionValues(target.output()).text("partitionBy").orElse("").split(",", -1))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** Nothing, without an obstacle, if the output has no partitions. */
  private Found<PartitionIndex> findPartitions() {
    List<String> names = partitionNames();
    if (names.isEmpty() || target.offers() != Sink.Increments.PIECES) {
      return new Found<>(Optional.empty(), () -> "");
    }
    return find(
        frame -> {
          List<Column> columns = new ArrayList<>();
          for (String name : names) {
            List<Integer> found = Names.matches(name, frame.columns().names());
            if (found.size() != 1) {
              throw new Obstacle("has no column `" + name + "`");
            }
            columns.add(frame.columns().all().get(found.get(0)));
          }
          Query tree = tree(frame);
          RowPlaces.of(tree);
          return new PartitionIndex(tree, columns, sources);
        });
  }

  /** The cheapest that the plan allows. One that spares the input that grows comes first. */
  Work.Way best() {
    Optional<Query> tree = this.tree.value();
    if (tree.isEmpty()) {
      return Work.Way.FULL;
    }
    if (files.value().filter(rows -> spares(rows.divided(), tree.get())).isPresent()) {
      return Work.Way.FILES;
    }
    if (partitions.value().filter(index -> spares(index.divided(), tree.get())).isPresent()) {
      return Work.Way.PARTITIONS;
    }
    if (!groupings().isEmpty()) {
      return Work.Way.TOTALS;
    }
    if (files.value().isPresent()) {
      return Work.Way.FILES;
    }
    return partitions.value().isPresent() ? Work.Way.PARTITIONS : Work.Way.FULL;
  }

  /** What prevents the ways that come before the best one. */
  List<String> obstacles() {
    Stream<Found<?>> before =
        switch (best()) {
          case PARTITIONS -> Stream.of(files);
          case TOTALS -> Stream.of(files, partitions);
          case FULL -> Stream.of(files, partitions, groupings);
          default -> Stream.of();
        };
    return before
        .map(found -> found.obstacle().get())
        .filter(text -> !text.isEmpty())
        .distinct()
        .toList();
  }

  /** Whether the input that is likeliest to change is among those that are divided. */
  private boolean spares(List<Plan.Scan> divided, Query tree) {
    return divided.stream().mapToLong(sources::of).max().orElse(0) >= sources.heaviest(tree.plan());
  }

  /** An obstacle is laid to the first asset that has it. */
  private <T> Found<T> find(Analysis<T> analysis) {
    try {
      return new Found<>(Optional.of(analysis.of(frame())), () -> "");
    } catch (Obstacle obstacle) {
      return new Found<>(
          Optional.empty(),
          () -> "asset `" + first(analysis, obstacle) + "` " + obstacle.getMessage());
    }
  }

  private String first(Analysis<?> analysis, Obstacle obstacle) {
    return assets.entrySet().stream()
        .filter(entry -> fails(analysis, entry.getValue(), obstacle))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow();
  }

  private static boolean fails(Analysis<?> analysis, Relation frame, Obstacle like) {
    try {
      analysis.of(frame);
      return false;
    } catch (Obstacle obstacle) {
      return Objects.equals(obstacle.getMessage(), like.getMessage());
    }
  }
}
