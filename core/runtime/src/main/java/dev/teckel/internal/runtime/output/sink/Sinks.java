package dev.teckel.internal.runtime.output.sink;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Destination;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.publish.Publication;
import dev.teckel.internal.files.publish.PublishContext;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.Location;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the sink of each output of a group, unless the backend writes it. */
public final class Sinks<F> {
  private static final Logger LOG = LoggerFactory.getLogger(Sinks.class);

  private final Backend<F> backend;
  private final BackendContext context;
  private final Optional<RunConnectors> connectors;
  private final PublishContext publishing;
  private final Publication publication;
  private final Map<String, SharedWorkbook> workbooks = new ConcurrentHashMap<>();

  public Sinks(Backend<F> backend, BackendContext context, Optional<RunConnectors> connectors) {
    this.backend = backend;
    this.context = context;
    this.connectors = connectors;
    publishing = publishing(context);
    publication = new Publication(publishing);
  }

  public static PublishContext publishing(BackendContext context) {
    return new PublishContext(
        new Workspace(context.baseDirectory(), context.roots()),
        context::isCancelled,
        context::report,
        change -> LOG.trace(context.mask(change)));
  }

  /** Checks the output's options and path. */
  public Sink open(OutputSource output, List<InputSource> inputs) {
    boolean ofFiles = RunConnectors.of(context).formats().writesFiles(output.format());

    Optional<Sink> table =
        ofFiles ? Optional.empty() : connectors.flatMap(run -> run.formats().sink(output));
    if (table.isPresent()) {
      return table.get();
    }
    WriteOptions options = WriteOptions.of(output);
    return options.format() == OutputFormat.EXCEL
        ? workbooks
            .computeIfAbsent(
                Overlaps.place(output, workspace()),
                place -> new SharedWorkbook(this, output, ofFiles(output, options, inputs)))
            .add(output)
        : ofFiles(output, options, inputs);
  }

  /** The workbook that an opened output is a sheet of. */
  SharedWorkbook workbook(OutputSource output) {
    return Objects.requireNonNull(workbooks.get(Overlaps.place(output, workspace())));
  }

  private Sink ofFiles(OutputSource output, WriteOptions options, List<InputSource> inputs) {
    if (Location.of(output) instanceof Location.Pipe) {
      return new PipeSink(this, output, options);
    }
    Optional<Location.InBucket> place =
        connectors.flatMap(run -> run.objectPath(output.origin(), output.path()));
    if (place.isEmpty()) {
      return new LocalSink(
          this, new Destination(output, options, workspace(), inputs), publication);
    }
    FileTarget target = new FileTarget(output, options, place.get().toString());
    return options.isFolder()
        ? new BucketFolderSink(this, target, place.get())
        : new BucketFileSink(this, target, place.get());
  }

  public OutputRows rows(F frame, OutputSource output) {
    return frameRows(frame, output);
  }

  public FrameRows<F> frameRows(F frame, OutputSource output) {
    return new FrameRows<>(backend, connectors, context.now(), frame, output);
  }

  /** Runs commits, which a cancellation must not cut in two. */
  public void uncancelled(Runnable commits) {
    connectors.ifPresentOrElse(run -> run.uncancelled(commits), commits);
  }

  public Backend<F> backend() {
    return backend;
  }

  public BackendContext context() {
    return context;
  }

  public Optional<RunConnectors> connectors() {
    return connectors;
  }

  public Workspace workspace() {
    return publishing.workspace();
  }
}
