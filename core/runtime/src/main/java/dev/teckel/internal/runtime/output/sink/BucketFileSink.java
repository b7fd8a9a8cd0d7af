package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.StateFiles;
import dev.teckel.internal.files.publish.CheckpointEntry;
import dev.teckel.internal.files.publish.Delivery;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.model.WriteMode;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One object. Its commit is the request that completes its upload. The object's label names the
 * commits whose {@link StateFiles} count, which lie beside it, and last the one that wrote it.
 */
final class BucketFileSink extends BucketSink {
  private final StateFiles stateFiles;

  /**
   * An object's tag stays if its bytes do, so it cannot tell of a commit that changes only the
   * checkpoint. Commits of checkpoints therefore first replace this object, which only one can.
   */
  private final String turnKey;

  private Optional<String> turn = Optional.empty();
  private List<String> label = List.of();
  private Map<String, String> entries = Map.of();
  private boolean skipped;

  BucketFileSink(Sinks<?> sinks, FileTarget target, Location.InBucket place) {
    super(sinks, target, place, statePrefix(place) + ".checkpoint/", statePrefix(place) + ".work/");
    stateFiles = StateFiles.in(bucket, statePrefix(place));
    turnKey = statePrefix(place) + ".turn";
  }

  private static String statePrefix(Location.InBucket place) {
    int name = place.key().lastIndexOf('/') + 1;
    return place.key().substring(0, name) + "." + place.key().substring(name) + ".teckel-state/";
  }

  @Override
  public Status describe() throws IOException {
    boolean keepsState = true;
    try {
      turn = bucket.read(turnKey).map(Bucket.Text::tag);
    } catch (Bucket.Denied keptToTheOneKey) {
      keepsState = false;
    }
    Optional<Bucket.Entry> one = bucket.find(place.key());
    label = one.isPresent() ? label() : List.of();
    try {
      state = stateFiles.read(label::indexOf);
    } catch (Bucket.Denied keptToTheOneKey) {
      keepsState = false;
    }
    checkpoint =
        CheckpointEntry.in(state, one.isPresent() ? label.get(label.size() - 1) : "", true);
    see(one, one.isPresent() ? List.of() : bucket.list(place.prefix()));
    version = version(seen.values(), state);
    return new Status(
        contents().exists(),
        version,
        keepsState ? Optional.of(CheckpointEntry.others(state)) : Optional.empty());
  }

  private List<String> label() throws IOException {
    return List.of(bucket.label(place.key()).split(",", -1));
  }

  @Override
  public void prepare(CommitRequest request) throws IOException {
    skipped = !target.admits(contents());
    target.requireUnchanged(request, version);
    Delivery delivery = files.toPublish(contents(), request);
    entries = checkpoint.entries(state, request, target, writer, writer);
    // The state changes only with the object.
    if (!skipped && (delivery.addsRows() || !request.hasOnlyReceipts())) {
      List<String> commits = new ArrayList<>(stateFiles.commits());
      if (!delivery.addsRows() && request.checkpoint().isEmpty() && checkpoint.isCurrent()) {
        entries = new TreeMap<>(entries);
        entries.put(CheckpointEntry.NAME, checkpoint.forRows(writer));
      }
      commits.add(writer);
      Path data = delivery.addsRows() ? delivery.staged() : fetch(ROOT);
      uploads.put(place.key(), bucket.upload(place.key(), data, String.join(",", commits)));
      checkpointFiles.offer(CheckpointEntry.added(request, writer));
    }
    if (!bucket.find(place.key()).equals(Optional.ofNullable(seen.get(ROOT))) || isRelabelled()) {
      yieldToOtherWriter();
    }
  }

  /** Whether a commit that left the same bytes has changed the checkpoint, or may have. */
  private boolean isRelabelled() throws IOException {
    return (!checkpoint.text().isEmpty() || entries.containsKey(CheckpointEntry.NAME))
        && !label.isEmpty()
        && !label().equals(label);
  }

  private void yieldToOtherWriter() {
    if (target.output().mode() != WriteMode.IGNORE) {
      throw overtaken();
    }
    skipped = true;
  }

  @Override
  public Result commit(CommitRequest request) throws IOException {
    Bucket.Upload upload = uploads.get(place.key());
    if (skipped || upload == null) {
      return skipped ? Result.SKIPPED : Result.COMMITTED;
    }
    List<String> spent = checkpointFiles.spentBy(entries);
    stateFiles.offer(writer, entries);
    boolean alone = request.checkpoint().isPresent() || request.versionRead().isPresent();
    try {
      if ((request.checkpoint().isPresent() && !takeTurn()) || isRelabelled()) {
        return yieldCommit();
      }
      commitSent = true;
      if (target.output().mode() == WriteMode.OVERWRITE && !alone) {
        upload.complete();
      } else {
        upload.completeOver(Optional.ofNullable(seen.get(ROOT)));
      }
    } catch (Bucket.Conflict conflict) {
      return yieldCommit();
    } catch (IOException unanswered) {
      throw commitSent ? new CommitUnknownException(unanswered) : unanswered;
    }
    stateFiles.tidy(entries, commit -> label().indexOf(commit));
    checkpointFiles.remove(spent);
    return Result.COMMITTED;
  }

  private boolean takeTurn() throws IOException {
    try {
      bucket.write(turnKey, writer, turn);
      return true;
    } catch (Bucket.Conflict conflict) {
      // A write that is sent again, as its answer was lost, finds itself.
      return bucket.read(turnKey).filter(now -> now.content().equals(writer)).isPresent();
    }
  }

  private Result yieldCommit() {
    commitSent = false;
    stateFiles.withdraw(writer, entries);
    yieldToOtherWriter();
    return Result.SKIPPED;
  }

  @Override
  public void removeState(Set<String> names) throws IOException {
    stateFiles.remove(names);
  }
}
