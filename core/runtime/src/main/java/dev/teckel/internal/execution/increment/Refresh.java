package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.backend.Increments.Update;
import dev.teckel.backend.Increments.Write;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.plan.bind.Column;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.increment.Obstacle;
import dev.teckel.internal.plan.increment.Partials;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.increment.RowWise;
import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.node.SortKey;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.Work;
import dev.teckel.model.run.Work.Way;
import dev.teckel.spi.Sink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An output with {@code refresh: incremental}, which always equals what a full run would write. */
final class Refresh implements IncrementalOutput {
  /** With so many files, the partitions are given up if a change has most of them read again. */
  private static final int ENOUGH_FILES = 16;

  private final Increments.Target target;
  private final PlanIncrements run;
  private final StoredState files;
  private final State before;
  private final Sources sources;
  private final KeptResults kept;
  private final Groupings totals;

  /** Why nothing that the destination holds can be used, if that is so. */
  private String whyAfresh = "the destination has no state yet";

  Refresh(Increments.Target target, StoredState files, PlanIncrements run) {
    this.target = target;
    this.files = files;
    this.run = run;
    before = load();
    sources = new Sources(name -> run.tracked(name).filter(input -> reads(name)), before);
    kept = new KeptResults(sources, files, before);
    totals = new Groupings(sources, kept, files, this::isWithheld);
  }

  private State load() {
    if (target.afresh()) {
      whyAfresh = "a full refresh was asked for";
      return State.NONE;
    }
    try {
      Optional<State> found = files.index();
      if (found.isPresent() && found.get().way() == Way.NEW_ROWS) {
        throw TeckelException.failed(
            SinkErrors.problem(
                    target.output(),
                    ErrorCode.PATH,
                    "was filled from an `incremental` input, and a refresh would lose the rows that its source no longer holds")
                .withHelp("if the source holds them all, run once with `--full-refresh`"));
      }
      if (found.isPresent() && !files.isCurrent()) {
        whyAfresh = "something else has changed the destination";
        return State.of(Way.FULL, "", "", found.get().inputs());
      }
      return found.orElse(State.NONE);
    } catch (IllegalArgumentException unreadable) {
      whyAfresh = "its state cannot be used, as " + unreadable.getMessage();
      return State.NONE;
    }
  }

  private boolean reads(String input) {
    return target.inputs().stream().anyMatch(own -> own.name().equals(input));
  }

  private boolean isWithheld(String input, String column) {
    return run.mask().isPersonal(input, column) && !run.holdsPersonalData(target.output().name());
  }

  @Override
  public Increments.Target target() {
    return target;
  }

  @Override
  public State before() {
    return before;
  }

  /** The same rows from kept results, if the tree has a grouping that this destination can keep. */
  Optional<Query> merged(Query tree) {
    try {
      return Optional.of(totals.of(tree.plan()))
          .filter(groupings -> !groupings.isEmpty())
          .map(groupings -> totals.merged(tree, groupings));
    } catch (Obstacle none) {
      return Optional.empty();
    }
  }

  @Override
  public String explain(Map<String, Relation> assets) {
    Ways ways = new Ways(target, assets, sources, totals);
    String way =
        switch (ways.best()) {
          case FILES ->
              "reads only new and changed files of " + names(ways.files().orElseThrow().divided());
          case PARTITIONS ->
              "computes only the partitions that are fed by changed files of "
                  + names(ways.partitions().orElseThrow().divided());
          case TOTALS ->
              "merges partial results, which it keeps for each file of "
                  + names(
                      ways.groupings().stream()
                          .flatMap(partials -> partials.rows().divided().stream())
                          .toList());
          default ->
              ways.tree().isPresent()
                  ? "takes a full run whenever an input has changed"
                  : "takes a full run each time";
        };
    return Stream.concat(Stream.of(way), ways.obstacles().stream())
        .collect(Collectors.joining("; "));
  }

  private static String names(List<Plan.Scan> scans) {
    return InputProblems.list(
        scans.stream().map(scan -> scan.table().origin().asset()).distinct().toList());
  }

  @Override
  public Update<Relation> update(
      Map<String, Relation> assets, Function<Map<String, Relation>, Relation> replanned) {
    Ways ways = new Ways(target, assets, sources, totals);
    Optional<Query> tree = ways.tree();
    OutputSource output = target.output();
    String plan =
        tree.map(
                rows ->
                    sources.digest(
                        List.of(
                            rows,
                            ways.frame().columns().names(),
                            output.format(),
                            TrackedInput.settings(output.options()))))
            .orElse("");
    if (tree.isPresent() && plan.equals(before.plan()) && inputs().allMatch(sources::isUnchanged)) {
      return unchanged(ways, before, "no input has changed");
    }
    boolean gaveUpPartitions = before.way() == Way.TOTALS && !ways.groupings().isEmpty();
    return switch (ways.best()) {
      case FILES ->
          target.offers() == Sink.Increments.PIECES ? pieces(ways, plan) : keptRows(ways, plan);
      case PARTITIONS -> gaveUpPartitions ? totals(ways, plan) : partitions(ways, plan);
      case TOTALS -> totals(ways, plan);
      default -> full(ways, plan, String.join("; ", ways.obstacles()));
    };
  }

  private Stream<TrackedInput> inputs() {
    return target.inputs().stream().flatMap(input -> run.tracked(input.name()).stream());
  }

  /**
   * No row changes, but files that came again have new stamps, and new checks have kept results.
   */
  private Update<Relation> unchanged(Ways ways, State state, String why) {
    Work work = new Work(Way.NONE, why);
    Set<State.Kept> all = new LinkedHashSet<>(state.kept());
    all.addAll(kept.used());
    State next = state.with(entries(), List.copyOf(all));
    if (next.equals(before) || !OutputWrites.takesAppends(target.output())) {
      return new Update<>(work, Optional.empty());
    }
    return new Update<>(
        work,
        Optional.of(
            new Write<>(
                OutputWrites.noRows(ways.frame()),
                OutputWrites.appending(target.output()),
                Set.of(),
                () -> files.next(next))));
  }

  private List<State.Input> entries() {
    return inputs().map(input -> input.entry(before.input(input.name()), input.files())).toList();
  }

  private Update<Relation> write(
      Work work, Relation rows, OutputSource how, Set<String> removed, Supplier<State> state) {
    return new Update<>(
        work,
        Optional.of(
            new Write<>(
                rows, how, removed, () -> files.next(state.get().with(entries(), kept.used())))));
  }

  private Update<Relation> overwrite(Work work, Relation rows, State state) {
    return write(work, rows, target.output(), Set.of(), () -> state);
  }

  private Update<Relation> full(Ways ways, String plan, String why) {
    return overwrite(
        new Work(Way.FULL, why), ways.frame(), State.of(Way.FULL, plan, "", List.of()));
  }

  /** A state whose division is the one before only if the unchanged files' rows still hold. */
  private State state(Way way, String plan, Plan tree, List<Plan.Scan> divided) {
    return State.of(way, plan, sources.digest(List.of(way, plan), tree, divided), List.of());
  }

  private FileDifferences changes(State state, List<Plan.Scan> divided) {
    return sources.changes(
        divided,
        before,
        Optional.of(before.keys()).filter(keys -> state.division().equals(before.division())));
  }

  private Work work(State state, FileDifferences changes, Plan tree, String detail) {
    return changes.continues()
        ? new Work(state.way(), detail)
        : new Work(Way.FULL, whyFull(state.plan(), tree, changes));
  }

  private String whyFull(String plan, Plan tree, FileDifferences changes) {
    if (before.plan().isEmpty()) {
      return whyAfresh;
    }
    List<Plan.Scan> scans = PlainPlans.scans(tree);
    if (!plan.equals(before.plan())) {
      return scans.stream()
          .flatMap(scan -> sources.changedColumn(scan).stream())
          .findFirst()
          .orElse(
              "its steps or options have changed, or a value that they take from the clock or the data");
    }
    return scans.stream()
        .filter(scan -> !changes.divides(scan))
        .map(sources::input)
        .filter(input -> !sources.isUnchanged(input))
        .map(input -> "input `" + input.name() + "`, which it looks up, has changed")
        .findFirst()
        .orElse("its files are divided anew, which later runs gain by");
  }

  /** Each file's rows are parts of their own, which come and go with it. */
  private Update<Relation> pieces(Ways ways, String plan) {
    RowWise rows = ways.files().orElseThrow();
    State state = state(Way.FILES, plan, rows.plan(), rows.divided());
    FileDifferences changes = changes(state, rows.divided());
    Set<String> filled = new HashSet<>(changes.unchanged());
    filled.retainAll(before.filled());
    RowWise.Keyed fresh = changes.read(rows, changes.fresh());
    PieceFiles pieces = run.inPieces(fresh.key());
    List<SortKey> order = new ArrayList<>(List.of(SortKey.ascending(fresh.key())));
    order.addAll(ways.writesOrder() ? ways.order() : List.of());
    // An overwrite leaves a part that keeps the columns, should there be no row.
    boolean appends = !filled.isEmpty();
    return write(
        work(state, changes, rows.plan(), changes.reading(changes.fresh().size())),
        Relation.of(fresh.plan(), ways.frame().columns().all(), order),
        appends ? OutputWrites.appending(target.output()) : target.output(),
        appends ? changes.removed() : Set.of(),
        () -> {
          filled.addAll(pieces.filled());
          return state.withFiles(changes.keys(), filled);
        });
  }

  /** One file or a table cannot tell one file's rows from another's, so a copy is kept that can. */
  private Update<Relation> keptRows(Ways ways, String plan) {
    RowWise rows = ways.files().orElseThrow();
    State state = state(Way.FILES, plan, rows.plan(), rows.divided());
    List<Column> columns = ways.frame().columns().all();
    KeptResults.Updated updated = kept.rows(state.division(), rows, columns, ways.order());
    FileDifferences changes = updated.changes();
    Optional<String> added =
        updated
            .added()
            .filter(batch -> ways.isTable() || changes.onlyFollow())
            .filter(batch -> OutputWrites.takesAppends(target.output()));
    return write(
        work(state, changes, rows.plan(), changes.reading(changes.fresh().size())),
        kept.read(
            added.map(List::of).orElse(updated.kept().batches()), columns, !ways.order().isEmpty()),
        added.isPresent() ? OutputWrites.appending(target.output()) : target.output(),
        Set.of(),
        () -> state);
  }

  private Update<Relation> partitions(Ways ways, String plan) {
    PartitionIndex index = ways.partitions().orElseThrow();
    State bare = state(Way.PARTITIONS, plan, index.tree().plan(), index.divided());
    FileDifferences changes = changes(bare, index.divided());
    PartitionIndex.Survey fresh;
    try {
      fresh = index.survey(changes, run.runs());
    } catch (Obstacle tooMany) {
      return ways.groupings().isEmpty()
          ? full(ways, plan, "it " + tooMany.getMessage())
          : totals(ways, plan);
    }
    Map<String, Set<List<Optional<String>>>> feeds = new LinkedHashMap<>(fresh.feeds());
    Set<List<Optional<String>>> affected = new LinkedHashSet<>();
    feeds.values().forEach(affected::addAll);
    changes.removed().forEach(key -> affected.addAll(before.feeds().getOrDefault(key, Set.of())));
    Set<String> needed = new HashSet<>(changes.fresh());
    for (String key : changes.unchanged()) {
      Set<List<Optional<String>>> fed = before.feeds().getOrDefault(key, Set.of());
      feeds.put(key, fed);
      if (fed.stream().anyMatch(affected::contains)) {
        needed.add(key);
      }
    }
    int old = changes.unchanged().size();
    if (old >= ENOUGH_FILES
        && 4 * (needed.size() - changes.fresh().size()) > 3 * old
        && !ways.groupings().isEmpty()) {
      return totals(ways, plan);
    }
    State state = bare.withFiles(changes.keys(), Set.of()).withFeeds(feeds);
    Work work =
        work(
            state,
            changes,
            index.tree().plan(),
            changes.reading(needed.size())
                + " for "
                + InputProblems.count(affected.size(), "partition"));
    if (!changes.continues()) {
      return overwrite(
          work, fresh.tree().map(tree -> relation(tree, ways)).orElse(ways.frame()), state);
    }
    if (affected.isEmpty()) {
      return unchanged(ways, state, "the files that changed have no rows for it");
    }
    return write(
        work,
        relation(index.restricted(changes, needed, affected), ways),
        OutputWrites.replacing(target.output(), index.condition(affected)),
        Set.of(),
        () -> state);
  }

  private Update<Relation> totals(Ways ways, String plan) {
    List<Partials> groupings = ways.groupings();
    Query tree = ways.tree().orElseThrow();
    Relation rows = relation(totals.merged(tree, groupings), ways);
    State state = State.of(Way.TOTALS, plan, "", List.of());
    FileDifferences most =
        groupings.stream()
            .map(partials -> kept.totals(partials).changes())
            .max(Comparator.comparingInt(changes -> changes.fresh().size()))
            .orElseThrow();
    return overwrite(
        work(state, most, tree.plan(), most.reading(most.fresh().size())), rows, state);
  }

  /** The rows of a tree that ends in the output's sort, if it has one. */
  private static Relation relation(Query tree, Ways ways) {
    return Relation.of(
        ways.order().isEmpty() ? tree.plan() : tree.plan().inputs().get(0),
        ways.frame().columns().all(),
        ways.order());
  }
}
