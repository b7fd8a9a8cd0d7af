package dev.teckel.internal.io.read;

import dev.teckel.internal.io.path.Workspace;
import dev.teckel.model.InputSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds the files that an input reads. */
public final class InputFiles {
  private InputFiles() {}

  /** The files of an input, in the order in which they are read; none if it is missing. */
  public static List<Path> of(InputSource input, Workspace workspace) {
    Path path = workspace.resolve(input.path(), input.origin());
    return Files.isRegularFile(path) ? List.of(path) : List.of();
  }
}
