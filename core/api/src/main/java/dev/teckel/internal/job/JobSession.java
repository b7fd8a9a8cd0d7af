package dev.teckel.internal.job;

import dev.teckel.api.Component;
import dev.teckel.backend.Backend;
import dev.teckel.internal.component.Components;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.CustomSteps;
import dev.teckel.internal.runtime.PipelineExecutor;
import dev.teckel.internal.runtime.PipelineViews;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.RunLog;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.Config;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.execution.Custom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One call on a job: the log, clock, plugins, scratch folder and backend that last as long as it. A
 * tool takes the steps of a run's preparation one by one. It runs no hook.
 */
public final class JobSession implements AutoCloseable {
  private final JobSettings settings;
  private final Cancellation cancellation;
  private final RunLog log;
  private final Instant now;
  private final Scratch scratch;
  private final RunConnectors.Slot connectors;
  private Config.Cache cache = new Config.Cache(OptionalInt.empty(), Optional.empty());
  private Optional<Plugins> plugins = Optional.empty();
  private Optional<BackendSlot> slot = Optional.empty();
  private Optional<Pipeline> pipeline = Optional.empty();

  JobSession(JobSettings settings, Cancellation cancellation) {
    this.settings = settings;
    this.cancellation = cancellation;
    Instant startedAt = Instant.now().truncatedTo(ChronoUnit.MICROS);
    log = new RunLog(new ListenerEvents(settings.listener()), startedAt);
    settings.personal().forEach(log.mask()::addPersonal);
    now = settings.rerun().now().orElse(startedAt).truncatedTo(ChronoUnit.MICROS);
    scratch = Scratch.in(settings.environment());
    connectors = new RunConnectors.Slot(settings.pipes());
  }

  /** A pipeline that is ready to go through its backend. */
  public record Prepared(
      Pipeline pipeline,
      Backend<?> backend,
      AssetFrames<?> assets,
      Selection selection,
      String digest) {
    PipelineExecutor<?> executor() {
      return new PipelineExecutor<>(assets);
    }

    PipelineViews<?> views() {
      return new PipelineViews<>(assets);
    }
  }

  /** Does all that can fail before a hook may run. */
  public Prepared prepare() {
    PipelineLoader loader = loader();

    // A plugin that cannot be opened is told before the errors of the documents.
    plugins();
    boolean mayChoose = settings.engine().choice().isEmpty() && loader.mentions("backend");
    if (!mayChoose && !loader.mentions("cache") && !loader.mentions("include")) {
      backend(Optional.empty());
    }
    Pipeline loaded = loader.load();
    pipeline = Optional.of(loaded);
    cache = loaded.config().cache();
    Backend<?> backend = backend(loaded.config().backend());
    log.backend(backend.name());
    RunConnectors.of(context()).formats().declare(loaded.config().components());
    Components components = components(loaded);
    components.resolveAll();
    PipelineDag dag = PipelineDag.of(loaded);
    Selection selection = Selection.of(loaded, dag, settings.rerun().only());
    AssetFrames<?> assets = new AssetFrames<>(backend, context(), loaded, dag, components);
    new PipelineExecutor<>(assets).admit(selection);
    return new Prepared(loaded, backend, assets, selection, loader.digest());
  }

  /** It reads the documents anew. */
  public PipelineLoader loader() {
    return new PipelineLoader(settings, log);
  }

  public Components components(Pipeline loaded) {
    return new Components(
        loaded,
        settings.extensions().components(),
        () -> plugins().services(Component.class, ErrorCode.UNKNOWN_COMPONENT),
        plugins().loader(),
        log);
  }

  /** Frames that look for components only when they meet a step that needs one. */
  public <F> AssetFrames<F> frames(Backend<F> backend, Pipeline pipeline, PipelineDag dag) {
    Components components = components(pipeline);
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

  /** The caller's backend, or else the given one, or else the default. */
  public Backend<?> backend(Optional<String> configured) {
    return slot().open(configured, context());
  }

  public JobSettings settings() {
    return settings;
  }

  /** Fails if there has been a warning, and the job takes those for errors. */
  public void refuseWarnings(TeckelException.Kind kind) {
    if (settings.warningsAsErrors()) {
      log.refuseWarnings(kind);
    }
  }

  private BackendSlot slot() {
    if (slot.isEmpty()) {
      slot = Optional.of(new BackendSlot(settings.engine().choice(), plugins()));
    }
    return slot.get();
  }

  private Plugins plugins() {
    if (plugins.isEmpty()) {
      plugins = Optional.of(new Plugins(settings.extensions().plugins()));
    }
    return plugins.get();
  }

  public RunContext context() {
    JobSettings.Engine engine = settings.engine();
    return new RunContext(
        now,
        engine.options(),
        settings.environment(),
        settings.workspace(),
        engine.memory(),
        engine.threads(),
        cache,
        settings.rerun().dryRun(),
        scratch,
        cancellation,
        log,
        () -> plugins().loader(),
        connectors);
  }

  public RunLog log() {
    return log;
  }

  /** The pipeline, once its documents have proved valid. */
  Optional<Pipeline> pipeline() {
    return pipeline;
  }

  /** The failure as the caller may see it. */
  TeckelException masked(Throwable failure) {
    return log.mask().failure(Failures.of(failure, "Teckel"));
  }

  /** By now the run has succeeded or failed, and a backend that closes badly changes neither. */
  void release() {
    try {
      slot.ifPresent(BackendSlot::close);
    } catch (RuntimeException e) {
      log.report(Diagnostic.warning("the backend did not close cleanly: " + Failures.reason(e)));
    } finally {
      slot = Optional.empty();
      scratch.close();
    }
  }

  @Override
  public void close() {
    try {
      release();
    } finally {
      plugins.ifPresent(Plugins::close);
    }
  }
}
