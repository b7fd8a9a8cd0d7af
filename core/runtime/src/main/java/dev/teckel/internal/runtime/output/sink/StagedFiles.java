package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.files.publish.Delivery;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.internal.files.publish.EarlySync;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.FolderPlan;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files of one output on their way, written to fit what their destination holds. */
final class StagedFiles<F> {
  /** What was written, and what for. */
  private record Staged(
      OutputRows source,
      Path folder,
      ExistingFiles seen,
      Set<Path> cleared,
      Fit fit,
      OptionalLong rows) {}

  private final Sinks<F> sinks;
  private final FileTarget destination;
  private final WriteOptions options;
  private final Fitting.Fetcher fetcher;
  private final Fitting<F> fitting;
  private final Widener<F> widener;
  private volatile @Nullable Staged staged;

  StagedFiles(Sinks<F> sinks, FileTarget destination, Fitting.Fetcher fetcher) {
    this.sinks = sinks;
    this.destination = destination;
    this.options = destination.options();
    this.fetcher = fetcher;
    this.fitting = new Fitting<>(sinks.backend(), destination, fetcher);
    widener = new Widener<>(sinks, destination, fitting, fetcher);
  }

  OptionalLong stage(OutputRows rows, Path folder, ExistingFiles contents) throws IOException {
    Optional<ReplacedPartitions<F>> replaced = replaced(rows, folder);
    Set<Path> cleared = cleared(replaced, contents);
    Staged written = write(rows, folder, contents, cleared, fitting.fit(rows, contents, cleared));
    if (replaced.isPresent() && !isEmpty(written)) {
      replaced.get().requireAll(data(folder));
    }
    staged = written;
    return written.rows();
  }

  private Optional<ReplacedPartitions<F>> replaced(OutputRows rows, Path folder)
      throws IOException {
    if (options.replaceWhere().isEmpty()) {
      return Optional.empty();
    }
    Path scratch = sinks.connectors().isPresent() ? sinks.connectors().get().folder() : folder;
    return Optional.of(new ReplacedPartitions<>(sinks, destination, rows, scratch));
  }

  /** The part that an empty result has left goes too, as its columns are no more than a guess. */
  private Set<Path> cleared(Optional<ReplacedPartitions<F>> replaced, ExistingFiles contents)
      throws IOException {
    if (replaced.isEmpty()) {
      return Set.of();
    }
    Set<Path> cleared = replaced.get().cleared(contents);
    List<Path> parts = contents.visible();
    if (parts.size() == 1
        && contents.isInPartitionOfNulls(parts.get(0))
        && fitting.isEmptyPart(parts.get(0))) {
      cleared.add(parts.get(0));
    }
    return cleared;
  }

  /** The one file that the destination is, where this machine can read it. */
  private Optional<Path> existing(ExistingFiles contents) throws IOException {
    return contents.exists()
        ? Optional.of(fetcher.fetch(contents.destination()))
        : Optional.empty();
  }

  /** What to publish where the destination holds this by now. */
  Delivery toPublish(ExistingFiles contents, CommitRequest request) throws IOException {
    Staged ready = Objects.requireNonNull(staged, "staging failed");
    Set<Path> cleared = new HashSet<>(ready.cleared());
    Fit fit = ready.fit();
    if (!contents.equals(ready.seen())) {
      cleared = new HashSet<>(cleared(replaced(ready.source(), ready.folder()), contents));
      fit = fitting.fit(ready.source(), contents, cleared);
    }
    if (!fit.writesLike(ready.fit(), options)) {
      Disk.deleteTree(data(ready.folder()));
      ready = write(ready.source(), ready.folder(), contents, cleared, fit);
    }
    cleared.addAll(contents.pieces(request.removedPieces()));
    Path data = data(ready.folder());
    Delivery delivery = new Delivery(data, !fit.joinsData() || !isEmpty(ready), cleared);
    if (!fit.joinsData() || !delivery.addsRows()) {
      return delivery;
    }
    Map<Path, Path> wider = Map.of();
    if (!fit.added().isEmpty()) {
      List<Path> staying = fitting.dataFiles(contents);
      if (options.isFolder()) {
        staying.removeIf(FolderPlan.of(destination, contents, delivery).stale()::contains);
      }
      wider = widener.widen(contents, staying, fit.added(), ready.folder().resolve("wider"));
    }
    if (options.isFolder()) {
      return new Delivery(data, true, cleared, wider);
    }
    Path existing = wider.get(contents.destination());
    return new Delivery(
        merge(existing == null ? fetcher.fetch(contents.destination()) : existing, data, fit),
        true,
        Set.of());
  }

  Sink.Increments increments() {
    return options.isFolder() ? Sink.Increments.PIECES : Sink.Increments.CHECKPOINTS;
  }

  /** A backend that counts no rows is asked only where an empty part would replace a partition. */
  private boolean isEmpty(Staged ready) {
    return ready.rows().isPresent()
        ? ready.rows().getAsLong() == 0
        : (options.dynamic() || options.replaceWhere().isPresent()) && ready.source().isEmpty();
  }

  private Staged write(
      OutputRows source, Path folder, ExistingFiles contents, Set<Path> cleared, Fit fit)
      throws IOException {
    WriteOptions fitted = fit.options(options);
    Path data = data(folder);
    if (options.format() == OutputFormat.EXCEL) {
      sinks.workbook(destination.output()).write(data, existing(contents));
      Disk.syncTree(data);
      return new Staged(source, folder, contents, cleared, fit, OptionalLong.empty());
    }
    OutputRows chosen = fit.columns().isEmpty() ? source : source.select(fit.columns());
    OptionalLong rows = EarlySync.during(data, () -> write(chosen, data, fitted));
    if (fitted.spreadsheet().bom() || !fitted.text().encoding().equals(StandardCharsets.UTF_8)) {
      for (Path file : Disk.files(data).keySet()) {
        if (OutputFormat.ofFile(file).isPresent()) {
          Transcoding.apply(file, fitted, destination.origin());
        }
      }
    }
    Disk.syncTree(data);
    return new Staged(source, folder, contents, cleared, fit, rows);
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
                    Diagnostics.reworded(
                        problem,
                        problem.message().replace(staging.toString(), destination.display())))
            .toList();
    return renamed.equals(failure.diagnostics())
        ? failure
        : new TeckelException(failure.kind(), renamed, failure.getCause());
  }
}
