package dev.teckel.internal.connector.input;

import dev.teckel.internal.connector.Bucket;
import dev.teckel.internal.connector.ParquetObject;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.internal.files.path.IcebergFolder;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.InputSource;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds and downloads the objects of an input, by the rules that {@link InputFiles} has for files.
 */
final class ObjectInput implements FetchedFiles {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private final RunConnectors connectors;
  private final InputSource input;
  private final Location.InBucket place;
  private final Bucket bucket;
  private final Map<InputFile, Bucket.Entry> found = new LinkedHashMap<>();
  private final Map<InputFile, Long> copied = new ConcurrentHashMap<>();
  private final Map<InputFile, Optional<ParquetObject>> footers = new ConcurrentHashMap<>();

  ObjectInput(RunConnectors connectors, InputSource input, Location.InBucket place) {
    this.connectors = connectors;
    this.input = input;
    this.place = place;
    bucket = Bucket.of(connectors, input.origin(), place, new OptionValues(input));
  }

  @Override
  public InputFiles.Listing list() {
    try {
      return list(connectors.folder());
    } catch (IOException failure) {
      throw InputProblems.unreadable(input.origin(), place.toString(), failure);
    }
  }

  @Override
  public String tag(InputFile file) {
    return entry(file).tag();
  }

  private Bucket.Entry entry(InputFile file) {
    return Objects.requireNonNull(found.get(file));
  }

  @Override
  public boolean fetchesParts() {
    return !connectors.standIns().areUsed();
  }

  @Override
  public void provideParquet(List<InputFile> files) {
    connectors.forEach(
        files.stream().filter(file -> copied.getOrDefault(file, -1L) < file.size()).toList(),
        file -> {
          try {
            Files.deleteIfExists(file.path());
            connectors.standIns().ofParquet(bucket, entry(file), true, file.path());
            copied.put(file, file.size());
          } catch (IOException failure) {
            throw InputProblems.unreadable(input.origin(), file.display(), failure);
          }
        });
  }

  /** An object's footer, which is fetched once. */
  @Override
  public Optional<ParquetObject> parquet(InputFile file) throws IOException {
    if (!footers.containsKey(file)) {
      footers.put(file, bucket.parquet(entry(file)));
    }
    return footers.getOrDefault(file, Optional.empty());
  }

  @Override
  public void download(List<InputFile> files, long mostBytes) {
    if (mostBytes == Long.MAX_VALUE) {
      connectors
          .standIns()
          .admit(
              input.origin(),
              files.stream()
                  .filter(file -> copied.getOrDefault(file, -1L) < file.size())
                  .mapToLong(InputFile::size)
                  .sum(),
              "only it can check such files by Teckel's rules");
    }
    connectors.forEach(
        files,
        file -> {
          Bucket.Entry entry = entry(file);
          long bytes = Math.min(entry.size(), mostBytes);
          try {
            if (copied.getOrDefault(file, -1L) < bytes) {
              bucket.download(
                  new Bucket.Entry(entry.key(), bytes, entry.tag(), entry.modified()), file.path());
              copied.put(file, bytes);
              connectors.standIns().downloaded(bucket, entry, file.path());
            }
          } catch (IOException failure) {
            throw InputProblems.unreadable(input.origin(), file.display(), failure);
          }
        });
  }

  /** An object or a folder of the very name comes before what the name matches as a glob. */
  private InputFiles.Listing list(Path folder) throws IOException {
    String key = place.key();
    Optional<Bucket.Entry> one = key.equals(place.prefix()) ? Optional.empty() : bucket.find(key);
    if (one.isPresent()) {
      add(one.get(), List.of(), folder);
      return new InputFiles.Listing(true, List.copyOf(found.keySet()), List.of());
    }
    String root = place.prefix();
    List<Bucket.Entry> entries = StreamedObjects.list(bucket, root, root);
    boolean exists = !entries.isEmpty() || key.isEmpty();
    KeyGlob glob = new KeyGlob(List.of());
    Matcher wildcard = WILDCARD.matcher(key);
    if (!exists && wildcard.find()) {
      root = key.substring(0, key.lastIndexOf('/', wildcard.start()) + 1);
      entries = StreamedObjects.list(bucket, root, key.substring(0, wildcard.start()));
      glob = new KeyGlob(names(key.substring(root.length())));
    }
    for (Bucket.Entry entry : entries) {
      List<String> names = names(entry.key().substring(root.length()));
      if (!entry.key().endsWith("/") && glob.matches(names)) {
        add(entry, names.subList(0, names.size() - 1), folder);
      }
    }
    if (InputFormat.of(input.format()).equals(Optional.of(InputFormat.PARQUET))) {
      refuseDeltaTables(root, entries);
      refuseIcebergTables(root, entries);
    }
    return InputFiles.byFormat(input, exists || !found.isEmpty(), found.keySet());
  }

  /** A table's metadata is among the entries, or else beside the folder of its data. */
  private void refuseIcebergTables(String root, List<Bucket.Entry> entries) throws IOException {
    List<Bucket.Entry> around = new ArrayList<>(entries);
    String beside = root.replaceFirst("(?<![^/])data/([^/]*=[^/]*/)*$", "metadata/");
    if (!beside.equals(root) && holdsAny(beside)) {
      around.addAll(bucket.list(beside));
    }
    for (Bucket.Entry entry : around) {
      String table = entry.key().replaceFirst("(?<![^/])metadata/[^/]*$", "");
      if (IcebergFolder.isMetadata(entry.key())
          && found.values().stream().anyMatch(file -> file.key().startsWith(table + "data/"))) {
        throw InputProblems.icebergAsFiles(input.origin(), place.address(table));
      }
    }
  }

  /** A table's log is among the entries, or else beside the glob or above the partitions. */
  private void refuseDeltaTables(String root, List<Bucket.Entry> entries) {
    String log = DeltaLog.FOLDER + "/";
    String top = root.replaceFirst("(?<![^/])([^/]*=[^/]*/)+$", "");
    Set<String> tables = new TreeSet<>();
    for (Bucket.Entry entry : entries) {
      int at = ("/" + entry.key()).indexOf("/" + log, root.length());
      if (at >= 0) {
        tables.add(entry.key().substring(0, at));
      }
    }
    if (!top.equals(place.prefix()) && holdsAny(top + log)) {
      tables.add(top);
    }
    for (String table : tables) {
      if (found.values().stream().anyMatch(entry -> entry.key().startsWith(table))) {
        throw InputProblems.deltaAsFiles(input.origin(), place.address(table));
      }
    }
  }

  /** A login may be allowed to list no more than the input's own prefix. */
  private boolean holdsAny(String prefix) {
    try {
      return !bucket.list(prefix).isEmpty();
    } catch (IOException denied) {
      return false;
    }
  }

  private static List<String> names(String key) {
    return Stream.of(key.split("/", -1)).filter(name -> !name.isEmpty()).toList();
  }

  private void add(Bucket.Entry entry, List<String> folders, Path folder) {
    String copy = FetchedFiles.copyName(entry.key(), found.size());
    found.put(
        new InputFile(folder.resolve(copy), place.address(entry.key()), entry.size(), folders),
        entry);
  }
}
