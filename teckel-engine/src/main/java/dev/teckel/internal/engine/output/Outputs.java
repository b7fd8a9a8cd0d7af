package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.publish.Destination;
import dev.teckel.internal.io.publish.Overlaps;
import dev.teckel.internal.io.publish.Publication;
import dev.teckel.internal.io.publish.PublishContext;
import dev.teckel.internal.io.publish.Recovery;
import dev.teckel.internal.io.write.WriteOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The outputs of one run. Each is staged, then all are published; closing first abandons them.
 * Instances are independent, so the files of rejected rows have one of their own.
 */
public final class Outputs<F> implements OutputGroup<F> {
  private static final Logger LOG = LoggerFactory.getLogger(Outputs.class);

  private final BackendContext context;
  private final Map<OutputSource, StagedOutput<F>> outputs = new LinkedHashMap<>();
  private final Publication publication;
  private final List<OutputSource> declared;
  private final DirectOutputs<F> direct;
  private final ConnectedOutputs<F> connected;

  /**
   * Finishes or clears what dead runs left at these places, and reports it. Call it before any
   * input is opened and before constructing an instance. Paths may be as the document has them.
   */
  public static void recover(
      BackendContext context, List<OutputSource> outputs, List<InputSource> inputs) {
    PublishContext surroundings = surroundings(context);
    Recovery recovery = new Recovery(surroundings);
    for (OutputSource output : outputs) {
      localPath(surroundings.workspace(), output.path(), output.origin())
          .ifPresent(path -> recovery.aroundOutput(path, output.origin()));
    }
    for (InputSource input : inputs) {
      localPath(surroundings.workspace(), input.path(), input.origin())
          .ifPresent(path -> recovery.around(path, input.origin()));
    }
  }

  private static Optional<Path> localPath(Workspace workspace, String path, Origin origin) {
    try {
      return Optional.of(workspace.resolve(path, origin));
    } catch (TeckelException reportedWhenUsed) {
      return Optional.empty();
    }
  }

  private static PublishContext surroundings(BackendContext context) {
    return new PublishContext(
        new Workspace(context.baseDirectory(), context.roots()),
        context::isCancelled,
        context::report,
        change -> LOG.trace(context.mask(change)));
  }

  /** Checks the options, paths and modes of the outputs, and writes nothing. */
  public Outputs(
      Backend<F> backend,
      BackendContext context,
      List<OutputSource> outputs,
      List<InputSource> inputs) {
    this.context = context;
    PublishContext surroundings = surroundings(context);
    declared = List.copyOf(outputs);
    direct = new DirectOutputs<>(backend, surroundings.workspace(), outputs, inputs);
    connected = new ConnectedOutputs<>(backend, surroundings.workspace());
    try {
      connected.open(outputs);
      List<Destination> destinations =
          outputs.stream()
              .filter(output -> !direct.has(output) && !connected.has(output))
              .map(
                  output ->
                      new Destination(
                          output, WriteOptions.of(output), surroundings.workspace(), inputs))
              .toList();
      Overlaps.refuse(outputs, surroundings.workspace());
      destinations.forEach(
          destination ->
              this.outputs.put(destination.output(), new StagedOutput<>(backend, destination)));
      this.publication = new Publication(destinations, surroundings);
    } catch (RuntimeException refused) {
      connected.close();
      throw refused;
    }
  }

  @Override
  public boolean isSkipped(OutputSource output) {
    if (connected.has(output)) {
      return connected.isSkipped(output);
    }
    return direct.has(output) ? direct.isSkipped(output) : find(output).isSkipped();
  }

  @Override
  public void stage(OutputSource output, F frame) {
    if (direct.has(output)) {
      direct.stage(output, frame);
      return;
    }
    if (connected.has(output)) {
      connected.stage(output, frame);
      return;
    }
    StagedOutput<F> staged = find(output);
    if (staged.isSkipped()) {
      return;
    }
    try {
      staged.stage(
          frame,
          context.isDryRun()
              ? Files.createTempDirectory(context.scratch(), "output")
              : publication.stage(staged.destination()));
    } catch (IOException failure) {
      throw staged.destination().failure(failure);
    }
  }

  @Override
  public List<Written> publish() {
    // First, since these can still fail, and may read the files that the others replace.
    if (!context.isDryRun()) {
      connected.prepare();
      direct.commit();
    }
    publication.publish(
        destination -> find(destination.output()).plan(),
        context.isDryRun() ? () -> {} : connected::commit);
    return declared.stream().flatMap(output -> outcome(output).stream()).toList();
  }

  private Optional<Written> outcome(OutputSource output) {
    if (connected.has(output)) {
      return connected.outcome(output);
    }
    return direct.has(output)
        ? direct.outcome(output)
        : find(output).outcome(surroundings(context).workspace());
  }

  @Override
  public boolean isCommitted() {
    return !context.isDryRun()
        && (direct.hasBegun() || connected.hasChanged() || publication.isCommitted());
  }

  private StagedOutput<F> find(OutputSource output) {
    return Objects.requireNonNull(outputs.get(output), "not one of this run's outputs");
  }

  @Override
  public void close() {
    connected.close();
    publication.close();
  }
}
