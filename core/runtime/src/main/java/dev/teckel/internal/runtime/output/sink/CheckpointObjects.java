package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.publish.CheckpointEntry;
import dev.teckel.internal.files.publish.FileTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files of a checkpoint in a bucket. They count only while its entry names them. */
final class CheckpointObjects {
  private final RunConnectors run;
  private final FileTarget target;
  private final Bucket bucket;
  private final String prefix;
  private final Set<String> offered = ConcurrentHashMap.newKeySet();

  CheckpointObjects(RunConnectors run, FileTarget target, Bucket bucket, String prefix) {
    this.run = run;
    this.target = target;
    this.bucket = bucket;
    this.prefix = prefix;
  }

  Optional<Path> fetch(String file, boolean forEngine) throws IOException {
    Optional<Bucket.Entry> object = bucket.find(prefix + file);
    if (object.isEmpty()) {
      return Optional.empty();
    }
    Path copy = run.folder().resolve(file);
    if (forEngine && run.standIns().areUsed()) {
      run.standIns().ofParquet(bucket, object.get(), false, copy);
    } else {
      bucket.download(object.get(), copy);
    }
    return Optional.of(copy);
  }

  /** Writes the files of a commit that is about to be tried. */
  void offer(Map<String, Path> files) {
    run.forEach(
        List.copyOf(files.entrySet()), file -> put(prefix + file.getKey(), file.getValue()));
  }

  private void put(String key, Path file) {
    offered.add(key);
    try {
      Bucket.Upload upload = bucket.upload(key, file, "");
      try {
        upload.complete();
      } finally {
        upload.abort();
      }
    } catch (IOException failure) {
      throw target.failure(failure);
    }
  }

  /** Removes those of a commit that was not made. */
  void withdraw() {
    remove(List.copyOf(offered));
    offered.clear();
  }

  /**
   * The keys that nothing needs once these entries are committed. Ask before that: whoever has
   * offered one by then can no longer commit, but a later writer can.
   */
  List<String> spentBy(Map<String, String> entries) throws IOException {
    String text = entries.get(CheckpointEntry.NAME);
    if (text == null) {
      return List.of();
    }
    Set<String> needed = CheckpointEntry.files(text);
    return bucket.list(prefix).stream()
        .map(Bucket.Entry::key)
        .filter(key -> !needed.contains(key.substring(prefix.length())))
        .toList();
  }

  void remove(List<String> keys) {
    try {
      bucket.delete(keys);
    } catch (IOException harmless) {
      // They do not count, and the next checkpoint's commit removes them.
    }
  }
}
