package dev.teckel.internal.exchange.table;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StandIns;
import dev.teckel.model.OutputSource;
import dev.teckel.spi.ConnectorContext;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A table under a prefix of a bucket. A commit is a write on condition that its key is free. */
public final class BucketStore implements TableStore {
  private final ConnectorContext run;
  private final Location.InBucket place;
  private final Bucket bucket;
  private final Map<String, Bucket.Entry> listed = new ConcurrentHashMap<>();
  private final Map<Bucket.Entry, Path> copies = new ConcurrentHashMap<>();
  private final AtomicInteger count = new AtomicInteger();
  private @Nullable Path folder;
  private boolean probed;

  /**
   * @param commits whether commits rest on {@link #create}, so that the server must be probed
   */
  public BucketStore(
      ConnectorContext run, Location.InBucket place, Bucket bucket, boolean commits) {
    probed = !commits;
    this.run = run;
    this.place = place;
    this.bucket = bucket;
  }

  private String key(String name) {
    return place.prefix() + name;
  }

  @Override
  public String display(String name) {
    return name.isEmpty() ? place.toString() : place.address(key(name));
  }

  @Override
  public Optional<String> nameOf(String address) {
    return Location.of(address) instanceof Location.InBucket other
            && other.bucket().equals(place.bucket())
            && other.key().startsWith(place.prefix())
        ? Optional.of(other.key().substring(place.prefix().length()))
        : Optional.empty();
  }

  @Override
  public List<Entry> list(String within) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Bucket.Entry object : bucket.list(key(within.isEmpty() ? "" : within + "/"))) {
      if (!object.key().endsWith("/")) {
        listed.put(object.key(), object);
        entries.add(entry(object));
      }
    }
    return entries;
  }

  private Entry entry(Bucket.Entry object) {
    return new Entry(
        object.key().substring(place.prefix().length()),
        object.size(),
        object.modified().toEpochMilli());
  }

  @Override
  public Entry find(String name) throws IOException {
    return entry(object(name));
  }

  /** Of the log's files only {@code _last_checkpoint} changes, so a listing of the others holds. */
  private Bucket.Entry object(String name) throws IOException {
    Bucket.Entry known = name.endsWith("_last_checkpoint") ? null : listed.get(key(name));
    return known != null
        ? known
        : bucket.find(key(name)).orElseThrow(() -> new NoSuchFileException(display(name)));
  }

  @Override
  public Path fetch(String name) throws IOException {
    Bucket.Entry object = object(name);
    Path copy = copies.get(object);
    if (copy == null) {
      copy = scratchFile();
      bucket.download(object, copy);
      copies.put(object, copy);
    }
    return copy;
  }

  @Override
  public Path data(String name) throws IOException {
    StandIns standIns = RunConnectors.behind(run).standIns();
    if (!standIns.areUsed()) {
      return fetch(name);
    }
    Path file = scratchFile();
    standIns.ofParquet(bucket, object(name), false, file);
    return file;
  }

  @Override
  public void expectWrites(OutputSource output) {
    RunConnectors.behind(run).staging().offer(output, bucket, place.prefix());
  }

  @Override
  public Path newFolder(ConnectorContext context) throws IOException {
    return RunConnectors.behind(context).staging().folder(bucket, place.prefix(), true);
  }

  private synchronized Path scratchFile() throws IOException {
    if (folder == null) {
      folder = run.folder();
    }
    return folder.resolve("object-" + count.incrementAndGet());
  }

  @Override
  public void add(Map<String, Path> files, boolean mayMove) throws IOException {
    if (!probed) {
      requireConditions();
      probed = true;
    }
    try {
      run.forEach(
          List.copyOf(files.entrySet()),
          file -> {
            try {
              replace(file.getKey(), file.getValue());
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            }
          });
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  /** A server that ignores the condition would let one commit replace another in silence. */
  private void requireConditions() throws IOException {
    String probe = "_teckel-probe-" + UUID.randomUUID();
    Path content = Files.writeString(scratchFile(), probe);
    try {
      create(probe, content);
      try {
        create(probe, Files.writeString(content, "again"));
      } catch (FileAlreadyExistsException asItShouldBe) {
        return;
      }
      throw new IOException(
          "the server ignores `If-None-Match`, without which one commit could replace another");
    } finally {
      remove(List.of(probe));
    }
  }

  @Override
  public void create(String name, Path content) throws IOException {
    Bucket.Upload upload = bucket.upload(key(name), content, "");
    try {
      upload.completeOver(Optional.empty());
    } catch (Bucket.Conflict taken) {
      throw (IOException) new FileAlreadyExistsException(display(name)).initCause(taken);
    } finally {
      upload.abort();
    }
  }

  @Override
  public void replace(String name, Path content) throws IOException {
    Bucket.Upload upload = bucket.upload(key(name), content, "");
    try {
      upload.complete();
    } finally {
      upload.abort();
    }
  }

  @Override
  public void remove(List<String> names) throws IOException {
    bucket.delete(names.stream().map(this::key).toList());
  }
}
