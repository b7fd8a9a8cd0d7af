package dev.teckel.internal.tools;

import dev.teckel.backend.Backend;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.dag.NeededAssets;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.quality.CheckContext;
import dev.teckel.internal.runtime.quality.CheckRun;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.InputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The assets of a pipeline as lazy frames, planned one at a time. No HTTP call is made. */
public final class AssetPlanner<F> {
  private final Backend<F> backend;
  private final Pipeline pipeline;
  private final PipelineDag dag;
  private final AssetFrames<F> frames;
  private final CheckContext<F> checking;
  private final Map<String, InputSource> inputs = new HashMap<>();
  private NeededAssets demand;

  public AssetPlanner(JobSession session, Backend<F> backend, Pipeline pipeline) {
    this.backend = backend;
    this.pipeline = pipeline;
    dag = PipelineDag.of(pipeline);
    frames = session.frames(backend, pipeline, dag);
    checking = frames.surroundings();
    pipeline.inputs().forEach(input -> inputs.put(input.name(), input));
    demand = new NeededAssets(dag, List.of(), List.of());
    // The job ends with its backend, so the registration is never closed.
    session.context().cancellation().onStop(backend::cancel);
  }

  public Backend<F> backend() {
    return backend;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public PipelineDag dag() {
    return dag;
  }

  public RunContext context() {
    return checking.context();
  }

  /** The batch input of this name, if there is one. */
  public Optional<InputSource> input(String asset) {
    return Optional.ofNullable(inputs.get(asset));
  }

  public boolean isStream(String asset) {
    return dag.step(asset).isEmpty() && input(asset).isEmpty();
  }

  /** Every suite and assertion. */
  public List<CheckSet> checks() {
    return Selection.of(pipeline, dag, List.of()).checks();
  }

  /** The assets that outputs and streams write. */
  public List<String> written() {
    return Selection.of(pipeline, dag, List.of()).written().stream().distinct().toList();
  }

  /** Says what will be read, so that an asset with several readers has one value for all. */
  public void expect(Collection<String> assets, List<CheckSet> checks) {
    demand = new NeededAssets(dag, assets, checks);
  }

  /** These assets and all that they need, in order, but nothing behind one that has a frame. */
  public List<String> missingFor(Collection<String> assets) {
    return dag.order().stream().filter(dag.upstream(assets, this::has)::contains).toList();
  }

  public boolean has(String asset) {
    return checking.frames().containsKey(asset);
  }

  /** Plans an asset whose sources have frames. */
  public F plan(String asset) {
    return frames.plan(asset, demand);
  }

  /** Makes a frame the asset's value from now on. */
  public void standIn(String asset, F frame) {
    frames.standIn(asset, demand.isShared(asset) ? backend.share(frame) : frame);
  }

  /** An asset that has a frame. */
  public NamedFrame<F> frame(String asset) {
    return checking.frame(asset, new Origin(asset, Span.NONE));
  }

  /** Plans checks whose assets have frames. */
  public CheckRun<F> plan(CheckSet checks) {
    return new CheckRun<>(List.of(checks), checking);
  }

  /** Refuses a name that is no asset with rows of its own. */
  public void require(String asset, Span place) {
    if (dag.order().contains(asset)) {
      return;
    }
    if (PipelineDag.declared(pipeline).order().contains(asset)) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.UNKNOWN_ASSET,
                  "asset `"
                      + asset
                      + "` is evaluated for each row of a lateral join, and has no rows of its own")
              .at(place)
              .withHelp("name the join instead"));
    }
    throw TeckelException.invalid(Unknown.asset(asset, dag.order()).at(place));
  }
}
