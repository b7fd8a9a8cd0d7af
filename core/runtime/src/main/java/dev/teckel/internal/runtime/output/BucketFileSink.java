package dev.teckel.internal.runtime.output;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.StateFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.model.WriteMode;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One object. Its commit is the request that completes its upload. The object's label names the
 * commits whose {@link StateFiles} count, which lie beside it.
 */
final class BucketFileSink extends BucketSink {
  private final String commit = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  private final StateFiles state;

  private boolean skipped;

  BucketFileSink(Sinks<?> sinks, FileTarget target, Location.InBucket place) {
    super(sinks, target, place);
    int name = place.key().lastIndexOf('/') + 1;
    state =
        StateFiles.in(
            bucket,
            place.key().substring(0, name) + "." + place.key().substring(name) + ".teckel-state/");
  }

  @Override
  public Status describe() throws IOException {
    Optional<Bucket.Entry> one = bucket.find(place.key());
    see(one, one.isPresent() ? List.of() : bucket.list(place.prefix()));
    Map<String, String> kept;
    try {
      kept = state.read(this::position);
    } catch (Bucket.Denied keptToTheOneKey) {
      return new Status(contents().exists(), version(seen.values(), Map.of()), Optional.empty());
    }

    return new Status(contents().exists(), version(seen.values(), kept), Optional.of(kept));
  }

  private long position(String id) throws IOException {
    return List.of(bucket.label(place.key()).split(",", -1)).indexOf(id);
  }

  @Override
  public void prepare(CommitRequest request) throws IOException {
    skipped = !target.admits(contents());
    Optional<Path> data = files.toPublish(contents());
    if (data.isEmpty() && !request.hasOnlyReceipts()) {
      // The state changes only with the object.
      data = Optional.of(fetch(ROOT));
    }
    if (data.isPresent()) {
      List<String> commits = new ArrayList<>(state.commits());
      if (!request.state().isEmpty()) {
        commits.add(commit);
      }
      uploads.put(place.key(), bucket.upload(place.key(), data.get(), String.join(",", commits)));
    }
    if (!bucket.find(place.key()).equals(Optional.ofNullable(seen.get(ROOT)))) {
      yieldToOtherWriter();
    }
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
    state.offer(commit, request.state());
    try {
      if (target.output().mode() == WriteMode.OVERWRITE && request.versionRead().isEmpty()) {
        upload.complete();
      } else {
        upload.completeOver(Optional.ofNullable(seen.get(ROOT)));
      }
    } catch (Bucket.Conflict conflict) {
      state.withdraw(commit, request.state());
      yieldToOtherWriter();
      return Result.SKIPPED;
    } catch (IOException unanswered) {
      throw new CommitUnknownException(unanswered);
    }
    state.tidy(request.state(), this::position);
    return Result.COMMITTED;
  }

  @Override
  public void removeState(Set<String> names) throws IOException {
    state.remove(names);
  }
}
