package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.publish.Destination;
import dev.teckel.internal.io.publish.Disk;
import dev.teckel.internal.io.publish.ExistingFiles;
import dev.teckel.internal.io.publish.FileChange;
import dev.teckel.internal.io.write.OutputFormat;
import dev.teckel.internal.io.write.Transcoding;
import dev.teckel.internal.io.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One output on its way. It is staged to fit what its destination holds, and looked at again under
 * the lock, since another run may have published there meanwhile.
 */
final class StagedOutput<F> {
  /** What was written, and what for. */
  private record Staged<F>(F frame, Path folder, ExistingFiles seen, Fit fit, OptionalLong rows) {}

  private final Backend<F> backend;
  private final Destination destination;
  private final WriteOptions options;
  private final Fitting<F> fitting;
  private volatile boolean skipped;
  private volatile @Nullable Staged<F> staged;

  StagedOutput(Backend<F> backend, Destination destination) {
    this(backend, destination, file -> {});
  }

  /**
   * @param fetch is given each file of the destination before it is read
   */
  StagedOutput(Backend<F> backend, Destination destination, Consumer<Path> fetch) {
    this.backend = backend;
    this.destination = destination;
    this.options = destination.options();
    this.fitting = new Fitting<>(backend, destination, fetch);
    try {
      this.skipped = !destination.admits(destination.contents());
    } catch (IOException failure) {
      throw destination.failure(failure);
    }
  }

  Destination destination() {
    return destination;
  }

  boolean isSkipped() {
    return skipped;
  }

  void stage(F frame, Path folder) throws IOException {
    ExistingFiles contents = destination.contents();
    staged = write(frame, folder, contents, fitting.fit(frame, contents));
  }

  /** How many rows were staged, if the backend counted them. */
  OptionalLong rows() {
    return Objects.requireNonNull(staged).rows();
  }

  /** The changes that publish this output. Called under the destination's lock. */
  List<FileChange> plan() throws IOException {
    Staged<F> ready = Objects.requireNonNull(staged, "staging failed");
    ExistingFiles contents = destination.contents();
    if (!destination.admits(contents)) {
      skipped = true;
      return List.of();
    }
    Fit fit = contents.equals(ready.seen()) ? ready.fit() : fitting.fit(ready.frame(), contents);
    if (!fit.writesLike(ready.fit(), options)) {
      Disk.deleteTree(data(ready.folder()));
      ready = write(ready.frame(), ready.folder(), contents, fit);
      staged = ready;
    }
    if (fit.joinsData() && isEmpty(ready)) {
      // The file that keeps the columns of an empty result would only clutter, or replace, real
      // data.
      return List.of();
    }
    Path data = data(ready.folder());
    return destination.plan(
        fit.joinsData() && !options.isFolder() ? merge(data, fit) : data, contents);
  }

  /** A backend that counts no rows is asked only where an empty part would replace a partition. */
  private boolean isEmpty(Staged<F> ready) {
    return ready.rows().isPresent()
        ? ready.rows().getAsLong() == 0
        : options.dynamic() && backend.fetch(ready.frame(), 1).values().isEmpty();
  }

  private Staged<F> write(F frame, Path folder, ExistingFiles contents, Fit fit)
      throws IOException {
    WriteOptions fitted = fit.options(options);
    Path data = data(folder);
    OptionalLong rows = write(fitting.arrange(frame, fit), data, fitted);
    if (!fitted.text().encoding().equals(StandardCharsets.UTF_8)) {
      for (Path file : Disk.files(data).keySet()) {
        if (OutputFormat.ofFile(file).isPresent()) {
          Transcoding.apply(file, fitted, destination.origin());
        }
      }
    }
    Disk.syncTree(data);
    return new Staged<>(frame, folder, contents, fit, rows);
  }

  private OptionalLong write(F frame, Path path, WriteOptions fitted) {
    OutputSource output = destination.output();
    OptionalLong rows;
    try {
      rows =
          backend.stage(
              frame,
              new OutputSource(
                  output.origin(),
                  options.format().toString(),
                  path.toString(),
                  WriteMode.ERROR,
                  fitted.forBackend(),
                  output.metadata()));
    } catch (TeckelException failure) {
      throw namingDestination(failure, path);
    }
    if (!options.isFolder() && !Files.isRegularFile(path)) {
      throw TeckelException.failed(
          destination.problem(
              ErrorCode.BACKEND,
              "is one file, which the backend `" + backend.name() + "` did not write"));
    }
    return rows;
  }

  /**
   * An append to one file replaces it with a longer one, so that a crash cannot leave half of the
   * new rows.
   */
  private Path merge(Path added, Fit fit) throws IOException {
    Path merged = added.resolveSibling("merged" + options.extension());
    if (fit.text().isPresent()) {
      fit.text().get().concatenate(destination.path(), added, options, merged);
    } else {
      write(fitting.union(destination.path(), added), merged, options);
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

  Optional<OutputGroup.Written> outcome(Workspace workspace) {
    Optional<OptionalLong> rows =
        skipped ? Optional.of(OptionalLong.empty()) : Optional.ofNullable(staged).map(Staged::rows);
    return rows.map(
        count ->
            new OutputGroup.Written(
                destination.output(), workspace.display(destination.written()), count, skipped));
  }
}
