package dev.teckel.internal.execution.increment;

import static dev.teckel.internal.execution.increment.StoredState.relation;

import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.increment.Partials;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Scalars;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The results of single files that a checkpoint keeps, so that those files need not be read again.
 * Each run adds a batch with the results of its fresh files, whose last column is the file's key.
 */
final class KeptResults {
  /** Beyond this many, the batches are made one. */
  private static final int MOST_BATCHES = 100;

  /**
   * Results that are up to date.
   *
   * @param added the batch of the fresh files, if the others' have stayed as they were
   */
  record Updated(State.Kept kept, FileDifferences changes, Optional<String> added) {}

  private final Sources sources;
  private final StoredState files;
  private final State before;
  private final Map<String, Updated> used = new LinkedHashMap<>();

  KeptResults(Sources sources, StoredState files, State before) {
    this.sources = sources;
    this.files = files;
    this.before = before;
  }

  /** Those that this run has used. */
  synchronized List<State.Kept> used() {
    return used.values().stream().map(Updated::kept).toList();
  }

  /** The merge of the partial results of all files. */
  synchronized Updated totals(Partials partials) {
    String id =
        sources.digest(List.of(partials.node()), partials.node(), partials.rows().divided());
    if (used.containsKey(id)) {
      return Objects.requireNonNull(used.get(id));
    }
    List<DataType> types = partials.types();
    Updated batches =
        batches(id, partials.rows(), types, keyed -> relation(partials.ofFiles(keyed)), false);
    Optional<String> total = batches.kept().total();
    if (total.isEmpty() || batches.added().isPresent()) {
      // A batch is read without its keys, and so has the columns of a total.
      List<String> merged =
          total.isPresent()
              ? List.of(total.get(), batches.added().get())
              : batches.kept().batches();
      total = Optional.of(files.add(relation(partials.merged(files.read(merged, types).query()))));
    }
    State.Kept kept = new State.Kept(id, batches.kept().keys(), batches.kept().batches(), total);
    used.put(id, new Updated(kept, batches.changes(), batches.added()));
    return Objects.requireNonNull(used.get(id));
  }

  /** The rows of all files, whose order follows the files if they have one. */
  synchronized Updated rows(String id, RowWise rows, List<Column> columns, List<SortKey> order) {
    Function<RowWise.Keyed, Relation> batch =
        keyed ->
            Relation.of(
                keyed.plan(),
                Stream.concat(columns.stream(), Stream.of(Column.of("", keyed.key()))).toList(),
                order);
    used.put(id, batches(id, rows, types(columns), batch, !order.isEmpty()));
    return Objects.requireNonNull(used.get(id));
  }

  /** The kept rows of some batches, under the names of these columns. */
  Relation read(List<String> batches, List<Column> columns, boolean ordered) {
    Relation rows = files.read(batches, withKey(types(columns)));
    List<Symbol> symbols = rows.columns().symbols();
    return (batches.size() == 1 && ordered ? rows : byKey(rows, ordered))
        .showing(
            IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).with(symbols.get(i)))
                .toList());
  }

  private static Relation byKey(Relation rows, boolean ordered) {
    List<Symbol> symbols = rows.columns().symbols();
    List<SortKey> order = new ArrayList<>(rows.order());
    order.add(0, SortKey.ascending(symbols.get(symbols.size() - 1)));
    return rows.orderedBy(ordered ? order : List.of());
  }

  private static List<DataType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  /** The total stays only where batches are added, and then lacks the new one. */
  private Updated batches(
      String id,
      RowWise rows,
      List<DataType> types,
      Function<RowWise.Keyed, Relation> batch,
      boolean ordered) {
    Optional<State.Kept> old =
        before.kept().stream().filter(kept -> kept.id().equals(id)).findFirst();
    FileDifferences changes = sources.changes(rows.divided(), before, old.map(State.Kept::keys));
    if (changes.continues() && changes.fresh().isEmpty() && changes.removed().isEmpty()) {
      return new Updated(old.orElseThrow(), changes, Optional.empty());
    }
    String added = files.add(batch.apply(changes.read(rows, changes.fresh())));
    List<String> batches = new ArrayList<>(List.of(added));
    if (changes.continues()) {
      List<String> earlier = old.orElseThrow().batches();
      if (changes.removed().isEmpty() && earlier.size() < MOST_BATCHES) {
        batches.addAll(0, earlier);
        return new Updated(
            new State.Kept(id, changes.keys(), batches, old.get().total()),
            changes,
            Optional.of(added));
      }
      batches = List.of(joined(earlier, changes.removed(), added, withKey(types), ordered));
    }
    return new Updated(
        new State.Kept(id, changes.keys(), batches, Optional.empty()), changes, Optional.empty());
  }

  /** One batch in the place of some, without the results of removed files. */
  private String joined(
      List<String> earlier,
      Set<String> removed,
      String added,
      List<DataType> types,
      boolean ordered) {
    Relation old = files.read(earlier, types);
    List<Scalar> listed = new ArrayList<>(List.of(old.columns().symbols().get(types.size() - 1)));
    removed.forEach(key -> listed.add(Scalars.text(key)));
    Relation staying =
        removed.isEmpty()
            ? old
            : old.filter(Scalars.not(Scalars.op(Op.IN, SimpleType.BOOLEAN, listed)));
    return files.add(
        byKey(
            SetOperations.unionAll(List.of(staying, files.read(List.of(added), types))), ordered));
  }

  private static List<DataType> withKey(List<DataType> types) {
    return Stream.concat(types.stream(), Stream.of(SimpleType.STRING)).toList();
  }
}
