package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.backend.Increments;
import dev.teckel.backend.OutputGroup;
import dev.teckel.backend.RunEnd;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.publish.Digest;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.publish.SinkErrors;
import dev.teckel.internal.files.write.WriteFailure;
import dev.teckel.internal.runtime.output.sink.DirectSink;
import dev.teckel.internal.runtime.output.sink.FrameRows;
import dev.teckel.internal.runtime.output.sink.Sinks;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.Location;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Takes the outputs of one run through their sinks. Closing first abandons them.
 *
 * <p>A commit that must not be repeated carries a {@link Receipt}. Commits come in a fixed order,
 * and the run's end removes the receipts in the same order. So the last receipt that a stopped run
 * has left tells how far it came.
 */
final class Outputs<F> implements OutputGroup<F> {
  private final Sinks<F> sinks;
  private final RunInputs inputs;
  private final List<InputSource> read;
  private final List<Sink> replaced = new ArrayList<>();
  private final Optional<RunIdentity> run;
  private final Map<OutputSource, OpenOutput> outputs = new LinkedHashMap<>();
  private final Map<OutputSource, FrameRows<F>> frames = new ConcurrentHashMap<>();
  private final List<OpenOutput> order;
  private final Supplier<String> inputVersion;
  private final Map<OpenOutput, CommitRequest> requests = new HashMap<>();
  private final HeldReceipts held;
  private final List<Receipt> stoppedInHooks;
  private volatile String version = "";
  private volatile boolean changed;

  /** Checks the options, paths and modes of the outputs, and writes nothing. */
  Outputs(
      Backend<F> backend,
      BackendContext context,
      List<OutputSource> declared,
      List<InputSource> read,
      Optional<RunIdentity> run,
      List<OutputSource> incremental) {
    this.run = run;
    this.read = read;
    sinks =
        new Sinks<>(
            backend,
            context,
            Optional.of(RunConnectors.of(context)).filter(connectors -> backend.takesConnectors()));
    inputs = new RunInputs(read, sinks.workspace());
    Map<OutputSource, Sink> opened = new LinkedHashMap<>();
    try {
      declared.forEach(
          output -> opened.put(output, direct(output).orElseGet(() -> sinks.open(output, read))));
      Overlaps.refuse(declared, sinks.workspace());
      opened.forEach(
          (output, sink) ->
              outputs.put(
                  output,
                  new OpenOutput(output, sink, sinks.workspace(), incremental.contains(output))));
      // Whether a stopped run made what exists is known only once the inputs are read.
      held =
          new HeldReceipts(
              context.environment(),
              new Digest()
                  .add(run.map(RunIdentity::pipeline).orElse(""))
                  .add(inputs.placesOf(declared))
                  .toString());
      stoppedInHooks = run.isPresent() ? held.left() : List.of();
      boolean mayResume =
          !stoppedInHooks.isEmpty()
              || outputs.values().stream().anyMatch(open -> !ownReceipts(open).isEmpty());
      outputs.values().stream()
          .filter(open -> !mayResume || open.output.mode() != WriteMode.ERROR)
          .forEach(OpenOutput::applyMode);
      order = commitOrder();
      inputVersion =
          order.stream().anyMatch(this::needsReceipt) && !context.isDryRun()
              ? inputs.version(declared, sinks.connectors())
              : () -> "";
    } catch (RuntimeException refused) {
      opened.values().forEach(Sink::abort);
      throw refused;
    }
  }

  private Optional<Sink> direct(OutputSource output) {
    String path =
        Location.of(output).isLocal()
            ? sinks.workspace().resolve(output.path(), output.origin()).toString()
            : output.path();

    return sinks
        .backend()
        .directOutput(output.withPath(path), inputs.located())
        .map(
            own ->
                new DirectSink<>(
                    sinks.backend(), own, () -> Objects.requireNonNull(frames.get(output))));
  }

  /**
   * What changes an input comes last, since nothing could be computed again after it. A backend's
   * own outputs come first, since it may yet read the local files that the others replace.
   */
  private List<OpenOutput> commitOrder() {
    List<OpenOutput> all = outputs.values().stream().filter(open -> !open.skipped).toList();
    List<OpenOutput> changing = all.stream().filter(this::changesAnInput).toList();
    List<OpenOutput> direct = changing.stream().filter(OpenOutput::isDirect).toList();
    if (direct.size() > 1) {
      throw TeckelException.invalid(
          SinkErrors.problem(
                  direct.get(1).output,
                  ErrorCode.UNSUPPORTED,
                  "changes an input, as output `"
                      + direct.get(0).output.name()
                      + "` does, and the two cannot be committed together")
              .withHelp("write one of them to another place, or in a run of its own"));
    }
    List<String> late = changing.stream().map(OpenOutput::transaction).toList();
    List<String> transactions = all.stream().map(OpenOutput::transaction).toList();
    return all.stream()
        .sorted(
            Comparator.comparing(OpenOutput::isPipe)
                .thenComparing(open -> !open.isDirect())
                .thenComparing(
                    open ->
                        open.isDirect() ? direct.contains(open) : late.contains(open.transaction()))
                .thenComparing(OpenOutput::safety)
                .thenComparing(
                    open -> open.isDirect() ? 0 : transactions.indexOf(open.transaction()))
                .thenComparing(this::needsReceipt))
        .toList();
  }

  private boolean changesAnInput(OpenOutput open) {
    return open.isDirect() ? inputs.overlap(open.output) : inputs.lieIn(open.output);
  }

  private boolean needsReceipt(OpenOutput open) {
    return run.isPresent()
        && open.status.state().isPresent()
        && (open.isOnce() || (inputs.lieIn(open.output) && !open.isIncremental));
  }

  /** Those that stopped runs of this pipeline have left. */
  private List<Receipt> ownReceipts(OpenOutput open) {
    return open.receipts.stream()
        .filter(receipt -> run.isPresent() && receipt.run().pipeline().equals(run.get().pipeline()))
        .toList();
  }

  @Override
  public boolean isSkipped(OutputSource output) {
    return find(output).skipped;
  }

  /** Gives an incremental output a sink that writes it as the update has it. */
  void update(OutputSource output, Increments.Update<F> update) {
    OpenOutput open = find(output);
    open.update = Optional.of(update);
    open.skipped = update.write().isEmpty();
    if (!open.skipped && !update.write().get().output().equals(output)) {
      replaced.add(open.sink);
      open.sink = sinks.open(update.write().get().output(), read);
      if (!open.call(Sink::describe).version().equals(open.status.version())) {
        throw SinkErrors.changedSinceRead(output, "`" + open.display + "`");
      }
    }
  }

  @Override
  public void stage(OutputSource output, F frame) {
    OpenOutput open = find(output);
    if (!open.skipped) {
      FrameRows<F> written =
          sinks.frameRows(FormulaEscapes.apply(sinks.backend(), frame, output), output);
      frames.put(output, written);
      open.rows = open.call(sink -> sink.stage(written));
      open.staged = true;
    }
  }

  @Override
  public List<Written> publish() {
    if (!sinks.context().isDryRun()) {
      version = inputVersion.get();
      List<OpenOutput> left = notYetCommitted();
      left.forEach(open -> requests.put(open, request(open)));
      // Every run takes the locks of local files last.
      left.stream().sorted(Comparator.comparing(OpenOutput::safety)).forEach(this::prepare);
      try {
        sinks.uncancelled(() -> left.forEach(this::commit));
      } catch (RuntimeException failure) {
        run.ifPresent(RunIdentity::fail);
        throw failure;
      }
    }
    return outputs.values().stream()
        .filter(open -> open.skipped || open.staged)
        .map(
            open ->
                new Written(
                    open.output,
                    open.display,
                    open.skipped ? OptionalLong.empty() : open.rows,
                    open.skipped,
                    open.update.map(Increments.Update::work)))
        .toList();
  }

  /** The staged outputs, without those that a stopped run of the same pipeline and inputs wrote. */
  private List<OpenOutput> notYetCommitted() {
    List<OpenOutput> done = new ArrayList<>();
    for (int i = 0; i < order.size(); i++) {
      if (ownReceipts(order.get(i)).stream()
          .anyMatch(receipt -> receipt.inputs().equals(version))) {
        done = new ArrayList<>(order.subList(0, i + 1));
      }
    }
    if (!stoppedInHooks.isEmpty()) {
      String now = versionAfterCommits();
      if (stoppedInHooks.stream().anyMatch(receipt -> receipt.inputs().equals(now))) {
        done = new ArrayList<>(order);
      }
    }
    done.removeIf(open -> !open.isDirect() && !open.status.exists());
    // What can be written twice is, unless the stopped run has changed what it is computed from.
    if (done.stream().noneMatch(this::changesAnInput)) {
      done.removeIf(open -> !open.isOnce());
    }
    List<OpenOutput> left = new ArrayList<>(order);
    left.removeAll(done);
    left.removeIf(open -> !open.staged);
    left.forEach(OpenOutput::applyMode);
    for (OpenOutput open : done) {
      if (!left.isEmpty() && changesAnInput(open)) {
        finish().leaveDestinations(false);
        held.remove(stoppedInHooks);
        throw TeckelException.failed(
            SinkErrors.problem(
                    left.get(0).output,
                    ErrorCode.PATH,
                    "was not written by a run that was stopped, and cannot be now, as that run had changed its input `"
                        + open.display
                        + "`")
                .withHelp("mend the two destinations; the next run starts afresh"));
      }
      open.sink.abort();
      open.rows = OptionalLong.empty();
      sinks
          .context()
          .report(
              Diagnostic.note(
                  "output `"
                      + open.output.name()
                      + "` is not written to `"
                      + open.display
                      + "` again: a run of the same pipeline and inputs did that before it was stopped"));
    }
    return left;
  }

  private CommitRequest request(OpenOutput open) {
    Optional<Receipt> receipt =
        run.filter(own -> needsReceipt(open)).map(own -> new Receipt(own, version));
    Optional<Increments.Write<?>> write = open.update.flatMap(Increments.Update::write);
    return new CommitRequest(
        Optional.of(open.status.version())
            .filter(seen -> open.isIncremental || inputs.read(open.output)),
        receipt.map(own -> Map.of(own.name(), own.value())).orElse(Map.of()),
        write.map(how -> how.checkpoint().get()),
        write.map(Increments.Write::removedPieces).orElse(Set.of()));
  }

  private void prepare(OpenOutput open) {
    try {
      open.sink.prepare(Objects.requireNonNull(requests.get(open)));
    } catch (IOException failure) {
      throw open.failure(failure);
    }
  }

  private void commit(OpenOutput open) {
    try {
      open.skipped =
          open.sink.commit(Objects.requireNonNull(requests.get(open))) == Sink.Result.SKIPPED;
      changed |= !open.skipped;
    } catch (IOException failure) {
      changed |= failure instanceof CommitUnknownException;
      throw open.failure(failure);
    }
  }

  /** The inputs' version, with those files that the commits change as they are now. */
  private String versionAfterCommits() {
    return new Digest()
        .add(version)
        .add(inputs.versionOfWritten(List.copyOf(outputs.keySet())))
        .toString();
  }

  @Override
  public RunEnd finish() {
    List<Receipt> kept = new ArrayList<>(stoppedInHooks);
    return new RunEnd() {
      /** It opens the connectors again, since they are closed by then. */
      @Override
      public void leaveDestinations(boolean hooksFollow) {
        if (hooksFollow && !version.isEmpty()) {
          Receipt own = new Receipt(run.orElseThrow(), versionAfterCommits());
          held.hold(own);
          kept.add(own);
        }
        try (RunConnectors connectors = RunConnectors.of(sinks.context())) {
          Sinks<F> fresh = new Sinks<>(sinks.backend(), sinks.context(), Optional.of(connectors));
          fresh.uncancelled(() -> order.forEach(open -> removeReceipts(open, fresh)));
        }
      }

      @Override
      public void forget() {
        if (!kept.isEmpty() && !sinks.context().isDryRun()) {
          held.remove(kept);
        }
      }
    };
  }

  /** An overwrite has also removed the rows that other pipelines' receipts speak of. */
  private void removeReceipts(OpenOutput open, Sinks<F> fresh) {
    Set<String> names = new TreeSet<>();
    (open.output.mode() == WriteMode.OVERWRITE ? open.receipts : ownReceipts(open))
        .forEach(receipt -> names.add(receipt.name()));
    Optional.ofNullable(requests.get(open))
        .ifPresent(request -> names.addAll(request.state().keySet()));
    try {
      if (!names.isEmpty() && !sinks.context().isDryRun()) {
        fresh.open(open.output, List.of()).removeState(names);
      }
    } catch (IOException failure) {
      throw TeckelException.failed(
          SinkErrors.problem(
                  open.output,
                  ErrorCode.PATH,
                  "is written, but the run's end cannot be noted at `"
                      + open.display
                      + "`: "
                      + WriteFailure.reason(failure))
              .withHelp("run again with the same inputs, which writes nothing twice"),
          failure);
    }
  }

  @Override
  public boolean isCommitted() {
    return changed;
  }

  OpenOutput find(OutputSource output) {
    return Objects.requireNonNull(outputs.get(output), "not one of this run's outputs");
  }

  @Override
  public void close() {
    outputs.values().forEach(open -> open.sink.abort());
    replaced.forEach(Sink::abort);
  }
}
