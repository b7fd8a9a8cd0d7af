package dev.teckel.internal.spark.read;

import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.input.FetchedFiles;
import dev.teckel.internal.connector.input.KeyGlob;
import dev.teckel.internal.files.path.Credentials;
import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputFormat;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.spark.session.ServerFiles;
import dev.teckel.model.InputSource;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;

/**
 * The files of an input that only the server reaches. It lists them and sends their bytes, or the
 * footers of Parquet, so that they are checked as any file is.
 */
final class ServerInput implements FetchedFiles {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final int PIECE_BYTES = 1 << 20;
  private static final int FOOTERS_AT_ONCE = 64;
  private static final String TAG = "concat(length, ' ', unix_micros(modificationTime))";

  /**
   * @param encoded its address as the column {@code _metadata.file_path} spells it
   */
  private record Entry(String address, String encoded, long size, String tag) {}

  private final InputSource input;
  private final String location;
  private final Map<String, String> options;
  private final ServerFiles files;
  private final ServerFooters footers;
  private final Handovers handovers;
  private final RunConnectors run;
  private final Map<InputFile, Entry> found = new LinkedHashMap<>();
  private final Map<InputFile, Long> copied = new ConcurrentHashMap<>();
  private final Runnable check = this::requireUnchanged;
  private String pattern;

  ServerInput(
      InputSource input,
      String location,
      ServerFiles files,
      ServerFooters footers,
      Handovers handovers,
      RunConnectors run) {
    this.input = input;
    this.location = location;
    this.files = files;
    this.footers = footers;
    this.handovers = handovers;
    this.run = run;
    options = ServerFiles.ofFileSystem(input.options());
    pattern = ServerFiles.literally(location);
  }

  /** A file or a folder of the very name comes before what the name matches as a glob. */
  @Override
  public InputFiles.Listing list() {
    boolean literal = exists(pattern);
    String root = location;
    Matcher wildcard = WILDCARD.matcher(location);
    if (!literal && wildcard.find()) {
      root = location.substring(0, location.lastIndexOf('/', wildcard.start()) + 1);
      pattern = ServerFiles.literally(location.substring(0, wildcard.start())) + "*";
    }
    if (!literal && !exists(pattern)) {
      return new InputFiles.Listing(false, List.of(), List.of());
    }
    int depth = ServerFiles.names(root).size();
    List<String> asked = ServerFiles.names(location);
    KeyGlob glob = new KeyGlob(asked.subList(depth, asked.size()));
    Path folder = newFolder();
    for (Entry entry : entries()) {
      List<String> all = ServerFiles.names(entry.address());
      List<String> names = all.subList(Math.min(depth, all.size()), all.size());
      if (glob.matches(names)) {
        found.put(
            new InputFile(
                folder.resolve(FetchedFiles.copyName(entry.address(), found.size())),
                Credentials.removed(entry.address().replaceFirst("^file:", "")),
                entry.size(),
                names.subList(0, Math.max(0, names.size() - 1))),
            entry);
      }
    }
    if (InputFormat.of(input.format()).equals(Optional.of(InputFormat.PARQUET))
        && !(found.size() == 1
            && ServerFiles.names(found.values().iterator().next().address()).equals(asked))) {
      refuseTables(root);
    }
    return InputFiles.byFormat(input, literal || !found.isEmpty(), found.keySet());
  }

  /** The table's folder may lie above the partitions that the path names. */
  private void refuseTables(String root) {
    String table = root.replaceFirst("(/[^/]*=[^/]*)*/*$", "");
    if (exists(ServerFiles.literally(table) + "/" + DeltaLog.FOLDER)) {
      throw InputProblems.deltaAsFiles(input.origin(), Credentials.removed(table));
    }
    table = table.replaceFirst("/data$", "");
    if (exists(ServerFiles.literally(table) + "/metadata/*.metadata.json{,.gz}")) {
      throw InputProblems.icebergAsFiles(input.origin(), Credentials.removed(table));
    }
  }

  private Path newFolder() {
    try {
      return run.folder();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private boolean exists(String glob) {
    return files.exists(glob, options, Optional.of(input.origin()));
  }

  /** In the order in which we read files. */
  private List<Entry> entries() {
    return files
        .read(
            List.of(pattern),
            options,
            input.origin(),
            all -> all.selectExpr("path", "_metadata.file_path", "length", TAG).collectAsList())
        .stream()
        .map(row -> new Entry(row.getString(0), row.getString(1), row.getLong(2), row.getString(3)))
        .sorted(
            Comparator.comparing(
                entry -> entry.address().getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned))
        .toList();
  }

  private Entry entry(InputFile file) {
    return Objects.requireNonNull(found.get(file));
  }

  @Override
  public String tag(InputFile file) {
    return entry(file).tag();
  }

  @Override
  public void provideParquet(List<InputFile> wanted) {
    List<InputFile> all =
        missing(wanted, Long.MAX_VALUE).values().stream()
            .filter(file -> Handovers.isReachable(entry(file).address(), Optional.empty()))
            .toList();
    if (!all.isEmpty() && footers.areOffered()) {
      run.forEach(
          IntStream.iterate(0, from -> from < all.size(), from -> from + FOOTERS_AT_ONCE)
              .mapToObj(from -> all.subList(from, Math.min(all.size(), from + FOOTERS_AT_ONCE)))
              .toList(),
          this::copyFooters);
      fetched(all, Long.MAX_VALUE);
    }
    download(wanted, Long.MAX_VALUE, "the server does not send their footers alone");
  }

  private void copyFooters(List<InputFile> some) {
    Map<String, byte[]> sent =
        footers.of(
            input.origin(),
            options,
            some.stream()
                .collect(Collectors.toMap(file -> entry(file).address(), InputFile::size)));
    for (InputFile file : some) {
      try {
        Files.write(file.path(), Objects.requireNonNull(sent.get(entry(file).address())));
      } catch (IOException failure) {
        throw InputProblems.cannotCopy(input.origin(), file, failure);
      }
    }
  }

  /** By their addresses, the files whose copies lack some of their first bytes. */
  private Map<String, InputFile> missing(List<InputFile> wanted, long mostBytes) {
    Map<String, InputFile> missing = new LinkedHashMap<>();
    wanted.stream()
        .filter(file -> copied.getOrDefault(file, -1L) < Math.min(file.size(), mostBytes))
        .forEach(file -> missing.put(entry(file).address(), file));
    return missing;
  }

  @Override
  public void download(List<InputFile> wanted, long mostBytes) {
    download(wanted, mostBytes, "only it can check such files by Teckel's rules");
  }

  private void download(List<InputFile> wanted, long mostBytes, String why) {
    Map<String, InputFile> missing = missing(wanted, mostBytes);
    if (missing.isEmpty()) {
      return;
    }
    run.standIns()
        .admit(
            input.origin(),
            missing.values().stream().mapToLong(file -> Math.min(file.size(), mostBytes)).sum(),
            why);
    String starts =
        "explode(sequence(0, int(least(length, "
            + mostBytes
            + "L)), "
            + PIECE_BYTES
            + ")) AS start";
    files.read(
        missing.keySet().stream().map(ServerFiles::literally).toList(),
        options,
        input.origin(),
        all -> {
          all.selectExpr("path", "content", starts)
              .selectExpr("path", "start", "substring(content, start + 1, " + PIECE_BYTES + ")")
              .toLocalIterator()
              .forEachRemaining(
                  piece -> write(Objects.requireNonNull(missing.get(piece.getString(0))), piece));
          return missing;
        });
    fetched(missing.values(), mostBytes);
  }

  private void fetched(Collection<InputFile> some, long mostBytes) {
    some.forEach(file -> copied.put(file, Math.min(file.size(), mostBytes)));
    requireUnchanged();
    for (InputFile file : some) {
      if (!Files.exists(file.path())) {
        throw InputProblems.unreadable(
            input.origin(),
            file.display(),
            new IOException("Spark does not open a file with such a path"));
      }
      Entry entry = entry(file);
      handovers.fetched(
          file.path(),
          new Handovers.Stored(options, entry.address(), entry.encoded(), Map.of()),
          check);
    }
  }

  private void write(InputFile file, Row piece) {
    try (RandomAccessFile copy = new RandomAccessFile(file.path().toFile(), "rw")) {
      copy.seek(piece.getInt(1));
      copy.write(piece.<byte[]>getAs(2));
    } catch (IOException failure) {
      throw InputProblems.cannotCopy(input.origin(), file, failure);
    }
  }

  private void requireUnchanged() {
    Set<Entry> now = exists(pattern) ? new HashSet<>(entries()) : Set.of();
    for (InputFile file : copied.keySet()) {
      if (!now.contains(entry(file))) {
        throw InputProblems.unreadable(
            input.origin(),
            file.display(),
            new IOException("something else changed it during this run"));
      }
    }
  }
}
