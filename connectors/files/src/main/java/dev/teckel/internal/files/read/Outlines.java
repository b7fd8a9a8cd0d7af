package dev.teckel.internal.files.read;

import dev.teckel.internal.files.path.PercentEncoding;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What each file of an input adds to its columns and types, as text that a later run can use in the
 * file's place. With it, some of the files are read just as they would be among all.
 */
public final class Outlines {
  /** Checkpoints keep outlines, so this must change whenever what one means does. */
  public static final int VERSION = 2;

  /** Thrown by a reader that would have to open the other files after all. */
  public static final class Insufficient extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final List<String> files;
  private final Map<String, String> known;
  private final Map<String, String> spellings = new ConcurrentHashMap<>();
  private volatile List<String> ofGoneFiles;

  /**
   * The outlines of an input.
   *
   * @param files the names of all its files, in order
   * @param known the outlines of some of them
   * @param ofGoneFiles those of files that still count, although they are there no longer
   */
  public Outlines(List<String> files, Map<String, String> known, List<String> ofGoneFiles) {
    this.files = List.copyOf(files);
    this.known = new ConcurrentHashMap<>(known);
    this.ofGoneFiles = List.copyOf(ofGoneFiles);
  }

  /**
   * Takes in the outlines of the opened files, by their names.
   *
   * @return the different outlines of the whole input in order, or none if all files are opened
   */
  public List<String> beside(Map<String, String> opened) {
    opened.forEach(known::putIfAbsent);
    if (ofGoneFiles.isEmpty() && opened.size() == files.size()) {
      return List.of();
    }
    return Stream.concat(ofGoneFiles.stream(), files.stream().map(this::of)).distinct().toList();
  }

  public boolean knows(String file) {
    return known.containsKey(file);
  }

  public String of(String file) {
    return Objects.requireNonNull(known.get(file), file);
  }

  /** Leaves the types to the files that are there, and tells whether any others counted. */
  public boolean forgetGoneFiles() {
    boolean any = !ofGoneFiles.isEmpty();
    ofGoneFiles = List.of();
    return any;
  }

  /** Notes what decides a column's values besides its type, such as the order of day and month. */
  public void spell(String column, String spelling) {
    spellings.put(column, spelling);
  }

  public String spelling(String column) {
    return spellings.getOrDefault(column, "");
  }

  /** One text of any words. */
  public static String join(List<String> words) {
    return words.stream().map(PercentEncoding::encode).collect(Collectors.joining(" "));
  }

  public static List<String> words(String text) {
    return Stream.of(text.split(" ", -1)).map(PercentEncoding::decode).toList();
  }
}
