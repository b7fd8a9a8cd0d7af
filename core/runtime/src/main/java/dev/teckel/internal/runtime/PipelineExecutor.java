package dev.teckel.internal.runtime;

import dev.teckel.backend.Backend;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.dag.NeededAssets;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.enrich.Enricher;
import dev.teckel.internal.runtime.metadata.DeclaredColumns;
import dev.teckel.internal.runtime.output.IncrementRules;
import dev.teckel.internal.runtime.output.IncrementalOutputs;
import dev.teckel.internal.runtime.output.OutputGroup;
import dev.teckel.internal.runtime.output.OutputHost;
import dev.teckel.internal.runtime.output.RunEnd;
import dev.teckel.internal.runtime.output.RunIdentity;
import dev.teckel.internal.runtime.quality.Assertions;
import dev.teckel.internal.runtime.quality.CheckContext;
import dev.teckel.internal.runtime.quality.CheckRun;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.Publisher;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.internal.runtime.stream.StreamRun;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.spi.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a pipeline through a backend, once. The assets of a wave are computed concurrently, and the
 * waves in order; checks, staging and publishing follow, and then any streams. The first failure
 * cancels the rest.
 */
public final class PipelineExecutor<F> {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineExecutor.class);

  private final Backend<F> backend;
  private final RunContext context;
  private final Pipeline pipeline;
  private final PipelineDag dag;
  private final CustomSteps customSteps;

  private final StreamRun<F> streams;
  private final IncrementalOutputs<F> increments;
  private final Map<String, F> cache = new ConcurrentHashMap<>();
  private final Map<String, F> computed = Collections.unmodifiableMap(cache);
  private final Map<String, InputSource> inputs = new LinkedHashMap<>();

  public PipelineExecutor(
      Backend<F> backend,
      RunContext context,
      Pipeline pipeline,
      PipelineDag dag,
      CustomSteps customSteps) {
    this.backend = backend;
    this.context = context;
    this.pipeline = pipeline;
    this.dag = dag;
    this.customSteps = customSteps;

    streams = new StreamRun<>(backend, context);
    increments =
        new IncrementalOutputs<>(
            backend, context, new IncrementRules(pipeline, () -> dag, context.workspace()));
  }

  /** Refuses the streams that cannot run, without touching data. To be called before all else. */
  public void admit(Selection selection) {
    streams.check(pipeline, dag, selection);
  }

  /**
   * Computes, checks, stages and publishes.
   *
   * @param afresh whether incremental outputs are to do without their state
   * @param beforePublishing the last chance to fail with nothing published
   */
  public RunEnd execute(
      Selection selection, RunIdentity run, boolean afresh, Runnable beforePublishing) {
    AtomicReference<RunEnd> last = new AtomicReference<>();
    cancellably(
        () -> {
          locateInputs(new NeededAssets(dag, selection));
          OutputHost.of(backend, context)
              .settle(selection.outputs(), selection.rejects(), List.copyOf(inputs.values()));
          try (Publisher<F> publisher =
              new Publisher<>(
                  backend,
                  context,
                  selection.outputs(),
                  increments.open(
                      selection.outputs(),
                      List.copyOf(inputs.values()),
                      Optional.of(run),
                      afresh))) {
            computeAndCheck(selection.withOutputs(publisher.wanted()));
            streams.prepare(this::frameOf);
            context.log().timed("staging", () -> publisher.stage(toWrite(publisher.wanted())));
            beforePublishing.run();
            context.cancellation().check();
            context.log().timed("publishing", publisher::publish);
            last.set(publisher.finish());
          }
          streams.run();
        });
    return Objects.requireNonNull(last.get());
  }

  /** The rows of each output, or for an incremental one those that it lacks, if it lacks any. */
  private Map<OutputSource, F> toWrite(List<OutputSource> outputs) {
    Map<OutputSource, F> frames = new LinkedHashMap<>();
    for (OutputSource output : outputs) {
      if (increments.followed().contains(output)) {
        increments
            .update(output, assetsOf(output), own -> replanned(output, own))
            .ifPresent(rows -> frames.put(output, rows));
      } else {
        frames.put(output, frameOf(output));
      }
    }
    return frames;
  }

  private Map<String, F> assetsOf(OutputSource output) {
    Set<String> upstream = dag.upstream(List.of(output.name()));
    Map<String, F> assets = new LinkedHashMap<>();
    dag.order().stream()
        .filter(upstream::contains)
        .forEach(asset -> assets.put(asset, frameOf(asset)));
    return assets;
  }

  /** The frame of an output that has other rows of some inputs than the rest of the run. */
  private F replanned(OutputSource output, Map<String, F> ownInputs) {
    PipelineExecutor<F> apart =
        new PipelineExecutor<>(backend, context, pipeline, dag, customSteps);
    NeededAssets demand =
        new NeededAssets(dag, new Selection(List.of(output), List.of(), List.of()));
    Set<String> differing = new HashSet<>(ownInputs.keySet());
    assetsOf(output)
        .forEach(
            (asset, frame) -> {
              if (dag.dependencies(asset).stream().anyMatch(differing::contains)) {
                differing.add(asset);
                apart.compute(List.of(asset), demand, new Enricher(context)::enrich);
              } else {
                apart.standIn(asset, ownInputs.getOrDefault(asset, frame));
              }
            });
    backend.verify();
    return apart.frameOf(output);
  }

  /** The way that each incremental output can take. Nothing is written, and nothing is called. */
  public Map<OutputSource, String> explainIncrements(Selection selection) {
    Map<OutputSource, String> ways = new LinkedHashMap<>();
    following(
        selection,
        demand -> {
          demand.waves().forEach(wave -> compute(wave, demand, Enricher::withoutCalls));
          increments
              .followed()
              .forEach(output -> ways.put(output, increments.explain(output, assetsOf(output))));
        });
    return ways;
  }

  /** What the destination of each incremental output has had. */
  public List<Map<String, Object>> states(Selection selection) {
    List<Map<String, Object>> states = new ArrayList<>();
    following(selection, demand -> states.addAll(increments.states()));
    return states;
  }

  private void following(Selection selection, Consumer<NeededAssets> work) {
    cancellably(
        () -> {
          List<OutputSource> outputs = increments.among(selection.outputs());
          NeededAssets demand = new NeededAssets(dag, new Selection(outputs, List.of(), List.of()));
          locateInputs(demand);
          List<InputSource> read = List.copyOf(inputs.values());
          OutputHost.of(backend, context).settle(outputs, List.of(), read);
          try (OutputGroup<F> opened = increments.open(outputs, read, Optional.empty(), false)) {
            work.accept(demand);
          }
        });
  }

  /**
   * What the backend would send its engine for each output. No check runs, and nothing is called.
   */
  public Map<OutputSource, Optional<String>> explain(Selection selection) {
    Map<OutputSource, Optional<String>> queries = new LinkedHashMap<>();
    cancellably(
        () -> {
          NeededAssets demand =
              new NeededAssets(
                  dag, new Selection(selection.outputs(), List.of(), selection.streams()));
          locateInputs(demand);
          demand.waves().forEach(wave -> compute(wave, demand, Enricher::withoutCalls));
          prepare(List.of(), selection.outputs());
          Stream.concat(selection.outputs().stream(), streams.asOutputs())
              .forEach(
                  output ->
                      queries.put(
                          output,
                          Failures.blaming(
                              backend, output.origin(), () -> backend.explain(frameOf(output)))));
        });
    return queries;
  }

  /** The backend's program for the checks and the outputs. Neither runs, and nothing is called. */
  public Optional<String> explainPlan(Selection selection) {
    AtomicReference<Optional<String>> program = new AtomicReference<>(Optional.empty());
    cancellably(
        () -> {
          NeededAssets demand = new NeededAssets(dag, selection);
          locateInputs(demand);
          demand.waves().forEach(wave -> compute(wave, demand, Enricher::withoutCalls));
          List<F> checks = new CheckRun<>(selection.checks(), surroundings()).frames();
          prepare(checks, selection.outputs());
          Map<OutputSource, F> outputs = new LinkedHashMap<>();
          Stream.concat(selection.outputs().stream(), streams.asOutputs())
              .forEach(output -> outputs.put(output, frameOf(output)));
          program.set(backend.explainPlan(checks, outputs));
        });
    return Objects.requireNonNull(program.get());
  }

  private void prepare(List<F> checks, List<OutputSource> outputs) {
    backend.prepare(Stream.concat(checks.stream(), outputs.stream().map(this::frameOf)).toList());
  }

  /**
   * Plans one asset whose sources have frames, for a tool. No check runs, and nothing is called.
   */
  public F plan(String asset, NeededAssets demand) {
    pipeline.inputs().stream()
        .filter(input -> input.name().equals(asset))
        .forEach(input -> inputs.put(asset, input));
    compute(List.of(asset), demand, Enricher::withoutCalls);
    return frameOf(asset);
  }

  /** Makes a frame the value of an asset, for the steps that are planned after it. */
  public void standIn(String asset, F frame) {
    cache.put(asset, frame);
  }

  private void cancellably(Runnable work) {
    try (Cancellation.Registration stopping = context.cancellation().onStop(backend::cancel)) {
      context.cancellation().check();
      work.run();
    } catch (Throwable failure) {
      TeckelException own = Failures.of(failure, "backend `" + backend.name() + "`");
      TeckelException reason = context.cancellation().reasonOr(own);
      // Failed checks come with whatever then went wrong in writing their rejected rows.
      throw own.diagnostics().containsAll(reason.diagnostics()) ? own : reason;
    }
  }

  private void locateInputs(NeededAssets demand) {
    for (InputSource input : pipeline.inputs()) {
      if (demand.needs(input.name())) {
        inputs.put(input.name(), input);
      }
    }
  }

  private void computeAndCheck(Selection selection) {
    NeededAssets demand = new NeededAssets(dag, selection);
    LOG.info(
        "executing pipeline backend=\"{}\" assets={} waves={}",
        backend.name(),
        demand.assetCount(),
        demand.waves().size());
    Enricher enricher = new Enricher(context);
    List<CheckSet> pending = new ArrayList<>(selection.checks());
    List<TeckelException> failures = new ArrayList<>();
    for (List<String> wave : demand.waves()) {
      if (wave.stream().anyMatch(asset -> dag.step(asset).orElse(null) instanceof Enrich)) {
        failures.addAll(keepRejects(pending));
        failOn(failures);
        enforceGates(pending);
      }
      if (wave.stream().anyMatch(dag::readsRowsWhenPlanned)) {
        failures.addAll(keepRejects(pending));
      }
      try {
        context.log().timed("assets", () -> compute(wave, demand, enricher::enrich));
      } catch (TeckelException e) {
        failures.add(e);
        throw failures.size() == 1 ? e : Failures.together(failures);
      }
    }
    for (OutputSource output : selection.outputs()) {
      DeclaredColumns.check(
          output.name(), output.metadata(), () -> backend.schema(frameOf(output)));
    }
    context.log().timed("checks", () -> check(pending, selection.outputs(), failures));
  }

  /**
   * Calls cannot be taken back, so the assertions that would stop the run are checked before them.
   */
  private void enforceGates(List<CheckSet> pending) {
    List<CheckSet> gates =
        pending.stream()
            .filter(
                set ->
                    set.onFailure().equals(Optional.of(Assertion.OnFailure.FAIL))
                        && cache.containsKey(set.target().name()))
            .toList();
    pending.removeAll(gates);
    context.log().timed("checks", () -> failOn(new CheckRun<>(gates, surroundings()).execute()));
  }

  /** Once a step has failed no row can be fetched, so these checks go before a step that may. */
  private List<TeckelException> keepRejects(List<CheckSet> pending) {
    List<CheckSet> ready =
        pending.stream()
            .filter(set -> set.rejects().isPresent() && cache.keySet().containsAll(set.assets()))
            .toList();
    pending.removeAll(ready);
    return context.log().measured("checks", () -> new CheckRun<>(ready, surroundings()).execute());
  }

  private void check(
      List<CheckSet> sets, List<OutputSource> outputs, List<TeckelException> earlier) {
    CheckRun<F> checks = new CheckRun<>(sets, surroundings());
    prepare(checks.frames(), outputs);
    List<TeckelException> failures = new ArrayList<>();
    try {
      backend.verify();
    } catch (TeckelException e) {
      // An assertion may explain this failure, and its rejected rows are still wanted.
      failures.add(e);
    }
    failures.addAll(0, checks.execute());
    failures.addAll(0, earlier);
    failOn(failures);
  }

  private static void failOn(List<TeckelException> failures) {
    if (!failures.isEmpty()) {
      throw Failures.together(failures);
    }
  }

  private void compute(
      List<String> wave, NeededAssets demand, BiFunction<Enrich, NamedFrame<F>, F> enrich) {
    context
        .workers()
        .forEach(
            wave,
            asset -> {
              Optional<Source> step = dag.step(asset);
              Origin origin =
                  step.map(Source::origin)
                      .or(() -> streams.input(asset).map(StreamingInput::origin))
                      .orElseGet(() -> input(asset).origin());
              cache.put(
                  asset,
                  Failures.blaming(
                      backend,
                      origin,
                      () -> {
                        F frame =
                            Objects.requireNonNull(
                                context
                                    .log()
                                    .profile()
                                    .waitingFor(
                                        asset,
                                        step.isPresent() ? "plan" : "open",
                                        () ->
                                            step.isPresent()
                                                ? apply(step.get(), enrich)
                                                : read(asset)),
                                "it gave no frame");
                        DeclaredColumns.check(
                            asset,
                            pipeline.assetMetadata().getOrDefault(asset, AssetMetadata.NONE),
                            () -> backend.schema(frame));
                        return demand.isShared(asset) && !passesThrough(step)
                            ? backend.share(frame)
                            : frame;
                      }));
            });
  }

  /** Such an assertion's frame is its source's, which is shared already. */
  private static boolean passesThrough(Optional<Source> step) {
    return step.orElse(null) instanceof Assertion assertion
        && assertion.onFailure() != Assertion.OnFailure.DROP;
  }

  private F read(String asset) {
    return streams.input(asset).map(streams::read).orElseGet(() -> read(input(asset)));
  }

  private F read(InputSource input) {
    if (!Location.of(input).isLocal()) {
      F frame = backend.readInput(input);
      context.log().inputOpened(input, input.path());
      return frame;
    }
    Path path = context.workspace().resolve(input.path(), input.origin());
    F frame = backend.readInput(input.withPath(path.toString()));
    context.log().inputOpened(input, context.workspace().display(path));
    return frame;
  }

  private F apply(Source step, BiFunction<Enrich, NamedFrame<F>, F> enrich) {
    if (step instanceof Assertion assertion) {
      NamedFrame<F> source = surroundings().frame(assertion.from().name(), step.origin());
      return passesThrough(Optional.of(step))
          ? source.frame()
          : Assertions.survivors(assertion, source);
    }
    if (step instanceof Enrich enrichment) {
      return enrich.apply(
          enrichment, surroundings().frame(enrichment.from().name(), step.origin()));
    }
    if (step instanceof Custom custom) {
      return customSteps.apply(custom, surroundings().frame(custom.from().name(), step.origin()));
    }
    F frame = backend.apply(step, computed);
    context.log().mask().addNames(step, () -> backend.schema(frame));
    return frame;
  }

  /** The frames so far, with what checks need beside them. */
  public CheckContext<F> surroundings() {
    return new CheckContext<>(
        backend, context, computed, List.copyOf(inputs.values()), increments::isIncrement);
  }

  private InputSource input(String asset) {
    return Objects.requireNonNull(inputs.get(asset), asset);
  }

  private F frameOf(OutputSource output) {
    return frameOf(output.name());
  }

  private F frameOf(String asset) {
    return Objects.requireNonNull(cache.get(asset), asset);
  }
}
