package dev.teckel.internal.files.read.value;

import java.util.Set;

/** What programs write for a value that is not there. Among words, each of these is a word. */
public final class Missing {
  private static final Set<String> MARKERS = Set.of("", "NA", "N/A", "#N/A", "NULL", "null", "\\N");

  private Missing() {}

  public static boolean is(String value) {
    return MARKERS.contains(value.strip());
  }
}
