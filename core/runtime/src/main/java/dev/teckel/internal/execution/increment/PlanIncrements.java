package dev.teckel.internal.execution.increment;

import dev.teckel.backend.Increments;
import dev.teckel.backend.Increments.Update;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.execution.PlanInputs;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.internal.plan.bind.Columns;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.plan.increment.Obstacle;
import dev.teckel.internal.plan.increment.PlainPlans;
import dev.teckel.internal.plan.node.Query;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The incremental outputs of a run whose frames are plans, and the inputs that they follow. */
public final class PlanIncrements implements Increments<Relation> {
  private final PlanRuns runs;
  private final PlanInputs inputs;
  private final RunConnectors connectors;
  private final Map<OutputSource, IncrementalOutput> outputs = new LinkedHashMap<>();
  private final Map<String, TrackedInput> tracked = new ConcurrentHashMap<>();
  private final Map<String, IncrementalInput> incremental = new ConcurrentHashMap<>();
  private final Map<String, Columns> columns = new ConcurrentHashMap<>();
  private final Map<Symbol, PieceFiles> pieces = new ConcurrentHashMap<>();

  public PlanIncrements(PlanRuns runs, PlanInputs inputs, RunConnectors connectors) {
    this.runs = runs;
    this.inputs = inputs;
    this.connectors = connectors;
  }

  @Override
  public void follow(Target target) {
    StoredState files = new StoredState(target, runs, connectors);
    outputs.put(
        target.output(),
        IncrementOptions.refreshes(target.output())
            ? new Refresh(target, files, this)
            : new Intake(target, files, this));
  }

  /** Opens an input. One that is incremental gives only what some destination has not had. */
  public Relation read(InputSource located) {
    List<IncrementalOutput> readers = new ArrayList<>();
    InputSource declared = located;
    for (IncrementalOutput output : outputs.values()) {
      for (InputSource input : output.target().inputs()) {
        if (isSame(input, located)
            && (output instanceof Refresh || IncrementOptions.isIncremental(input))) {
          readers.add(output);
          declared = input;
        }
      }
    }
    return readers.isEmpty() ? inputs.describe(located) : read(located, declared, readers);
  }

  /** A sink may read its destination under the name of the input that is written there. */
  private boolean isSame(InputSource declared, InputSource located) {
    return declared.origin().equals(located.origin())
        && !tracked.containsKey(located.name())
        && !incremental.containsKey(located.name());
  }

  private Relation read(
      InputSource located, InputSource declared, List<IncrementalOutput> readers) {
    String name = declared.name();
    List<Intake> intakes =
        readers.stream().filter(Intake.class::isInstance).map(Intake.class::cast).toList();
    Optional<IncrementOptions.Cursor> cursor = IncrementOptions.cursor(declared);
    if (cursor.isPresent()) {
      incremental.put(
          name, new NewRows(declared, cursor.get(), inputs.describe(located), intakes, runs));
      return incremental(name).rows();
    }
    List<State.Input> entries =
        readers.stream()
            .flatMap(
                reader ->
                    (reader instanceof Intake intake
                            ? intake.had(declared)
                            : reader.before().input(name))
                        .stream())
            .toList();
    Workspace workspace = connectors.workspace();
    Relation whole =
        inputs.describe(
            located, TrackedInput.history(declared, entries, workspace), !intakes.isEmpty());
    TrackedInput input = new TrackedInput(declared, inputs.tableOf(whole), workspace);
    tracked.put(name, input);
    if (intakes.isEmpty()) {
      return whole;
    }
    incremental.put(name, new NewFiles(declared, input, whole, intakes));
    return incremental(name).rows();
  }

  /** The same rows, from kept results where the query has groupings that a destination can keep. */
  public Query merged(Query query) {
    try {
      for (IncrementalOutput output : outputs.values()) {
        if (output instanceof Refresh refresh) {
          Optional<Query> own = refresh.merged(PlainPlans.of(query));
          if (own.isPresent()) {
            return own.get();
          }
        }
      }
      return query;
    } catch (Obstacle asItIs) {
      return query;
    }
  }

  /** Writes rows, in pieces if they are an update's and the path is a folder. */
  public OptionalLong write(
      Relation rows, OutputSource output, BiFunction<Relation, OutputSource, OptionalLong> engine) {
    PieceFiles files = rows.order().isEmpty() ? null : pieces.get(rows.order().get(0).symbol());
    return files != null && WriteOptions.of(output).isFolder()
        ? files.write(rows, output, engine)
        : engine.apply(rows, output);
  }

  @Override
  public Update<Relation> update(
      OutputSource output,
      Map<String, Relation> assets,
      Function<Map<String, Relation>, Relation> replanned) {
    return followed(output).update(assets, replanned);
  }

  @Override
  public String explain(OutputSource output, Map<String, Relation> assets) {
    return followed(output).explain(assets);
  }

  @Override
  public Map<String, Object> state(OutputSource output) {
    Target target = followed(output).target();
    return StateView.of(new StoredState(target, runs, connectors), this);
  }

  private IncrementalOutput followed(OutputSource output) {
    return Objects.requireNonNull(outputs.get(output));
  }

  Optional<TrackedInput> tracked(String input) {
    return Optional.ofNullable(tracked.get(input));
  }

  IncrementalInput incremental(String input) {
    return Objects.requireNonNull(incremental.get(input));
  }

  /** From now on, rows that are ordered by this key first are written in pieces. */
  PieceFiles inPieces(Symbol key) {
    return pieces.computeIfAbsent(key, unused -> new PieceFiles(connectors));
  }

  PlanRuns runs() {
    return runs;
  }

  void report(Diagnostic diagnostic) {
    connectors.report(diagnostic);
  }

  /** Learns the columns of an asset. Later steps of its name are those of checks. */
  public void planned(String asset, Relation rows) {
    columns.putIfAbsent(asset, rows.columns());
  }

  /** Whether an asset is known to have a column of personal data. */
  boolean holdsPersonalData(String asset) {
    return Stream.ofNullable(columns.get(asset))
        .flatMap(own -> own.names().stream())
        .anyMatch(column -> mask().isPersonal(asset, column));
  }

  Mask mask() {
    return connectors.run().map(run -> run.log().mask()).orElseGet(Mask::new);
  }
}
