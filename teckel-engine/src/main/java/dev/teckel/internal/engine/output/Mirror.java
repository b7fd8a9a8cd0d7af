package dev.teckel.internal.engine.output;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.spi.Location;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A local likeness of what lies at an address in a bucket, so that the rules for files judge it.
 * Each object is a hollow file of its size and age, which is filled only if it must be read.
 */
final class Mirror {
  private static final int LONGEST_NAME = 255;

  private final Bucket bucket;
  private final Location.InBucket place;
  private final Path path;
  private final List<Bucket.Entry> seen;
  private final Map<Path, Bucket.Entry> entries = new HashMap<>();
  private final Set<Path> filled = new HashSet<>();

  /**
   * @param path where the likeness is made; nothing exists there
   */
  Mirror(Bucket bucket, Location.InBucket place, Path path) throws IOException {
    this.bucket = bucket;
    this.place = place;
    this.path = path;
    seen = list();
    for (Bucket.Entry entry : seen) {
      add(entry);
    }
  }

  /** The object of the very key, or else those below it. */
  List<Bucket.Entry> list() throws IOException {
    Optional<Bucket.Entry> one =
        place.key().equals(place.prefix()) ? Optional.empty() : bucket.find(place.key());
    return one.isPresent() ? List.of(one.get()) : bucket.list(place.prefix());
  }

  private void add(Bucket.Entry entry) throws IOException {
    Path file = path;
    String below = entry.key().substring(Math.min(entry.key().length(), place.prefix().length()));
    for (String name :
        below.isEmpty() ? new String[0] : below.replaceFirst("/$", "").split("/", -1)) {
      if (name.matches("(?s)\\.{0,2}|.*\0.*")
          || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME
          || entries.containsKey(file)) {
        throw new IOException("it holds `" + below + "`, which no file could be named");
      }
      file = file.resolve(name);
    }
    if (entry.key().endsWith("/")) {
      Files.createDirectories(file);
      return;
    }
    Files.createDirectories(file.getParent());
    try (RandomAccessFile hollow = new RandomAccessFile(file.toFile(), "rw")) {
      hollow.setLength(entry.size());
    }
    Files.setLastModifiedTime(file, FileTime.from(entry.modified()));
    entries.put(file, entry);
  }

  /** What was there when the likeness was made. */
  List<Bucket.Entry> seen() {
    return seen;
  }

  Path path() {
    return path;
  }

  synchronized void fill(Path file) throws IOException {
    Bucket.Entry entry = entries.get(file);
    if (entry != null && filled.add(file)) {
      bucket.download(entry, file);
      Files.setLastModifiedTime(file, FileTime.from(entry.modified()));
    }
  }

  /** The key that a file of the likeness has, or would have. */
  String key(Path file) {
    return file.equals(path)
        ? place.key()
        : place.prefix() + path.relativize(file).toString().replace(File.separatorChar, '/');
  }
}
