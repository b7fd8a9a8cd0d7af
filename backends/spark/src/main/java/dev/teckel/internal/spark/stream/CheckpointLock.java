package dev.teckel.internal.spark.stream;

import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second run off a checkpoint that a live run uses. The system releases the lock of a run
 * that is killed.
 */
final class CheckpointLock implements AutoCloseable {
  /** Closing any channel to a file releases the process's lock on it, so none opens it twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private CheckpointLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static CheckpointLock take(Path checkpoint, Origin origin) throws IOException {
    Path file = Files.createDirectories(checkpoint).toRealPath().resolve(".teckel.lock");
    if (!HELD.add(file)) {
      throw inUse(origin);
    }
    FileChannel channel = null;
    boolean locked = false;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      locked = channel.tryLock() != null;
      if (!locked) {
        throw inUse(origin);
      }
      return new CheckpointLock(file, channel);
    } finally {
      if (!locked) {
        release(file, channel);
      }
    }
  }

  private static TeckelException inUse(Origin origin) {
    return TeckelException.failed(
        Diagnostic.error(
                ErrorCode.PATH,
                "the checkpoint of output `" + origin.asset() + "` is in use by another run")
            .withHelp("stop that run first")
            .at(origin));
  }

  private static void release(Path file, @Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(file);
    }
  }

  @Override
  public void close() throws IOException {
    release(file, channel);
  }
}
