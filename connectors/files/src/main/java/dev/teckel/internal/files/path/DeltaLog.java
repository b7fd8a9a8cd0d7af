package dev.teckel.internal.files.path;

import java.nio.file.Files;
import java.nio.file.Path;

/** The folder by which a Delta table is told from a folder of plain files. */
public final class DeltaLog {
  public static final String FOLDER = "_delta_log";

  private DeltaLog() {}

  public static boolean isIn(Path folder) {
    return Files.isDirectory(folder.resolve(FOLDER));
  }
}
