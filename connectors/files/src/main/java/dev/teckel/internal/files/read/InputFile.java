package dev.teckel.internal.files.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One of an input's files.
 *
 * @param display the path as messages show it
 * @param folders the names of the folders between the input's path and the file
 */
public record InputFile(Path path, String display, long size, List<String> folders) {
  private static final Pattern DOCUMENT =
      Pattern.compile("(?is)(.*[/\\\\])?((readme|licen[cs]e)(\\.[a-z]+)?|[^/\\\\]*\\.md)");

  public InputFile {
    folders = List.copyOf(folders);
  }

  /** Whether its name is that of something written for people, such as a README. */
  public boolean isDocument() {
    return DOCUMENT.matcher(display).matches();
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
