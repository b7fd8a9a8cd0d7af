package dev.teckel.internal.spark.session;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.connector.StagingAreas;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.publish.Disk;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out which of the client's files the server sees, and hands it those under names that mean
 * nothing to Hadoop.
 */
public final class ServerFiles implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ServerFiles.class);

  private static final String IGNORED = "ignoredPathSegmentRegex";

  private final RunSession session;
  private final BackendContext context;
  private final AtomicInteger folders = new AtomicInteger();
  private final Map<Path, Optional<Boolean>> shared = new ConcurrentHashMap<>();
  private volatile boolean inUse;
  private boolean searched;
  private Optional<Path> exchange = Optional.empty();
  private Optional<Path> temporary = Optional.empty();

  public ServerFiles(RunSession session, BackendContext context) {
    this.session = session;
    this.context = context;
  }

  /**
   * A folder of this run that the server sees: the scratch folder, or else a hidden one in the base
   * directory.
   */
  public synchronized Optional<Path> exchange() {
    if (!searched) {
      if (exists(uri(context.scratch()))) {
        exchange = Optional.of(context.scratch());
      } else if (probe(context.baseDirectory()).orElse(false)) {
        try {
          temporary =
              Optional.of(
                  Files.createDirectory(
                      context.baseDirectory().resolve(".teckel-spark-" + UUID.randomUUID())));
        } catch (IOException failure) {
          throw new UncheckedIOException(failure);
        }
        exchange = temporary;
      }
      searched = true;
    }
    return exchange;
  }

  /**
   * Whether the server sees what is written at a path. The same name on another machine proves
   * nothing, so a new one is made and looked for.
   */
  public boolean shares(Path path) {
    return use(isShared(path));
  }

  private boolean use(boolean seen) {
    if (seen) {
      inUse = true;
    }
    return seen;
  }

  /**
   * Whether an asset relies on shared files. Only that tells of the executors, which may be far
   * from a server that runs on this very machine.
   */
  public boolean areInUse() {
    return inUse && exchange().isPresent();
  }

  /**
   * Where a file of the run's own goes, unless to a shared folder. The bucket of some output is the
   * last resort, since the rows may be none of its business.
   */
  public Optional<StagingAreas.Place> staging(Path file) {
    StagingAreas areas = RunConnectors.of(context).staging();
    return areas.newPlace(file).or(() -> areInUse() ? Optional.empty() : areas.anyPlace());
  }

  private boolean isShared(Path path) {
    Path entry = path;
    while (entry.getParent() != null && !Files.isDirectory(entry.getParent())) {
      entry = entry.getParent();
    }
    Path first = entry;
    return shared
        .computeIfAbsent(Objects.requireNonNullElse(first.getParent(), first), this::probe)
        .or(() -> Files.isDirectory(path) ? probe(path) : Optional.empty())
        // Nothing can be made here, so the path is the server's unless it seems to have our files.
        .orElseGet(() -> exchange().isPresent() && Files.exists(first) == exists(uri(first)));
  }

  /** Empty where the client may not write. */
  private Optional<Boolean> probe(Path folder) {
    try {
      Path probe = Files.createDirectory(folder.resolve(".teckel-probe-" + UUID.randomUUID()));
      try {
        return Optional.of(exists(uri(probe)));
      } finally {
        Files.delete(probe);
      }
    } catch (IOException unwritable) {
      return Optional.empty();
    }
  }

  /**
   * Whether the server has this very file, and not just one of its name: one that was changed at
   * the same time.
   */
  public boolean sees(Path file) {
    return use(
        seesThroughScratch(file)
            || (exchange().isPresent() && seesThrough(exchange().orElseThrow(), file)));
  }

  /** A link that the server follows proves the scratch folder shared too, which spares a call. */
  private synchronized boolean seesThroughScratch(Path file) {
    if (searched || !seesThrough(context.scratch(), file)) {
      return false;
    }
    exchange = Optional.of(context.scratch());
    searched = true;
    return true;
  }

  private boolean seesThrough(Path parent, Path file) {
    try {
      Path folder = newFolder(parent);
      Files.createSymbolicLink(folder.resolve(name(0, "")), file);
      LocalDateTime changed =
          LocalDateTime.ofInstant(Files.getLastModifiedTime(file).toInstant(), ZoneOffset.UTC)
              .withNano(0);
      Map<String, String> window =
          Map.of(
              "modifiedAfter",
              DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(changed.minusSeconds(1)),
              "modifiedBefore",
              DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(changed.plusSeconds(1)));
      return ifFound(
          Optional.empty(),
          spark ->
              lister(spark, Map.of()).options(window).load(uri(folder)).inputFiles().length > 0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * Whether the server finds something at a URI or glob. From Spark 4.3 on, this enters no folder.
   */
  public boolean exists(String location) {
    return exists(location, Map.of(), Optional.empty());
  }

  /** As {@link #exists(String)}, with the options of the asset that names the location. */
  public boolean exists(String location, Map<String, String> options, Optional<Origin> place) {
    return ifFound(
        place,
        spark -> lister(spark, options).option(IGNORED, ".").load(location).schema().nonEmpty());
  }

  private boolean ifFound(Optional<Origin> place, Predicate<SparkSession> test) {
    return session.call(
        place,
        spark -> {
          try {
            return test.test(spark);
          } catch (Exception failure) {
            if (SparkErrors.has(failure, "PATH_NOT_FOUND")) {
              return false;
            }
            throw failure;
          }
        });
  }

  /**
   * The URIs of all files below a location, hidden ones too. Where the server lists none of those,
   * a name of {@code .*} or {@code _*} stands for any that Spark does not write itself.
   */
  public List<String> list(String location, Map<String, String> options, Origin place) {
    List<String> listed =
        session.call(
            Optional.of(place),
            spark ->
                List.of(lister(spark, options).option(IGNORED, "").load(location).inputFiles()));
    List<String> files = new ArrayList<>(listed);
    if (!session.serverRelease().listsHiddenFiles()) {
      Predicate<String> found = glob -> exists(glob, options, Optional.of(place));
      String folder = location.replaceFirst("/+$", "");
      for (; found.test(folder + "/*"); folder += "/*") {
        if (found.test(folder + "/" + HiddenNames.DOTTED)) {
          files.add(folder + "/.*");
        }
        if (found.test(folder + "/" + HiddenNames.underscored(listed))) {
          files.add(folder + "/_*");
        }
      }
    }
    return files;
  }

  /** Does some work with the files below some locations, as Spark's {@code binaryFile} has them. */
  public <T> T read(
      List<String> locations,
      Map<String, String> options,
      Origin place,
      Function<Dataset<Row>, T> work) {
    return session.call(
        Optional.of(place),
        spark -> work.apply(lister(spark, options).load(locations.toArray(String[]::new))));
  }

  /** The names in the path of a URI. The server may spell it in another way, but with as many. */
  public static List<String> names(String uri) {
    return Stream.of(uri.replaceFirst("^[^:]*:(?://[^/]*)?", "").split("/", -1))
        .filter(name -> !name.isEmpty() && !name.equals("."))
        .toList();
  }

  /** Takes no folder for a partition. */
  private static DataFrameReader lister(SparkSession spark, Map<String, String> options) {
    return spark
        .read()
        .format("binaryFile")
        .options(ofFileSystem(options))
        .option("recursiveFileLookup", true);
  }

  /** The options that reach a file system. */
  public static Map<String, String> ofFileSystem(Map<String, String> options) {
    Map<String, String> hadoops = new LinkedHashMap<>(options);
    hadoops.keySet().removeIf(name -> !OptionValues.isOfFileSystem(name));
    return hadoops;
  }

  /** A local path, escaped so that Spark takes it for no glob. */
  public static String uri(Path path) {
    return literally("file:" + path);
  }

  /** A location, escaped so that Spark takes it for no glob. */
  public static String literally(String location) {
    return location.replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0");
  }

  /** A new folder that the server sees. */
  public Path newFolder() throws IOException {
    return newFolder(exchange().orElseThrow());
  }

  private Path newFolder(Path parent) throws IOException {
    return Files.createDirectory(parent.resolve("spark" + folders.incrementAndGet()));
  }

  /** The same for an asset's files, which fails where the server sees no folder of this machine. */
  public Path newFolder(Origin origin) throws IOException {
    if (exchange().isEmpty()) {
      throw TeckelException.failed(
          Diagnostic.error(
                  ErrorCode.UNSUPPORTED,
                  "asset `"
                      + origin.asset()
                      + "` needs a place that both this machine and the Spark server reach")
              .at(origin)
              .withHelp(
                  "write an output to a bucket, share the base directory with the server, or set the asset's option `bySpark: true`"));
    }
    return newFolder();
  }

  /** The name of a linked file, which starts with its position in eight digits. */
  public static String name(int position, String extension) {
    return String.format(Locale.ROOT, "%08d%s", position, extension);
  }

  @Override
  public synchronized void close() {
    try {
      if (temporary.isPresent()) {
        Disk.deleteTree(temporary.get());
      }
    } catch (IOException failure) {
      LOG.warn("could not remove {}", temporary.orElseThrow());
    }
  }
}
