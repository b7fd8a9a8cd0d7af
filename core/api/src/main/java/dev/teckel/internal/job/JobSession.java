package dev.teckel.internal.job;

import dev.teckel.api.Component;
import dev.teckel.backend.Backend;
import dev.teckel.internal.component.Components;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.runtime.AssetFrames;
import dev.teckel.internal.runtime.PipelineExecutor;
import dev.teckel.internal.runtime.PipelineViews;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.run.Cancellation;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.RunLog;
import dev.teckel.internal.runtime.run.Scratch;
import dev.teckel.model.Config;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One call on a job: the log, clock, plugins, scratch folder and backend that last as long as it.
 */
final class JobSession implements AutoCloseable {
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
  record Prepared(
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
  Prepared prepare() {
    PipelineLoader loader = loader();
    BackendSlot backends = slot();
    boolean mayChoose = settings.engine().choice().isEmpty() && loader.mentions("backend");
    if (!mayChoose && !loader.mentions("cache") && !loader.mentions("include")) {
      backends.open(Optional.empty(), context());
    }
    Pipeline loaded = loader.load();
    pipeline = Optional.of(loaded);
    cache = loaded.config().cache();
    Backend<?> backend = backends.open(loaded.config().backend(), context());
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
  PipelineLoader loader() {
    return new PipelineLoader(settings, log);
  }

  Components components(Pipeline loaded) {
    return new Components(
        loaded,
        settings.extensions().components(),
        () -> plugins().services(Component.class, ErrorCode.UNKNOWN_COMPONENT),
        plugins().loader(),
        log);
  }

  BackendSlot slot() {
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

  RunContext context() {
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

  RunLog log() {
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
