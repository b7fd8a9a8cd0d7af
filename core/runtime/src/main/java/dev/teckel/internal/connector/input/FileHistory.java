package dev.teckel.internal.connector.input;

import dev.teckel.internal.files.read.Outlines;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a run found of an input's files, which spares a later run from opening them.
 *
 * @param orderedText the columns of text that were found fit to be ordered as text
 * @param formerOutlines those of files that are gone or were replaced, if they still count
 */
public record FileHistory(
    List<SeenFile> files, Set<String> orderedText, List<String> formerOutlines) {
  public static final FileHistory NONE = new FileHistory(List.of(), Set.of(), List.of());

  /**
   * One file.
   *
   * @param stamp what changes when it is written, even with the same bytes; empty if nothing does
   * @param version what changes with its bytes
   * @param outline as in {@link Outlines}
   */
  public record SeenFile(String name, String stamp, String version, Optional<String> outline) {}

  public FileHistory {
    files = List.copyOf(files);
    orderedText = Set.copyOf(orderedText);
    formerOutlines = List.copyOf(formerOutlines);
  }
}
