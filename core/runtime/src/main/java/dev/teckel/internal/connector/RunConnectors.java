package dev.teckel.internal.connector;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.PublishContext;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Connector;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.ConnectorProvider;
import dev.teckel.spi.FormatOption;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The connectors of one run, each loaded on first use, and what the run gives them. */
public final class RunConnectors implements ConnectorContext, AutoCloseable {
  private final BackendContext context;
  private final Map<String, Connector> opened = new ConcurrentHashMap<>();
  private final Map<String, String> inputVersions = new ConcurrentHashMap<>();
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final AtomicInteger folderCount = new AtomicInteger();
  private final AtomicInteger committing = new AtomicInteger();

  public RunConnectors(BackendContext context) {
    this.context = context;
  }

  public BackendContext context() {
    return context;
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

  /** The first that an input tells stays, as a later fetch gives the same rows. */
  @Override
  public void inputVersion(Origin origin, String version) {
    inputVersions.putIfAbsent(origin.asset(), version);
  }

  /** What an input has read through a connector, if it has read anything. */
  public Optional<String> inputVersion(String asset) {
    return Optional.ofNullable(inputVersions.get(asset));
  }

  @Override
  public ClassLoader plugins() {
    return context instanceof RunContext run
        ? run.plugins().get()
        : RunConnectors.class.getClassLoader();
  }

  @Override
  public Path folder() throws IOException {
    Path folder = context.scratch().resolve("exchange-" + folderCount.incrementAndGet());
    Path real = Files.createDirectory(folder).toRealPath();
    folders.add(real);
    return real;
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
    if (context instanceof RunContext run) {
      run.workers().forEach(items, work);
    } else {
      items.forEach(work);
    }
  }

  /** The connector of a format, if that is one of tables. */
  public Optional<TableFormat> tableFormat(Origin origin, String format, String path) {
    if (Location.isDatabase(format)) {
      requireUris(origin);
      return Optional.of((TableFormat) connector("jdbc", origin));
    }
    if (!format.equalsIgnoreCase("delta")) {
      return Optional.empty();
    }
    objectPath(origin, path);
    return Optional.of((TableFormat) connector("delta", origin));
  }

  /** The sink of an output, if a connector has one for its format. */
  public Optional<Sink> sink(OutputSource output) {
    String format = output.format().toLowerCase(Locale.ROOT);
    Optional<ConnectorProvider> provider =
        ConnectorRegistry.find(format, plugins(), output.origin());
    if (provider.isEmpty()) {
      return Optional.empty();
    }
    List<FormatOption> declared = provider.get().options();
    if (!declared.isEmpty()) {
      new OptionValues(output)
          .allowing(
              declared.stream()
                  .filter(option -> option.use() != FormatOption.Use.INPUT)
                  .map(FormatOption::name)
                  .toList())
          .refuseUnread();
    }
    Location location = Location.of(output);
    if (location.isLocal()) {
      location = new Location.Local(workspace().resolve(output.path(), output.origin()).toString());
    } else if (location instanceof Location.InBucket) {
      objectPath(output.origin(), output.path());
    } else {
      requireUris(output.origin());
    }
    return connector(format, output.origin()).sink(output, location);
  }

  PublishContext publishing() {
    return new PublishContext(workspace(), context::isCancelled, context::report, change -> {});
  }

  /** The connector of a format, if that is one of files that the engines lack. */
  public Optional<FileFormat> fileFormat(Origin origin, String format) {
    return InputFiles.isConverted(format)
        ? Optional.of((FileFormat) connector(format.toLowerCase(Locale.ROOT), origin))
        : Optional.empty();
  }

  /** Where in an object store a path is; nothing if it is local. Other schemes are refused. */
  public Optional<Location.InBucket> objectPath(Origin origin, String path) {
    Location location = Location.of(path);
    if (location.isLocal()) {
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

  private void requireUris(Origin origin) {
    if (!context.allowsUris()) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.PATH,
                  "asset `"
                      + origin.asset()
                      + "` is outside the allowed folders, as it is no local file")
              .at(origin)
              .withHelp(
                  "use a local path, or run without `--root`; a worker needs `--allow network`"));
    }
  }

  @Override
  public synchronized Connector connector(String name, Origin origin) {
    Connector connector = opened.get(name);
    if (connector == null) {
      connector = ConnectorRegistry.find(name, plugins(), origin).orElseThrow().open(this);
      opened.put(name, connector);
    }
    return connector;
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
    opened.values().forEach(Connector::close);
  }
}
