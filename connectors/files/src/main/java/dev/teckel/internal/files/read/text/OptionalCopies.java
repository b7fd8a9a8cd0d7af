package dev.teckel.internal.files.read.text;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The room in the scratch folder for copies that a run can do without. */
public final class OptionalCopies {
  /** Ends the name of each. */
  public static final String SUFFIX = ".copy";

  /** They leave this many times their size free, for spills and outputs. */
  private static final int ROOM_LEFT = 7;

  private OptionalCopies() {}

  /** Whether they may grow by so many bytes. A folder that is held in memory has no room. */
  public static boolean haveRoom(Path folder, long bytes) throws IOException {
    FileStore disk = Files.getFileStore(folder);
    try (Stream<Path> files = Files.list(folder)) {
      long taken =
          files
              .filter(file -> file.toString().endsWith(SUFFIX))
              .map(Path::toFile)
              .mapToLong(File::length)
              .sum();
      return !disk.type().equals("tmpfs") && (taken + bytes) * ROOM_LEFT <= disk.getUsableSpace();
    }
  }
}
