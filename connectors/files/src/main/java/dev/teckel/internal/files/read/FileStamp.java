package dev.teckel.internal.files.read;

import dev.teckel.internal.files.publish.Digest;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A file as it was before its check. An engine is told the checked layout and types, and would
 * misread any other content.
 *
 * @param state what changes when the file is written or replaced; empty if there is no file
 */
public record FileStamp(InputFile file, Map<String, Object> state) {
  private static final long COARSEST_MILLIS = 3000;

  public static FileStamp of(InputFile file) {
    Path path = file.path();
    // A writer can set the time of modification back, but not `ctime`.
    String attributes =
        path.getFileSystem().supportedFileAttributeViews().contains("unix")
            ? "unix:size,lastModifiedTime,fileKey,ctime"
            : "size,lastModifiedTime,creationTime";
    try {
      return new FileStamp(file, Files.readAttributes(path, attributes));
    } catch (IOException forTheReaderToReport) {
      return new FileStamp(file, Map.of());
    }
  }

  /**
   * What a later run can compare. It is empty where a file system counts whole seconds, and the
   * file is so new that it could change again within the same one.
   */
  public String text() {
    boolean unsure =
        state.values().stream()
            .anyMatch(
                value ->
                    value instanceof FileTime time
                        && time.to(TimeUnit.NANOSECONDS) % 1_000_000_000 == 0
                        && Math.abs(time.toMillis() - System.currentTimeMillis())
                            < COARSEST_MILLIS);
    return unsure ? "" : new Digest().add(new TreeMap<>(state).toString()).toString();
  }

  /** Fails if the file has changed since. */
  public void requireUnchanged(Origin origin) {
    if (!equals(of(file))) {
      throw TeckelException.failed(
          InputProblems.badFile(origin, file.display(), "it changed while it was being read")
              .withHelp("run again once nothing is writing to it"));
    }
  }

  /** Does some reading, and then a check, whose failure explains any failure of the reading. */
  public static <T> T guarded(Supplier<T> reading, Runnable check) {
    T result;
    try {
      result = reading.get();
    } catch (RuntimeException failure) {
      check.run();
      throw failure;
    }
    check.run();
    return result;
  }
}
