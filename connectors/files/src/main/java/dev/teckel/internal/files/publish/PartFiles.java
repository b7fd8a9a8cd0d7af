package dev.teckel.internal.files.publish;

import dev.teckel.internal.files.path.PercentEncoding;
import dev.teckel.spi.Pieces;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names in a folder output. Every path here is that of a file, relative to the folder. */
public final class PartFiles {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern NUMBERED = Pattern.compile("part-(\\d{1,18})");

  /** No engine writes {@code data_dictionary.xlsx}, although its name starts as a part's does. */
  private static final Pattern PART =
      Pattern.compile(
          "(?s)(?:part-|data_)(?:[^.]*|.*\\.(?i:[ct]sv|jsonl?|ndjson|txt|parquet|orc|avro|gz|zstd?|bz2|lz4|snappy|deflate|c\\d+))");

  private PartFiles() {}

  /** Whether readers skip the file. The partitions of a column such as {@code _c0} are data. */
  static boolean isHidden(Path file) {
    String name = file.getFileName().toString();
    return name.startsWith("_")
        || name.startsWith(".")
        || folders(file)
            .anyMatch(
                folder ->
                    folder.startsWith(".") || (folder.startsWith("_") && !folder.contains("=")));
  }

  /**
   * Whether this is a part, a marker or one of Hadoop's checksums, in the folder itself or in its
   * partitions. Parts in other folders are other data.
   */
  public static boolean isReplaceable(Path file) {
    String name = file.getFileName().toString();
    return folders(file).allMatch(folder -> folder.contains("="))
        && (PART.matcher(name).matches()
            || name.equals("_SUCCESS")
            || (name.startsWith(".") && name.endsWith(".crc")));
  }

  /** The file's folders, decoded, since engines differ in which characters they escape. */
  static List<String> partition(Path file) {
    return folders(file)
        .map(
            folder ->
                folder.endsWith("=" + NULL)
                    ? PercentEncoding.decode(folder) + '\0'
                    : PercentEncoding.decode(folder))
        .toList();
  }

  static List<String> keys(Path file) {
    return folders(file)
        .filter(folder -> folder.contains("="))
        .map(folder -> PercentEncoding.decode(folder.substring(0, folder.indexOf('='))))
        .toList();
  }

  /** What the file's folders say of each key; nothing for NULL. */
  public static Map<String, Optional<String>> values(Path file) {
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    for (String folder : folders(file).filter(name -> name.contains("=")).toList()) {
      String[] halves = folder.split("=", 2);
      values.put(
          PercentEncoding.decode(halves[0]),
          Optional.of(halves[1]).filter(text -> !text.equals(NULL)).map(PercentEncoding::decode));
    }
    return values;
  }

  /**
   * The folder of a staged file, with a leading dot escaped, since it would hide the folder from
   * readers.
   */
  static Path visibleFolder(Path file) {
    return Path.of(
        "",
        folders(file)
            .map(folder -> folder.startsWith(".") ? "%2E" + folder.substring(1) : folder)
            .toArray(String[]::new));
  }

  /** The key of the piece that a part belongs to. */
  static Optional<String> piece(Path file) {
    return Pieces.keyOf(String.valueOf(file.getFileName()));
  }

  /** The number in a part's name, or -1. */
  public static long number(Path file) {
    Matcher numbered = NUMBERED.matcher(file.getFileName().toString());
    return numbered.lookingAt() ? Long.parseLong(numbered.group(1)) : -1;
  }

  /**
   * Numbers are padded, so that reading in order of path gives rows in the order in which they were
   * added.
   */
  public static String name(long number, String extension) {
    String digits = Long.toString(number);
    return "part-" + "0".repeat(Math.max(0, 5 - digits.length())) + digits + extension;
  }

  private static Stream<String> folders(Path file) {
    return IntStream.range(0, file.getNameCount() - 1).mapToObj(i -> file.getName(i).toString());
  }
}
