package dev.teckel.internal.execution.increment;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.text;

import dev.teckel.internal.parser.expr.ExpressionPrinter;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.increment.Obstacle;
import dev.teckel.internal.plan.increment.Partials;
import dev.teckel.internal.plan.increment.PartitionWise;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.plan.value.Texts;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.combine.JoinType;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells which files feed which partitions. A partition is the text of each of its values. */
final class PartitionIndex {
  /** The most pairs of a file and a partition that a checkpoint notes. */
  private static final int MOST_PAIRS = 1_000_000;

  private final Query tree;
  private final Sources sources;
  private final List<Column> columns;
  private final List<PartitionWise.Entry> entries;

  PartitionIndex(Query tree, List<Column> columns, Sources sources) throws Obstacle {
    for (Column column : columns) {
      DataType type = column.type();
      if (!type.isWhole()
          && !List.of(SimpleType.STRING, SimpleType.DATE, SimpleType.BOOLEAN).contains(type)) {
        throw new Obstacle("is partitioned by a " + type);
      }
    }
    this.tree = tree;
    this.sources = sources;
    this.columns = columns;
    entries = PartitionWise.of(tree.plan(), columns.stream().map(Column::symbol).toList(), sources);
  }

  Query tree() {
    return tree;
  }

  List<Plan.Scan> divided() {
    return entries.stream().flatMap(entry -> entry.rows().divided().stream()).toList();
  }

  /**
   * What the fresh files hold.
   *
   * @param feeds the partitions of each that has rows
   * @param tree the output's rows if all files are fresh, which need not read those again
   */
  record Survey(Map<String, Set<List<Optional<String>>>> feeds, Optional<Query> tree) {}

  /** Reads the fresh files. */
  Survey survey(FileDifferences changes, PlanRuns runs) throws Obstacle {
    Map<String, Set<List<Optional<String>>>> feeds = new LinkedHashMap<>();
    Optional<Partials> partials = changes.continues() ? Optional.empty() : partials();
    if (partials.isEmpty()) {
      for (PartitionWise.Entry entry : entries) {
        RowWise.Keyed rows = changes.read(entry.rows(), changes.fresh());
        add(rows, entry.partition(), feeds, runs);
      }
      return new Survey(feeds, Optional.empty());
    }
    RowWise.Keyed rows = changes.read(partials.get().rows(), changes.fresh());
    Relation stored = runs.stored(StoredState.relation(partials.get().ofFiles(rows)));
    PartitionWise.Grouping grouping = entries.get(0).grouping().orElseThrow();
    add(new RowWise.Keyed(stored.plan(), rows.key()), grouping.partition(), feeds, runs);
    IdentityHashMap<Plan, Plan> merged = new IdentityHashMap<>();
    merged.put(grouping.node(), partials.get().finished(stored.fresh().query()));
    return new Survey(feeds, Optional.of(PlainPlans.replace(tree, merged)));
  }

  /** The partial results from which both the partitions and the rows follow, if there are such. */
  private Optional<Partials> partials() {
    Optional<PartitionWise.Grouping> grouping = entries.get(0).grouping();
    try {
      return entries.size() == 1 && grouping.isPresent()
          ? Optional.of(Partials.of(grouping.get().node(), sources))
              .filter(partials -> partials.rows().divided().equals(divided()))
          : Optional.empty();
    } catch (Obstacle readTwice) {
      return Optional.empty();
    }
  }

  private static void add(
      RowWise.Keyed rows,
      List<Symbol> partition,
      Map<String, Set<List<Optional<String>>>> feeds,
      PlanRuns runs)
      throws Obstacle {
    List<Symbol> keys = new ArrayList<>(List.of(rows.key()));
    keys.addAll(partition);
    Relation pairs = StoredState.relation(new Query(rows.plan(), keys)).aggregate(keys, Map.of());
    List<List<@Nullable Object>> found = runs.fetch(pairs, MOST_PAIRS + 1);
    if (found.size() > MOST_PAIRS) {
      throw new Obstacle("has too many partitions for each file");
    }
    for (List<@Nullable Object> row : found) {
      feeds
          .computeIfAbsent(String.valueOf(row.get(0)), key -> new LinkedHashSet<>())
          .add(row.stream().skip(1).map(PartitionIndex::value).toList());
    }
  }

  /** Some stores have one partition for NULL and the empty string, so those two go together. */
  private static Optional<String> value(@Nullable Object fetched) {
    return Optional.ofNullable(fetched).map(String::valueOf).filter(text -> !text.isEmpty());
  }

  /** The tree with only the rows of some partitions, from only the files with some keys. */
  Query restricted(
      FileDifferences changes, Set<String> files, Set<List<Optional<String>>> partitions) {
    IdentityHashMap<Plan, Plan> narrowed = new IdentityHashMap<>();
    for (PartitionWise.Entry entry : entries) {
      List<Symbol> wanted = columns.stream().map(column -> new Symbol(SimpleType.STRING)).toList();
      List<List<Scalar>> rows =
          partitions.stream()
              .map(partition -> partition.stream().map(value -> text(value.orElse(""))).toList())
              .toList();
      Map<Symbol, Scalar> texts = new LinkedHashMap<>();
      List<Scalar> matches = new ArrayList<>();
      for (Symbol symbol : entry.partition()) {
        Symbol own = new Symbol(SimpleType.STRING);
        matches.add(equal(own, wanted.get(texts.size())));
        texts.put(own, Scalars.coalesce(Texts.of(symbol), text("")));
      }
      Plan read = changes.read(entry.rows(), files).plan();
      narrowed.put(
          entry.rows().plan(),
          new Plan.Join(
              JoinType.LEFT_SEMI,
              new Plan.Project(read, read.outputs(), texts),
              new Plan.Values(wanted, rows),
              Scalars.and(matches)));
    }
    return PlainPlans.replace(tree, narrowed);
  }

  /** The condition that the rows of some partitions meet. */
  String condition(Set<List<Optional<String>>> partitions) {
    return partitions.stream()
        .map(
            partition ->
                IntStream.range(0, columns.size())
                    .mapToObj(i -> test(columns.get(i), partition.get(i)))
                    .collect(Collectors.joining(" AND ", "(", ")")))
        .collect(Collectors.joining(" OR "));
  }

  private static String test(Column column, Optional<String> value) {
    String name = ExpressionPrinter.name(column.name());
    boolean isText = column.type() == SimpleType.STRING;
    if (value.isEmpty()) {
      return isText ? "(" + name + " IS NULL OR " + name + " = '')" : name + " IS NULL";
    }
    ExprBuilder make = new ExprBuilder(Span.NONE);
    Expr text = make.text(value.get());
    return name + " = " + ExpressionPrinter.print(isText ? text : make.cast(text, column.type()));
  }
}
