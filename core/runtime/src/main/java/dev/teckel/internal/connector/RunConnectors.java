package dev.teckel.internal.connector;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.PublishContext;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.plan.scalar.Problems;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.Location;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The connectors of one run, each loaded on first use, and what the run gives them. */
public final class RunConnectors implements ConnectorContext, AutoCloseable {
  private final BackendContext context;
  private final Map<String, Connector> opened = new ConcurrentHashMap<>();
  private final Map<List<String>, String> inputVersions = new ConcurrentHashMap<>();
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final AtomicInteger folderCount = new AtomicInteger();
  private final AtomicInteger committing = new AtomicInteger();

  private final RunFormats formats = new RunFormats(this);
  private final StandIns standIns = new StandIns(this);
  private final StagingAreas staging = new StagingAreas(this);
  private final Map<InputStream, InputFile> piped = new ConcurrentHashMap<>();

  /** Where the contexts of one run keep its connectors, for its inputs and its outputs alike. */
  public static final class Slot {
    private final AtomicReference<@Nullable RunConnectors> held = new AtomicReference<>();
    private final Pipes pipes;

    public Slot(Pipes pipes) {
      this.pipes = pipes;
    }
  }

  private RunConnectors(BackendContext context) {
    this.context = context;
  }

  public static RunConnectors of(BackendContext context) {
    RunConnectors fresh = new RunConnectors(context);
    return RunContext.behind(context)
        .map(run -> run.connectors().held.compareAndExchange(null, fresh))
        .orElse(fresh);
  }

  /** The run, as the connectors that ship see it. */
  public static RunConnectors behind(ConnectorContext context) {
    return (RunConnectors) context;
  }

  public RunFormats formats() {
    return formats;
  }

  public StandIns standIns() {
    return standIns;
  }

  public StagingAreas staging() {
    return staging;
  }

  public BackendContext context() {
    return context;
  }

  public Optional<RunContext> run() {
    return RunContext.behind(context);
  }

  /** Confines the local files that a connector finds by itself. */
  public Workspace workspace() {
    return Workspace.of(this);
  }

  @Override
  public Path baseDirectory() {
    return context.baseDirectory();
  }

  @Override
  public List<Path> roots() {
    return context.roots();
  }

  @Override
  public boolean allowsUris() {
    return context.allowsUris();
  }

  @Override
  public Map<String, String> environment() {
    return context.environment();
  }

  @Override
  public void report(Diagnostic diagnostic) {
    context.report(diagnostic);
  }

  /**
   * Notes what an input has read. The first stays, as a later scan is of the same rows. The path
   * counts, since a destination is read under the name of the asset that is written there.
   */
  public void inputVersion(InputSource input, String version) {
    inputVersions.putIfAbsent(List.of(input.name(), input.path()), version);
  }

  /** What an input has read through a connector, if it has read anything. */
  public Optional<String> inputVersion(InputSource input) {
    return Optional.ofNullable(inputVersions.get(List.of(input.name(), input.path())));
  }

  @Override
  public ClassLoader plugins() {
    return run().map(own -> own.plugins().get()).orElse(RunConnectors.class.getClassLoader());
  }

  @Override
  public Path folder() throws IOException {
    Path folder = context.scratch().resolve("exchange-" + folderCount.incrementAndGet());
    Path real = Files.createDirectory(folder).toRealPath();
    folders.add(real);
    return real;
  }

  /** The streams that the run was given. */
  public Pipes pipes() {
    return run().map(own -> own.connectors().pipes).orElse(Pipes.NONE);
  }

  /** The copy of standard input, which is made once for all inputs. */
  public InputFile standardInput(Function<InputStream, InputFile> copy, Origin origin) {
    return piped.computeIfAbsent(
        pipes()
            .in()
            .orElseThrow(() -> Pipes.refusal(origin, "this run has no standard input to read")),
        copy);
  }

  /** A new name in the scratch folder. */
  public Path file(String extension) {
    return context.scratch().resolve("exchange-" + folderCount.incrementAndGet() + extension);
  }

  /** Whether a path lies in one of those folders, where the roots do not apply. */
  public boolean owns(String path) {
    return folders.stream()
        .anyMatch(
            folder ->
                path.startsWith(folder + File.separator)
                    && Path.of(path).normalize().startsWith(folder));
  }

  @Override
  public void checkCancelled() {
    if (committing.get() == 0
        && (context.isCancelled() || Thread.currentThread().isInterrupted())) {
      throw TeckelException.failed(Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled"));
    }
  }

  @Override
  public <T> void forEach(List<T> items, Consumer<T> work) {
    run().ifPresentOrElse(own -> own.workers().forEach(items, work), () -> items.forEach(work));
  }

  public PublishContext publishing() {
    return new PublishContext(workspace(), context::isCancelled, context::report, change -> {});
  }

  /** Where in an object store a path is; nothing if it is local. Other schemes are refused. */
  public Optional<Location.InBucket> objectPath(Origin origin, String path) {
    Location location = Location.of(path);
    if (location.isLocal() || location instanceof Location.Pipe) {
      return Optional.empty();
    }
    if (!(location instanceof Location.InBucket place)) {
      throw Workspace.otherScheme(path, origin);
    }
    requireUris(origin);
    if (!place.bucket().matches("[A-Za-z0-9._-]+")) {
      // What stands there may be a login, so it is not shown.
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.PATH, "the path of `" + origin.asset() + "` names no valid bucket")
              .at(origin)
              .withHelp(
                  "write `s3://bucket/key`, and give another server as the option `endpoint`"));
    }
    return Optional.of(place);
  }

  public void requireUris(Origin origin) {
    if (!context.allowsUris()) {
      throw Problems.failed(
          origin,
          ErrorCode.PATH,
          "is outside the allowed folders, as it is no local file",
          "use a local path, or run without `--root`; a worker needs `--allow network`");
    }
  }

  @Override
  public synchronized Connector connector(String name, Origin origin) {
    return opened.containsKey(name)
        ? Objects.requireNonNull(opened.get(name))
        : open(ConnectorRegistry.find(name, plugins(), origin).orElseThrow());
  }

  synchronized Connector open(ConnectorProvider provider) {
    if (!opened.containsKey(provider.name())) {
      opened.put(provider.name(), provider.open(this));
    }
    return Objects.requireNonNull(opened.get(provider.name()));
  }

  /** Runs the commits of a group of outputs, which a cancellation must not cut in two. */
  public void uncancelled(Runnable commits) {
    committing.incrementAndGet();
    try {
      commits.run();
    } finally {
      committing.decrementAndGet();
    }
  }

  public void cancel() {
    if (committing.get() == 0) {
      opened.values().forEach(Connector::cancel);
    }
  }

  @Override
  public void close() {
    uncancelled(staging::clear);
    opened.values().forEach(Connector::close);
    opened.clear();
  }
}
