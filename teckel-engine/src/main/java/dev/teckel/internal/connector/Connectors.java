package dev.teckel.internal.connector;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.engine.run.RunContext;
import dev.teckel.internal.io.option.OptionValues;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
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
public final class Connectors implements AutoCloseable {
  private final BackendContext context;
  private final Map<ConnectorModule, Connector> opened = new ConcurrentHashMap<>();
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final AtomicInteger folderCount = new AtomicInteger();
  private final AtomicInteger committing = new AtomicInteger();

  public Connectors(BackendContext context) {
    this.context = context;
  }

  public BackendContext context() {
    return context;
  }

  /** Confines the local files that a connector finds by itself. */
  public Workspace workspace() {
    return new Workspace(context.baseDirectory(), context.roots(), context.allowsUris());
  }

  /** The classes of the application and of its plugins. */
  public ClassLoader plugins() {
    return context instanceof RunContext run
        ? run.plugins().get()
        : Connectors.class.getClassLoader();
  }

  /** A new, empty folder in the scratch folder. */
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

  /** Stops a long loop once the run is cancelled. */
  public void checkCancelled() {
    if (committing.get() == 0
        && (context.isCancelled() || Thread.currentThread().isInterrupted())) {
      throw TeckelException.failed(Diagnostic.error(ErrorCode.CANCELLED, "the run was cancelled"));
    }
  }

  /** Does independent work side by side, such as the transfer of objects. */
  public <T> void forEach(List<T> items, Consumer<T> work) {
    if (context instanceof RunContext run) {
      run.workers().forEach(items, work);
    } else {
      items.forEach(work);
    }
  }

  /** The connector of a format, if that is one of tables. */
  public Optional<TableFormat> tableFormat(Origin origin, String format, String path) {
    if (InputFiles.isDatabase(format)) {
      requireUris(origin);
      return Optional.of((TableFormat) open(ConnectorModule.JDBC, origin));
    }
    if (!format.equalsIgnoreCase("delta")) {
      return Optional.empty();
    }
    objectPath(origin, path);
    return Optional.of((TableFormat) open(ConnectorModule.DELTA, origin));
  }

  /** The connector of a format, if that is one of files that the engines lack. */
  public Optional<FileFormat> fileFormat(Origin origin, String format) {
    return InputFiles.isConverted(format)
        ? Optional.of(
            (FileFormat) open(ConnectorModule.valueOf(format.toUpperCase(Locale.ROOT)), origin))
        : Optional.empty();
  }

  /** Where in an object store a path is; nothing if it is local. Other schemes are refused. */
  public Optional<ObjectPath> objectPath(Origin origin, String path) {
    if (!InputFiles.isRemote(path)) {
      return Optional.empty();
    }
    ObjectPath place = ObjectPath.of(path).orElseThrow(() -> Workspace.otherScheme(path, origin));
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

  /** The bucket of a path that {@link #objectPath} gave. It takes the store's own options. */
  public Bucket bucket(Origin origin, ObjectPath place, OptionValues options) {
    return ((ObjectStore) open(ConnectorModule.S3, origin)).bucket(place.bucket(), options);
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

  private synchronized Connector open(ConnectorModule module, Origin origin) {
    Connector connector = opened.get(module);
    if (connector == null) {
      connector = module.provider(plugins(), origin).open(this);
      opened.put(module, connector);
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
