package dev.teckel.internal.runtime.output;

import dev.teckel.internal.files.publish.Delivery;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.EarlySync;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.Transcoding;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of one output on their way, written to fit what their destination holds. */
final class StagedFiles<F> {
  /** What was written, and what for. */
  private record Staged(
      OutputRows source, Path folder, ExistingFiles seen, Fit fit, OptionalLong rows) {}

  private final Sinks<F> sinks;
  private final FileTarget destination;
  private final WriteOptions options;
  private final Fitting.Fetcher fetcher;
  private final Fitting<F> fitting;
  private volatile @Nullable Staged staged;

  StagedFiles(Sinks<F> sinks, FileTarget destination, Fitting.Fetcher fetcher) {
    this.sinks = sinks;
    this.destination = destination;
    this.options = destination.options();
    this.fetcher = fetcher;
    this.fitting = new Fitting<>(sinks.backend(), destination, fetcher);
  }

  OptionalLong stage(OutputRows rows, Path folder, ExistingFiles contents) throws IOException {
    Staged written = write(rows, folder, contents, fitting.fit(rows, contents));
    staged = written;
    return written.rows();
  }

  /** What to publish where the destination holds this by now. */
  Delivery toPublish(ExistingFiles contents, CommitRequest request) throws IOException {
    Staged ready = Objects.requireNonNull(staged, "staging failed");
    Fit fit = contents.equals(ready.seen()) ? ready.fit() : fitting.fit(ready.source(), contents);
    if (!fit.writesLike(ready.fit(), options)) {
      Disk.deleteTree(data(ready.folder()));
      ready = write(ready.source(), ready.folder(), contents, fit);
    }
    boolean addsRows = !fit.joinsData() || !isEmpty(ready);
    Path data = data(ready.folder());
    if (options.isFolder()) {
      return new Delivery(data, addsRows, Set.copyOf(contents.pieces(request.removedPieces())));
    }
    return new Delivery(
        fit.joinsData() && addsRows
            ? merge(fetcher.fetch(contents.destination()), data, fit)
            : data,
        addsRows,
        Set.of());
  }

  Sink.Increments increments() {
    return options.isFolder() ? Sink.Increments.PIECES : Sink.Increments.CHECKPOINTS;
  }

  /** A backend that counts no rows is asked only where an empty part would replace a partition. */
  private boolean isEmpty(Staged ready) {
    return ready.rows().isPresent()
        ? ready.rows().getAsLong() == 0
        : options.dynamic() && ready.source().isEmpty();
  }

  private Staged write(OutputRows source, Path folder, ExistingFiles contents, Fit fit)
      throws IOException {
    WriteOptions fitted = fit.options(options);
    Path data = data(folder);
    OutputRows chosen = fit.columns().isEmpty() ? source : source.select(fit.columns());
    OptionalLong rows = EarlySync.during(data, () -> write(chosen, data, fitted));
    if (!fitted.text().encoding().equals(StandardCharsets.UTF_8)) {
      for (Path file : Disk.files(data).keySet()) {
        if (OutputFormat.ofFile(file).isPresent()) {
          Transcoding.apply(file, fitted, destination.origin());
        }
      }
    }
    Disk.syncTree(data);
    return new Staged(source, folder, contents, fit, rows);
  }

  private OptionalLong write(OutputRows source, Path path, WriteOptions fitted) {
    OptionalLong rows;
    try {
      rows = source.write(options.format().toString(), path, fitted.forBackend());
    } catch (TeckelException failure) {
      throw namingDestination(failure, path);
    }
    if (!options.isFolder() && !Files.isRegularFile(path)) {
      throw TeckelException.failed(
          destination.problem(
              ErrorCode.BACKEND,
              "is one file, which the backend `" + sinks.backend().name() + "` did not write"));
    }
    return rows;
  }

  /**
   * An append to one file replaces it with a longer one, so that a crash cannot leave half of the
   * new rows.
   */
  private Path merge(Path existing, Path added, Fit fit) throws IOException {
    Path merged = added.resolveSibling("merged" + options.extension());
    if (fit.text().isPresent()) {
      fit.text().get().concatenate(existing, added, options, merged);
    } else {
      write(sinks.rows(fitting.union(existing, added), destination.output()), merged, options);
    }
    Disk.syncTree(merged);
    return merged;
  }

  private Path data(Path folder) {
    return folder.resolve(options.isFolder() ? "data" : "data" + options.extension());
  }

  /** A backend knows only the staging path, which means nothing to the user. */
  private TeckelException namingDestination(TeckelException failure, Path staging) {
    List<Diagnostic> renamed =
        failure.diagnostics().stream()
            .map(
                problem ->
                    new Diagnostic(
                        problem.level(),
                        problem.code(),
                        problem.message().replace(staging.toString(), destination.display()),
                        problem.asset(),
                        problem.span(),
                        problem.notes(),
                        problem.help()))
            .toList();
    return renamed.equals(failure.diagnostics())
        ? failure
        : new TeckelException(failure.kind(), renamed, failure.getCause());
  }
}
