package dev.teckel.internal.io.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * One of an input's files.
 *
 * @param display the path as messages show it
 * @param folders the names of the folders between the input's path and the file
 */
public record InputFile(Path path, String display, long size, List<String> folders) {
  public InputFile {
    folders = List.copyOf(folders);
  }

  /**
   * The extension in lower case, without its dot or that of a compression; empty if there is none.
   */
  public String extension() {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    if (Compression.ofName(name) != Compression.NONE) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1);
  }
}
