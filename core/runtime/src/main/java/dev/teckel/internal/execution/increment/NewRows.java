package dev.teckel.internal.execution.increment;

import static dev.teckel.internal.plan.scalar.Scalars.equal;
import static dev.teckel.internal.plan.scalar.Scalars.isNull;
import static dev.teckel.internal.plan.scalar.Scalars.op;
import static dev.teckel.model.type.SimpleType.BOOLEAN;
import static dev.teckel.model.type.SimpleType.LONG;

import dev.teckel.internal.connector.input.FileHistory;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.bind.SetOperations;
import dev.teckel.internal.plan.node.Measure;
import dev.teckel.internal.plan.node.Reducer;
import dev.teckel.internal.plan.scalar.Op;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.InputSource;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An input with {@code incremental: cursor}. Its source is asked once, from the earliest position.
 */
final class NewRows implements IncrementalInput {
  private final InputSource input;
  private final CursorColumn cursor;
  private final PlanRuns runs;
  private final List<Intake> destinations;
  private final boolean inStep;
  private final Relation fetched;
  private final Optional<String> last;

  /** The same in destinations that are in step, by which the next run knows that they are. */
  private final String tiesName = StoredState.newName();

  NewRows(
      InputSource input,
      IncrementOptions.Cursor options,
      Relation whole,
      List<Intake> destinations,
      PlanRuns runs) {
    this.input = input;
    this.runs = runs;
    this.destinations = destinations;
    cursor = new CursorColumn(input, options, whole);
    List<Optional<State.Position>> positions = destinations.stream().map(this::position).toList();
    inStep = positions.stream().distinct().count() == 1;
    Optional<String> earliest =
        positions.stream().anyMatch(at -> at.isEmpty() || !cursor.holds(at.get().value()))
            ? Optional.empty()
            : positions.stream()
                .map(position -> position.orElseThrow().value())
                .min(cursor::compare);
    fetched = runs.stored(earliest.map(value -> whole.filter(cursor.wanted(value))).orElse(whole));
    last = findLast();
  }

  private Optional<String> findLast() {
    Map<Symbol, Measure> figures = new LinkedHashMap<>();
    figures.put(new Symbol(cursor.key().type()), Measure.of(Reducer.MAX, cursor.key()));
    figures.put(new Symbol(LONG), Measure.of(Reducer.COUNT).where(isNull(cursor.key())));
    Relation totals =
        fetched
            .aggregate(List.of(), figures)
            .showing(StoredState.numbered(List.copyOf(figures.keySet())));
    List<@Nullable Object> row = runs.fetch(totals, 1).get(0);
    if (row.get(1) instanceof Number nulls && nulls.longValue() > 0) {
      throw cursor.missingIn(nulls.longValue());
    }
    return Optional.ofNullable(row.get(0)).map(cursor::text);
  }

  /** A position in other rows, or of another column, tells nothing of these. */
  private Optional<State.Position> position(Intake destination) {
    Optional<State.Input> had = destination.had(input);
    Optional<State.Position> position =
        had.filter(entry -> entry.place().equals(TrackedInput.place(input)))
            .flatMap(State.Input::position)
            .filter(at -> at.cursor().equalsIgnoreCase(cursor.name()))
            .filter(at -> at.ties().isPresent() || destination.target().upserts());
    boolean hasRows =
        had.filter(entry -> entry.position().isPresent() || !entry.history().files().isEmpty())
            .isPresent();
    if (hasRows && position.isEmpty() && !destination.target().upserts()) {
      throw destination.problem(
          "has had rows of `"
              + input.name()
              + "` from another table, query or path, or by another cursor, and cannot tell which are new",
          "if these are other rows, give the input another name; or else run once with `--full-refresh`");
    }
    return position;
  }

  private Scalar from(String position) {
    return op(Op.GREATER_OR_EQUAL, BOOLEAN, cursor.key(), cursor.start(position));
  }

  private Relation at(String value) {
    return fetched.filter(equal(cursor.key(), cursor.value(value)));
  }

  @Override
  public Relation rows() {
    return inStep ? newTo(destinations.get(0)) : fetched;
  }

  private Relation newTo(Intake destination) {
    State.Position position = position(destination).orElse(null);
    // Without rows, nothing tells a type that the position would fit.
    if (position == null || last.isEmpty()) {
      return fetched;
    }
    if (cursor.looksBack() || position.ties().isEmpty()) {
      return fetched.filter(from(position.value()));
    }
    Relation later =
        fetched.filter(op(Op.GREATER, BOOLEAN, cursor.key(), cursor.value(position.value())));
    if (seen(position, destination)
        .doubtful(at(position.value()), cursor.name())
        .filter(this::hasAny)
        .isPresent()) {
      throw cursor.unfit(
          "has its last value in old and new rows that differ only in a column whose type has changed",
          "declare that column's old type in `schema`, or run once with `--full-refresh`");
    }
    return SetOperations.unionAll(
            List.of(seen(position, destination).without(at(position.value())), later))
        .finish(input.origin());
  }

  @Override
  public Share shareOf(Intake destination) {
    Optional<State.Position> position = position(destination);
    Relation rows = newTo(destination);
    boolean hasNews = hasAny(rows);
    Optional<State.Position> next =
        last.filter(value -> hasNews)
            .filter(
                value -> position.map(at -> cursor.compare(value, at.value()) >= 0).orElse(true))
            .map(value -> positionAt(value, position, destination))
            .or(() -> position);
    String which = position.isPresent() ? "the new rows of `" : "all rows of `";
    return new Share(
        Optional.of(rows).filter(own -> !inStep),
        Optional.of(which + input.name() + "`").filter(news -> hasNews),
        new State.Input(
            input.name(),
            TrackedInput.place(input),
            "",
            "",
            0,
            Map.of(),
            FileHistory.NONE,
            next,
            Optional.empty()));
  }

  private boolean hasAny(Relation rows) {
    return !runs.fetch(rows.unordered().showing(List.of(rows.columns().all().get(0))), 1).isEmpty();
  }

  private static Ties seen(State.Position position, Intake destination) {
    List<DataType> types = Collections.nCopies(position.columns().size(), SimpleType.STRING);
    return new Ties(
        destination.files().read(List.of(position.ties().orElseThrow()), types),
        position.columns(),
        position.types());
  }

  /**
   * While the last value stays, the rows that had it before are remembered, even if they have gone.
   */
  private State.Position positionAt(
      String value, Optional<State.Position> before, Intake destination) {
    if (cursor.looksBack()) {
      return new State.Position(cursor.name(), value, Optional.empty(), List.of(), Map.of());
    }
    boolean adds =
        before
            .filter(old -> old.ties().isPresent() && cursor.compare(old.value(), value) == 0)
            .isPresent();
    Ties ties = adds ? seen(before.orElseThrow(), destination).and(at(value)) : Ties.of(at(value));
    return new State.Position(
        cursor.name(),
        value,
        Optional.of(
            destination
                .files()
                .add(ties.digests(), adds && !inStep ? StoredState.newName() : tiesName)),
        ties.columns(),
        ties.types());
  }
}
