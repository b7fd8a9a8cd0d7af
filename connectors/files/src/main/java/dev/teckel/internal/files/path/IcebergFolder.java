package dev.teckel.internal.files.path;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Tells the folder of an Iceberg table from a folder of plain files. */
public final class IcebergFolder {
  private IcebergFolder() {}

  public static boolean isMetadata(String file) {
    return file.endsWith(".metadata.json") || file.endsWith(".metadata.json.gz");
  }

  public static boolean isTable(Path folder) {
    String[] names = folder.resolve("metadata").toFile().list();
    return names != null && Stream.of(names).anyMatch(IcebergFolder::isMetadata);
  }
}
