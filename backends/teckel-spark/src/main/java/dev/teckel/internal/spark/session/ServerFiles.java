package dev.teckel.internal.spark.session;

import dev.teckel.backend.BackendContext;
import dev.teckel.internal.io.publish.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out which of the client's files the server sees, and hands it those under names that mean
 * nothing to Hadoop.
 */
public final class ServerFiles implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ServerFiles.class);

  private final RunSession session;
  private final BackendContext context;
  private final AtomicInteger folders = new AtomicInteger();
  private final Map<Path, Boolean> shared = new ConcurrentHashMap<>();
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
      } else if (probe(context.baseDirectory())) {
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
    Path folder = Objects.requireNonNullElse(path.getParent(), path);
    while (!Files.isDirectory(folder) && folder.getParent() != null) {
      folder = folder.getParent();
    }
    return shared.computeIfAbsent(folder, this::probe);
  }

  private boolean probe(Path folder) {
    try {
      Path probe = Files.createDirectory(folder.resolve(".teckel-probe-" + UUID.randomUUID()));
      try {
        return exists(uri(probe));
      } finally {
        Files.delete(probe);
      }
    } catch (IOException unwritable) {
      return exists(uri(folder));
    }
  }

  /**
   * Whether the server has this very file, and not just one of its name: one that was changed at
   * the same time.
   */
  public boolean sees(Path file) {
    if (exchange().isEmpty()) {
      return false;
    }
    try {
      Path folder = newFolder();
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
      return session.call(
          Optional.empty(),
          spark ->
              spark
                      .read()
                      .format("binaryFile")
                      .options(window)
                      .load(uri(folder))
                      .inputFiles()
                      .length
                  > 0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Whether the server finds something at a URI or glob. This lists files, and runs no job. */
  public boolean exists(String location) {
    return session.call(
        Optional.empty(),
        spark -> {
          try {
            spark.read().format("binaryFile").load(location).schema();
            return true;
          } catch (Exception failure) {
            if (SparkErrors.has(failure, "PATH_NOT_FOUND")) {
              return false;
            }
            throw failure;
          }
        });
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
    return Files.createDirectory(
        exchange().orElseThrow().resolve("spark" + folders.incrementAndGet()));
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
