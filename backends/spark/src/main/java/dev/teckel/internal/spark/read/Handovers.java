package dev.teckel.internal.spark.read;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StagingAreas;
import dev.teckel.internal.connector.StandIn;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.spark.parquet.ColumnReadings;
import dev.teckel.internal.spark.session.S3aLogins;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.model.diagnostic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructField;

/** Finds for each of the client's files where the server can read it. */
final class Handovers {
  /**
   * Spark passes over a hidden file even if it is named, and fails on a colon in a glob. Hadoop
   * takes a key with an empty or a dotted folder for another.
   */
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?s)(.*/)?([._][^/]*|\\.{0,2}/.*)|(?=.*:).*[\\\\{}\\[\\]*?].*|.*\\._COPYING_");

  /** Hadoop unpacks a file by the end of its name. */
  private static final Pattern PACKED =
      Pattern.compile("(?is).*\\.(gz|gzip|bz2|zstd?|lz4|lzo|snappy|\\w*deflate)");

  /**
   * A file where the server finds it.
   *
   * @param encoded its address as the column {@code _metadata.file_path} spells it
   */
  record Stored(
      Map<String, String> options,
      String address,
      String encoded,
      Map<String, StructField> renamed) {
    Stored(S3aLogins.Login login, String key, Map<String, StructField> renamed) {
      this(login.options(), login.address(key), login.encoded(key), renamed);
    }
  }

  private final ServerFiles files;
  private final S3aLogins logins;
  private final RunConnectors run;
  private final Map<Path, Stored> uploaded = new ConcurrentHashMap<>();
  private final Map<Path, Optional<String>> copied = new ConcurrentHashMap<>();
  private final Map<Path, Stored> originals = new ConcurrentHashMap<>();
  private final Map<String, Path> links = new ConcurrentHashMap<>();
  private final Map<Path, Runnable> checks = new ConcurrentHashMap<>();

  Handovers(ServerFiles files, S3aLogins logins, RunConnectors run) {
    this.files = files;
    this.logins = logins;
    this.run = run;
  }

  /** Notes that a file is a copy of one of the server's, and what fails if that has changed. */
  void fetched(Path copy, Stored original, Runnable check) {
    originals.put(copy, original);
    checks.put(copy, check);
  }

  /**
   * @param extension that of their compression if they are text, and nothing for Parquet
   */
  Handover of(Origin origin, List<Path> paths, Optional<String> extension) throws IOException {
    Map<Integer, Path> own = new TreeMap<>();
    Map<Integer, Stored> objects = new ConcurrentSkipListMap<>();
    Map<Integer, BitSet> deleted = new TreeMap<>();
    Map<Integer, List<StandIn.DeletedKeys>> deletedKeys = new TreeMap<>();
    for (int i = 0; i < paths.size(); i++) {
      Optional<StandIn> object = run.standIns().objectOf(paths.get(i));
      if (object.isPresent() && !object.get().deleted().isEmpty()) {
        deleted.put(i, object.get().deleted());
      }
      deletedKeys.put(i, object.map(StandIn::deletedKeys).orElse(List.of()));
      Stored original = originals.get(paths.get(i));
      if (original != null && isReachable(original.address(), extension)) {
        objects.put(i, original);
        continue;
      }
      Optional<Stored> stored =
          object.isPresent()
              ? inBucket(origin, paths.get(i), object.get(), extension)
              : Optional.empty();
      if (stored.isPresent()) {
        objects.put(i, stored.get());
      } else {
        own.put(
            i,
            run.standIns()
                .whole(
                    paths.get(i),
                    origin,
                    "Spark cannot open a file with such a path, and no output lies in its bucket"));
      }
    }

    run.forEach(
        List.copyOf(own.entrySet()),
        file ->
            upload(origin, file.getValue(), extension.orElse(""))
                .ifPresent(stored -> objects.put(file.getKey(), stored)));
    own.keySet().removeAll(objects.keySet());
    List<Handover.Batch> batches = batches(objects);
    if (!own.isEmpty()) {
      batches.add(linked(origin, own, extension.orElse("")));
    }
    return new Handover(batches, deleted, deletedKeys);
  }

  /** The object, or else a copy that its bucket makes under a plain name. */
  private Optional<Stored> inBucket(
      Origin origin, Path file, StandIn object, Optional<String> extension) throws IOException {
    S3aLogins.Login login = logins.of(object.bucket());
    Path original = object.original().orElse(file);
    Optional<String> key =
        isReadAsItIs(object.entry().key(), extension)
            ? Optional.of(object.entry().key())
            : extension.isPresent() ? Optional.empty() : copy(origin, original, login);
    Map<String, StructField> renamed =
        object.original().isPresent() && object.isAltered(file)
            ? renamed(file, original)
            : Map.of();
    return key.map(found -> new Stored(login, found, renamed));
  }

  private Optional<String> copy(Origin origin, Path standIn, S3aLogins.Login login) {
    return copied.computeIfAbsent(
        standIn,
        first ->
            run.staging()
                .anyPlace(bucket -> logins.of(bucket).equals(login))
                .map(place -> upload(origin, standIn, place, "")));
  }

  /** The two footers differ in their names, and not in their shape. */
  private static Map<String, StructField> renamed(Path file, Path original) throws IOException {
    List<StructField> own = ColumnReadings.asStored(file);
    List<StructField> stored = ColumnReadings.asStored(original);
    return IntStream.range(0, own.size())
        .filter(i -> !own.get(i).equals(stored.get(i)))
        .boxed()
        .collect(Collectors.toMap(i -> own.get(i).name(), stored::get));
  }

  /** Whether the server can be given a file of its own by that address. */
  static boolean isReachable(String address, Optional<String> extension) {
    return isReadAsItIs(String.join("/", ServerFiles.names(address)), extension);
  }

  private static boolean isReadAsItIs(String key, Optional<String> extension) {
    return !UNREACHABLE.matcher(key).matches()
        && extension
            .map(end -> end.isEmpty() ? !PACKED.matcher(key).matches() : key.endsWith(end))
            .orElse(true);
  }

  private boolean isScratch(Path file) {
    return file.startsWith(run.context().scratch()) || run.owns(file.toString());
  }

  private Optional<Stored> upload(Origin origin, Path file, String extension) {
    Optional<StagingAreas.Place> place =
        isScratch(file) && !uploaded.containsKey(file) ? files.staging(file) : Optional.empty();
    if (place.isPresent()) {
      String key = upload(origin, file, place.get(), extension);
      uploaded.put(file, new Stored(logins.of(place.get().bucket()), key, Map.of()));
    }
    return Optional.ofNullable(uploaded.get(file));
  }

  private static String upload(
      Origin origin, Path file, StagingAreas.Place place, String extension) {
    String key = place.prefix() + "file" + extension;
    try {
      Bucket.Upload upload = place.bucket().upload(key, file, "");
      try {
        upload.complete();
      } finally {
        upload.abort();
      }
    } catch (IOException failure) {
      throw InputProblems.unreadable(origin, "s3://" + place.bucket().name() + "/" + key, failure);
    }
    return key;
  }

  private static List<Handover.Batch> batches(Map<Integer, Stored> objects) {
    Map<List<?>, Handover.Batch> batches = new LinkedHashMap<>();
    objects.forEach(
        (position, object) -> {
          Handover.Batch batch =
              batches.computeIfAbsent(
                  List.of(object.options(), object.renamed()),
                  first -> {
                    Map<String, String> options = new HashMap<>(object.options());
                    // Or Spark would make columns of the folders.
                    options.put("recursiveFileLookup", "true");
                    return new Handover.Batch(
                        options, new ArrayList<>(), object.renamed(), new TreeMap<>());
                  });
          batch.locations().add(ServerFiles.literally(object.address()));
          batch.paths().put(position, object.encoded());
        });
    return new ArrayList<>(batches.values());
  }

  private Handover.Batch linked(Origin origin, Map<Integer, Path> own, String extension)
      throws IOException {
    Path folder = files.newFolder(origin);
    boolean seesScratch = folder.startsWith(run.context().scratch());
    for (Map.Entry<Integer, Path> file : own.entrySet()) {
      Path link = folder.resolve(ServerFiles.name(file.getKey(), extension));
      links.put(folder.getFileName() + "/" + link.getFileName(), file.getValue());
      if (seesScratch || !isScratch(file.getValue())) {
        Files.createSymbolicLink(link, file.getValue());
      } else {
        Files.copy(file.getValue(), link);
      }
    }
    return new Handover.Batch(Map.of(), List.of(ServerFiles.uri(folder)), Map.of(), Map.of());
  }

  /** The file whose link a message of Spark's names. */
  Optional<Path> namedIn(String message) {
    return links.entrySet().stream()
        .filter(link -> message.contains(link.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** A new folder for files that are made only to be handed over. */
  Path newFolder() throws IOException {
    return files.areInUse() ? files.newFolder() : run.folder();
  }

  /** Fails if an object, or a file of the server's, is no longer the one that was checked. */
  void requireUnchanged(Origin origin, List<DataFile> read) {
    read.stream()
        .map(file -> checks.get(file.path()))
        .filter(Objects::nonNull)
        .distinct()
        .forEach(Runnable::run);
    run.forEach(
        read,
        file -> {
          try {
            Optional<StandIn> object =
                run.standIns().objectOf(file.path()).filter(StandIn::mayChange);
            if (object.isPresent()
                && !object
                    .get()
                    .bucket()
                    .find(object.get().entry().key())
                    .map(Bucket.Entry::tag)
                    .equals(Optional.of(object.get().entry().tag()))) {
              throw new IOException("something else changed it during this run");
            }
          } catch (IOException failure) {
            throw InputProblems.unreadable(origin, file.source(), failure);
          }
        });
  }
}
