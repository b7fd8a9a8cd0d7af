package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.backend.Increments.Update;
import dev.teckel.backend.Increments.Write;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.increment.RepeatedRows;
import dev.teckel.model.InputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** An output that is computed from inputs with the option {@code incremental}. */
final class Intake implements IncrementalOutput {
  private final Increments.Target target;
  private final StoredState files;
  private final PlanIncrements run;
  private final State before;
  private final List<InputSource> inputs;

  Intake(Increments.Target target, StoredState files, PlanIncrements run) {
    this.target = target;
    this.files = files;
    this.run = run;
    inputs = target.inputs().stream().filter(IncrementOptions::isIncremental).toList();
    State found = load();
    before = target.afresh() ? State.NONE : found;
    if (!target.afresh() || rebuilds()) {
      inputs.forEach(input -> had(found, input).ifPresent(this::requireOwn));
    }
    for (State.Input other : rebuilds() ? others(found) : List.<State.Input>of()) {
      throw problem(
          "also holds the rows of an input `" + other.name() + "`, which a full refresh would lose",
          "delete the destination, and run each pipeline that writes it");
    }
  }

  private State load() {
    try {
      Optional<State> found = files.index();
      if (found.isEmpty() && target.exists() && appends() && !target.afresh()) {
        note("has no state yet, so all that its inputs hold is added to what is there");
      }
      if (found.isPresent() && !files.isCurrent() && !target.afresh()) {
        run.report(
            Diagnostic.warning(
                    "something else has changed the destination of output `"
                        + target.output().name()
                        + "`; rows that it removed do not come again")
                .at(target.output().origin())
                .withHelp(
                    "if it was only copied or added to, do nothing; the next new rows end this warning"));
      }
      return found.orElse(State.NONE);
    } catch (IllegalArgumentException unreadable) {
      if (target.afresh()) {
        return State.NONE;
      }
      throw problem(
          "cannot tell which rows it has had from its state, as " + unreadable.getMessage(),
          "to write all that the inputs hold anew, run with `--full-refresh`");
    }
  }

  /** Rows that one pipeline has taken would never reach the other's steps. */
  void requireOwn(State.Input entry) {
    Increments.Taker now = target.taker();
    Increments.Taker last = entry.taker().orElse(now);
    String had = "has had the rows of `" + entry.name() + "` through ";
    if (!last.pipeline().equals(now.pipeline()) && !last.steps().equals(now.steps())) {
      throw problem(
          had
              + "other steps, those of the pipeline `"
              + last.pipeline()
              + "`, so these would miss them",
          "use one pipeline with a `union`, or a destination for each; if this is that pipeline"
              + " under another name, give it `pipeline: {name: "
              + last.pipeline()
              + "}`");
    }
    if (!target.afresh()
        && !now.variableLines().isEmpty()
        && last.variableLines().equals(now.variableLines())
        && !last.filters().equals(now.filters())) {
      throw problem(
          had + "a filter with other values of its variables, so these values would miss them",
          "give each value a destination of its own, or filter on all values at once");
    }
  }

  TeckelException problem(String predicate, String help) {
    return TeckelException.failed(
        SinkErrors.problem(target.output(), ErrorCode.PATH, predicate).withHelp(help));
  }

  private void requireNoRepeats(Map<String, Relation> assets) {
    Set<String> whole = new HashSet<>();
    target.inputs().forEach(input -> whole.add(input.name()));
    inputs.forEach(input -> whole.remove(input.name()));
    Optional<String> repeated =
        Optional.ofNullable(assets.get(target.output().name()))
            .filter(rows -> appends() && !whole.isEmpty())
            .flatMap(rows -> RepeatedRows.in(rows.plan(), whole));
    if (repeated.isPresent()) {
      throw new OptionValues(target.output())
          .invalid(
              "could get rows of input `"
                  + repeated.get()
                  + "` again in each run, whichever rows are new",
              "make that input `incremental` too, or only look it up, or give the output"
                  + " `upsertKeys`; or use `refresh: incremental` on the output instead");
    }
  }

  /** Appending all rows again would repeat them. */
  private boolean rebuilds() {
    return target.afresh() && appends();
  }

  private boolean appends() {
    return target.output().mode() == WriteMode.APPEND && !target.upserts();
  }

  private void note(String predicate) {
    run.report(Diagnostic.note("output `" + target.output().name() + "` " + predicate));
  }

  @Override
  public Increments.Target target() {
    return target;
  }

  @Override
  public State before() {
    return before;
  }

  StoredState files() {
    return files;
  }

  /** What it has had of an input: under its name, or else under an old name at the same place. */
  Optional<State.Input> had(InputSource input) {
    return had(before, input);
  }

  private Optional<State.Input> had(State state, InputSource input) {
    return state
        .input(input.name())
        .or(
            () ->
                state.inputs().stream()
                    .filter(old -> old.place().equals(TrackedInput.place(input)))
                    .filter(old -> inputs.stream().noneMatch(own -> own.name().equals(old.name())))
                    .findFirst());
  }

  List<State.Input> others() {
    return others(before);
  }

  /** The entries of inputs that other pipelines have, or that this one had. */
  private List<State.Input> others(State state) {
    Set<String> own = new HashSet<>();
    inputs.forEach(input -> had(state, input).ifPresent(old -> own.add(old.name())));
    return state.inputs().stream().filter(old -> !own.contains(old.name())).toList();
  }

  @Override
  public String explain(Map<String, Relation> assets) {
    requireNoRepeats(assets);
    return "gets each row of "
        + InputProblems.list(inputs.stream().map(InputSource::name).toList())
        + " once";
  }

  @Override
  public Update<Relation> update(
      Map<String, Relation> assets, Function<Map<String, Relation>, Relation> replanned) {
    requireNoRepeats(assets);
    List<State.Input> entries = new ArrayList<>(others(before));
    Map<String, Relation> own = new HashMap<>();
    List<String> news = new ArrayList<>();
    for (InputSource input : inputs) {
      IncrementalInput.Share share = run.incremental(input.name()).shareOf(this);
      entries.add(share.entry().takenBy(target.taker()));
      share.rows().ifPresent(rows -> own.put(input.name(), rows));
      share.news().ifPresent(news::add);
    }
    if (news.isEmpty() && target.exists() && !target.afresh()) {
      return new Update<>(new Work(Work.Way.NONE, "nothing is new"), Optional.empty());
    }
    return new Update<>(
        new Work(Work.Way.NEW_ROWS, news.isEmpty() ? "nothing is new" : String.join("; ", news)),
        Optional.of(
            new Write<>(
                own.isEmpty()
                    ? Objects.requireNonNull(assets.get(target.output().name()))
                    : replanned.apply(own),
                rebuilds() ? OutputWrites.overwriting(target.output()) : target.output(),
                Set.of(),
                () -> files.next(State.of(Work.Way.NEW_ROWS, "", "", entries)))));
  }
}
