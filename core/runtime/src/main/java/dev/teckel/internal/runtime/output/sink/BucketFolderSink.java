package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.FolderJournal;
import dev.teckel.internal.files.publish.CheckpointEntry;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.publish.FolderPlan;
import dev.teckel.model.WriteMode;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.Location;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A folder of objects. Its parts have keys of their own, and count from the moment at which one
 * conditional write of its {@link FolderJournal} says so.
 */
final class BucketFolderSink extends BucketSink {
  private static final int POLL_MILLIS = 100;

  /** A writer that adds no part for so many polls is taken to be dead. */
  private static final int PATIENCE = 50;

  private final List<Bucket.Entry> stale = new ArrayList<>();
  private boolean skipped;

  BucketFolderSink(Sinks<?> sinks, FileTarget target, Location.InBucket place) {
    super(sinks, target, place, place.prefix() + FolderJournal.CHECKPOINT, place.prefix());
  }

  private FolderJournal.Snapshot list() throws IOException {
    return FolderJournal.list(bucket, place.prefix(), place.prefix());
  }

  @Override
  public Status describe() throws IOException {
    Optional<Bucket.Entry> one =
        place.key().equals(place.prefix()) ? Optional.empty() : bucket.find(place.key());
    FolderJournal.Snapshot now = list();
    checkpoint = now.checkpoint();
    see(one, one.isPresent() ? List.of() : now.entries());
    version = version(now.entries(), now.state());
    return new Status(
        contents().exists(), version, Optional.of(CheckpointEntry.others(now.state())));
  }

  @Override
  public void prepare(CommitRequest request) throws IOException {
    skipped = !target.admits(contents());
    if (skipped) {
      return;
    }
    FolderPlan plan = FolderPlan.of(target, contents(), files.toPublish(contents(), request));
    plan.stale().forEach(file -> stale.add(Objects.requireNonNull(seen.get(file))));
    run.forEach(
        List.copyOf(plan.added().entrySet()), part -> upload(part.getKey(), part.getValue()));
    checkpointFiles.offer(CheckpointEntry.added(request, writer));
    isStillWanted(request, list());
  }

  private void upload(Path part, Path staged) {
    String name = ROOT.relativize(part).toString().replace(File.separatorChar, '/');
    int dot = name.indexOf('.', name.lastIndexOf('/') + 1);
    // A part that is written anew has another writer in its name.
    String stem = (dot < 0 ? name : name.substring(0, dot)).replaceFirst("-[0-9a-f]{16}\\z", "");
    String extension = dot < 0 ? target.options().extension() : name.substring(dot);
    String key = place.prefix() + stem + "-" + writer + extension;
    try {
      uploads.put(key, bucket.upload(key, staged, ""));
    } catch (IOException failure) {
      throw target.failure(failure);
    }
  }

  /** Only an append that depends on nothing in the folder goes with what has happened there. */
  private boolean isStillWanted(CommitRequest request, FolderJournal.Snapshot now) {
    String current = version(now.entries(), now.state());
    target.requireUnchanged(request, current);
    WriteMode mode = target.output().mode();
    boolean onlyAdds =
        mode == WriteMode.APPEND
            && stale.isEmpty()
            && request.checkpoint().isEmpty()
            && request.removedPieces().isEmpty();
    if (onlyAdds || current.equals(version)) {
      return true;
    }
    if (mode != WriteMode.IGNORE) {
      throw overtaken();
    }
    return false;
  }

  @Override
  public Result commit(CommitRequest request) throws IOException {
    if (skipped) {
      return Result.SKIPPED;
    }
    boolean committed = false;
    try {
      claim();
      FolderJournal.Snapshot before = list();
      if (!isStillWanted(request, before)) {
        return Result.SKIPPED;
      }
      for (Bucket.Upload upload : uploads.values()) {
        upload.complete();
      }
      Map<String, String> entries =
          before
              .checkpoint()
              .entries(
                  before.state(),
                  request,
                  target,
                  writer,
                  request.checkpoint().isPresent() ? rowsAfter(before) : "");
      List<String> spent = checkpointFiles.spentBy(entries);
      FolderJournal journal = update(now -> commit(now, entries, before.state()));
      committed = true;
      checkpointFiles.remove(spent);
      tidy(journal);
      return Result.COMMITTED;
    } catch (IOException failure) {
      if (!commitSent) {
        throw failure;
      }
      throw new CommitUnknownException(
          committed
              ? new IOException(
                  "the new parts count, but other programs see the old ones too until the next run removes them: "
                      + failure.getMessage(),
                  failure)
              : failure);
    } finally {
      if (!commitSent) {
        takeBack();
      }
    }
  }

  /** The server gives the new parts their tags. */
  private String rowsAfter(FolderJournal.Snapshot before) throws IOException {
    List<Bucket.Entry> after = new ArrayList<>(before.entries());
    Set<String> gone = stale.stream().map(Bucket.Entry::key).collect(Collectors.toSet());
    after.removeIf(entry -> gone.contains(entry.key()));
    if (!uploads.isEmpty()) {
      bucket.list(place.prefix()).stream()
          .filter(entry -> uploads.containsKey(entry.key()))
          .forEach(after::add);
    }
    return new FolderJournal.Snapshot(place.prefix(), after, Map.of()).rows();
  }

  /** A write that is sent again, as its answer was lost, finds the commit already made. */
  private FolderJournal commit(
      FolderJournal now, Map<String, String> entries, Map<String, String> kept) {
    if (now.adding().equals(writer)) {
      commitSent = true;
      Map<String, String> state = new TreeMap<>(now.state());
      state.keySet().retainAll(kept.keySet());
      state.putAll(entries);
      state.remove(CheckpointEntry.NAME, "");
      return now.committing(stale, state);
    }
    if (commitSent && !now.abandoned().contains(writer)) {
      return now;
    }
    commitSent = false;
    throw overtaken();
  }

  /** Becomes the folder's one writer, once another has ended or has stopped making progress. */
  private void claim() throws IOException {
    String progress = "";
    for (int polls = 0; ; polls++) {
      FolderJournal now = FolderJournal.read(bucket, place.prefix());
      String other = now.adding();
      boolean free = other.isEmpty() || other.equals(writer);
      if (!free && polls % PATIENCE == 0) {
        String before = progress;
        progress = other + " " + bucket.list(place.prefix()).size();
        free = progress.equals(before);
      }
      if (free && (other.equals(writer) || now.replaceBy(now.claimedBy(writer), bucket))) {
        return;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    }
  }

  private FolderJournal update(UnaryOperator<FolderJournal> change) throws IOException {
    while (true) {
      FolderJournal now = FolderJournal.read(bucket, place.prefix());
      FolderJournal changed = change.apply(now);
      if (changed.equals(now) || now.replaceBy(changed, bucket)) {
        return changed;
      }
    }
  }

  /** Deletes the objects that no longer count, whichever run left them. */
  private void tidy(FolderJournal journal) throws IOException {
    if (!journal.removed().isEmpty() || !journal.abandoned().isEmpty()) {
      bucket.delete(
          bucket.list(place.prefix()).stream()
              .filter(journal::discards)
              .map(Bucket.Entry::key)
              .toList());
      update(now -> now.without(journal.removed(), Set.of()));
    }
  }

  private void takeBack() {
    try {
      bucket.delete(List.copyOf(uploads.keySet()));
      update(now -> now.adding().equals(writer) ? now.claimedBy("") : now);
    } catch (IOException unreachable) {
      // The journal keeps these parts from counting, and the next writer deletes them.
    }
  }

  @Override
  public void removeState(Set<String> names) throws IOException {
    tidy(FolderJournal.read(bucket, place.prefix()));
    update(now -> now.without(Set.of(), names));
  }
}
