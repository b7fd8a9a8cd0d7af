package dev.teckel.internal.files.read;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A path that leads into zip archives, as {@code in/*.zip/orders/*.csv} does.
 *
 * @param archives the path of the archives themselves
 * @param members the names or patterns below that; none for all that an archive holds
 */
public record ArchivePath(String archives, List<String> members) {
  private static final Pattern ZIP = Pattern.compile("(?i)\\.zip(?=/|$)");

  /** Each way to split a path, since a folder too may be named as an archive is. */
  public static List<ArchivePath> in(String path) {
    return ZIP.matcher(path)
        .results()
        .map(end -> new ArchivePath(path.substring(0, end.end()), names(path.substring(end.end()))))
        .toList();
  }

  /** The names between the slashes of a path. */
  public static List<String> names(String path) {
    return Stream.of(path.split("/", -1))
        .filter(name -> !name.isEmpty() && !name.equals("."))
        .toList();
  }

  /** The archives among what lies at their path; none if that is a folder of other files. */
  public static List<InputFile> among(InputFiles.Listing listing) {
    return listing.files().stream().filter(file -> file.extension().equals("zip")).toList();
  }
}
