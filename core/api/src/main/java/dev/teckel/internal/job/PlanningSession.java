package dev.teckel.internal.job;

import dev.teckel.backend.Backend;
import dev.teckel.internal.component.Components;
import dev.teckel.internal.parser.read.Outline;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.CustomSteps;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.output.IncrementRules;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.source.execution.Custom;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** The steps of a run's preparation, for a tool to take one by one. It runs no hook. */
public final class PlanningSession {
  private final JobSettings settings;
  private final JobSession session;

  PlanningSession(JobSettings settings, JobSession session) {
    this.settings = settings;
    this.session = session;
  }

  /** The pipeline, with everything checked that needs no data. */
  public Pipeline load() {
    return session.loader().load();
  }

  /** The pipeline, with a stand-in for each secret that cannot be found. */
  public Pipeline loadWithoutSecrets() {
    return session.loader().loadWithoutSecrets();
  }

  /**
   * What can be told of documents that may be invalid.
   *
   * @param included where the links of the files that they include lead
   */
  public record Glance(Outline outline, Set<Path> included) {}

  /** The errors of variables that are given and not used. It needs no secret. */
  public List<Diagnostic> misspeltVariables() {
    PipelineLoader loader = session.loader();
    return loader.misspelt(loader.parseWithoutSecrets()).stream()
        .map(session.log().mask()::diagnostic)
        .toList();
  }

  public Glance glance() {
    PipelineLoader loader = session.loader();
    return new Glance(loader.outline(), loader.included());
  }

  /** Whether the documents, or the files of queries that they name, hold a variable. */
  public boolean usesVariable(String name) {
    PipelineLoader loader = session.loader();
    loader.load();
    return loader.namesVariable(name);
  }

  public void warnOfUnknownComponents(Pipeline pipeline) {
    session.components(pipeline).warnOfUnknown();
  }

  /** Whether the caller chose a backend, which then wins over any other. */
  public boolean choseBackend() {
    return settings.engine().choice().isPresent();
  }

  /** The name of the backend that a run would take. */
  public String backendName(Pipeline pipeline) {
    return session.loader().backendName(pipeline);
  }

  public boolean warningsAreErrors() {
    return settings.warningsAsErrors();
  }

  /** The caller's backend, or else the given one, or else the default. */
  public Backend<?> backend(Optional<String> configured) {
    return session.slot().open(configured, context());
  }

  /** Frames that look for components only when they meet a step that needs one. */
  public <F> AssetFrames<F> frames(Backend<F> backend, Pipeline pipeline, PipelineDag dag) {
    Components components = session.components(pipeline);
    return new AssetFrames<>(
        backend,
        context(),
        pipeline,
        dag,
        new CustomSteps() {
          @Override
          public <G> G apply(Custom step, NamedFrame<G> source) {
            components.resolveAll();
            return components.apply(step, source);
          }
        });
  }

  /**
   * Does all that a run does before its hooks, and gives work its frames and what it is asked for.
   */
  public <T> T prepared(BiFunction<AssetFrames<?>, Selection, T> work) {
    JobSession.Prepared prepared = session.prepare();
    return work.apply(prepared.assets(), prepared.selection());
  }

  /** As {@link IncrementRules#positions}. */
  public List<List<Object>> positions() {
    return new IncrementRules(loadWithoutSecrets(), settings.workspace()).positions();
  }

  public RunContext context() {
    return session.context();
  }
}
