package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.connector.Connected;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.TableOutput;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.publish.Overlaps;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.internal.io.write.WriteFailure;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** The outputs of a run that connectors commit. */
final class ConnectedOutputs<F> implements AutoCloseable {
  private interface Action {
    void run(TableOutput target) throws IOException;
  }

  private final Backend<F> backend;
  private final Workspace workspace;
  private final Optional<RunConnectors> connectors;
  private final Map<OutputSource, TableOutput> targets = new LinkedHashMap<>();
  private final Map<OutputSource, OptionalLong> staged = new ConcurrentHashMap<>();
  private volatile boolean changed;

  ConnectedOutputs(Backend<F> backend, Workspace workspace) {
    this.backend = backend;
    this.workspace = workspace;
    connectors = backend instanceof Connected connected ? connected.connectors() : Optional.empty();
  }

  /** Takes the outputs that are no local files, and checks their options and modes. */
  void open(List<OutputSource> outputs) {
    for (OutputSource output : outputs) {
      connectors.flatMap(run -> open(run, output)).ifPresent(target -> targets.put(output, target));
    }
  }

  private Optional<TableOutput> open(RunConnectors run, OutputSource output) {
    return run.tableFormat(output.origin(), output.format(), output.path())
        .map(format -> format.write(located(output)))
        .or(
            () ->
                run.objectPath(output.origin(), output.path())
                    .map(place -> inBucket(run, output, place)));
  }

  private TableOutput inBucket(RunConnectors run, OutputSource output, Location.InBucket place) {
    try {
      return new ObjectOutput<>(backend, run, output, place);
    } catch (IOException failure) {
      throw failure(output, failure);
    }
  }

  private OutputSource located(OutputSource output) {
    return InputFiles.isLocal(output.format(), output.path())
        ? new OutputSource(
            output.origin(),
            output.format(),
            workspace.resolve(output.path(), output.origin()).toString(),
            output.mode(),
            output.options(),
            output.metadata())
        : output;
  }

  boolean has(OutputSource output) {
    return targets.containsKey(output);
  }

  boolean isSkipped(OutputSource output) {
    return Objects.requireNonNull(targets.get(output)).isSkipped();
  }

  void stage(OutputSource output, F frame) {
    if (!isSkipped(output)) {
      on(
          output,
          target ->
              staged.put(
                  output,
                  target.stage(
                      new FrameExport<>(backend, frame, output),
                      connectors.orElseThrow().folder())));
    }
  }

  void prepare() {
    inOrder().forEach(output -> on(output, TableOutput::prepare));
  }

  void commit() {
    connectors.ifPresent(
        run ->
            run.uncancelled(
                () ->
                    inOrder()
                        .forEach(
                            output -> on(output, target -> target.commit(() -> changed = true)))));
  }

  /** A database comes last: its commit is the least likely to fail once it is prepared. */
  private List<OutputSource> inOrder() {
    return targets.keySet().stream()
        .filter(staged::containsKey)
        .sorted(Comparator.comparing(output -> InputFiles.isDatabase(output.format())))
        .toList();
  }

  private void on(OutputSource output, Action action) {
    try {
      action.run(Objects.requireNonNull(targets.get(output)));
    } catch (IOException failure) {
      throw failure(output, failure);
    }
  }

  private TeckelException failure(OutputSource output, IOException failure) {
    return WriteFailure.of(
        output.origin(),
        Overlaps.display(output, workspace),
        WriteFailure.reason(failure),
        failure);
  }

  /** Whether a destination may have been changed. */
  boolean hasChanged() {
    return changed;
  }

  Optional<OutputGroup.Written> outcome(OutputSource output) {
    boolean skipped = isSkipped(output);
    return (skipped ? Optional.of(OptionalLong.empty()) : Optional.ofNullable(staged.get(output)))
        .map(
            rows ->
                new OutputGroup.Written(
                    output, Overlaps.display(output, workspace), rows, skipped));
  }

  @Override
  public void close() {
    targets.values().forEach(TableOutput::close);
  }
}
