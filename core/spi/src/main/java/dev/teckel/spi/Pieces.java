package dev.teckel.spi;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece is some rows that a later commit may remove together, such as those that came from one
 * file. Each of its files has its key in the name, as {@code part-k00042-00000.parquet} has.
 */
public final class Pieces {
  private static final Pattern NAME = Pattern.compile("part-k([0-9a-z]+)-.*");

  private Pieces() {}

  /** How the names of a piece's files start. A key holds lower-case letters and digits. */
  public static String prefix(String key) {
    return "part-k" + key + "-";
  }

  /** The key of the piece that a file of this name belongs to. */
  public static Optional<String> keyOf(String fileName) {
    Matcher name = NAME.matcher(fileName);
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }
}
