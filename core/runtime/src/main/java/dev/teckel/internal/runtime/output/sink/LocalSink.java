package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.files.publish.Changes;
import dev.teckel.internal.files.publish.CheckpointEntry;
import dev.teckel.internal.files.publish.Destination;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.Publication;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** A file or a folder of this machine. All those of a run commit as one {@link Publication}. */
public final class LocalSink implements Sink {
  private static final int MOST_LOOKS = 10;

  private final Sinks<?> sinks;
  private final Destination destination;
  private final Publication publication;
  private final StagedFiles<?> files;
  private CheckpointEntry checkpoint = new CheckpointEntry("", "");
  private boolean skipped;

  LocalSink(Sinks<?> sinks, Destination destination, Publication publication) {
    this.sinks = sinks;
    this.destination = destination;
    this.publication = publication;
    files = new StagedFiles<>(sinks, destination, file -> file);
    publication.add(destination);
  }

  @Override
  public Status describe() throws IOException {
    Status status = look();
    for (int tries = 1; tries < MOST_LOOKS && isChanged(); tries++) {
      // Another run may have published its rows, and not yet their checkpoint.
      publication.await(destination);
      Status before = status;
      status = look();
      if (status.version().equals(before.version())) {
        break;
      }
    }
    return status;
  }

  private boolean isChanged() {
    return !checkpoint.text().isEmpty() && !checkpoint.isCurrent();
  }

  private Status look() throws IOException {
    Map<String, String> state = destination.state();
    ExistingFiles contents = destination.contents();
    if (destination.changes(contents)) {
      destination.check(contents);
    }
    checkpoint = contents.checkpoint(state);
    return new Status(
        contents.exists(), contents.version(state), Optional.of(CheckpointEntry.others(state)));
  }

  @Override
  public Increments increments() {
    return files.increments();
  }

  @Override
  public Optional<Checkpoint.Stored> checkpoint() throws IOException {
    return checkpoint.stored(destination::checkpointFile);
  }

  @Override
  public OptionalLong stage(OutputRows rows) throws IOException {
    Path folder =
        sinks.context().isDryRun()
            ? Files.createTempDirectory(sinks.context().scratch(), "output")
            : publication.stage(destination);
    return files.stage(rows, folder, destination.contents());
  }

  @Override
  public void prepare(CommitRequest request) {
    publication.prepare(destination, () -> plan(request));
  }

  /** Under the lock, since another run may have published here meanwhile. */
  private Changes plan(CommitRequest request) throws IOException {
    ExistingFiles contents = destination.contents();
    skipped = !destination.admits(contents);
    if (skipped) {
      return Changes.NONE;
    }
    destination.requireUnchanged(request, contents.version(destination.state()));
    destination.check(contents);
    return destination.plan(files.toPublish(contents, request), contents, request);
  }

  @Override
  public Result commit(CommitRequest request) throws CommitUnknownException {
    publication.commit();
    return skipped ? Result.SKIPPED : Result.COMMITTED;
  }

  @Override
  public void abort() {
    publication.abort(destination);
  }

  @Override
  public void removeState(Set<String> names) throws IOException {
    publication.removeState(destination, names);
  }
}
