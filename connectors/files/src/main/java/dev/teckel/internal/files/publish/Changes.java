package dev.teckel.internal.files.publish;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that one commit does to a local destination.
 *
 * @param state the entries to add
 * @param checkpointFiles the files to copy, by what they are to be called
 */
public record Changes(
    List<FileChange> steps, Map<String, String> state, Map<String, Path> checkpointFiles) {
  public static final Changes NONE = new Changes(List.of(), Map.of(), Map.of());
}
