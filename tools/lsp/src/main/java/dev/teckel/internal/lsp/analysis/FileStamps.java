package dev.teckel.internal.lsp.analysis;

import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What tells that files have changed, without reading them.
 *
 * @param plain whether all are regular files, and no pipes or devices
 */
public record FileStamps(List<String> stamps, long bytes, boolean plain) {
  public FileStamps {
    stamps = List.copyOf(stamps);
  }

  public static FileStamps of(Collection<Path> files) {
    List<String> stamps = new ArrayList<>();
    long bytes = 0;
    boolean plain = true;
    for (Path file : new TreeSet<>(files)) {
      try {
        BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
        stamps.add(file + " " + facts.size() + " " + facts.lastModifiedTime());
        bytes += facts.size();
        plain &= !facts.isOther();
      } catch (IOException missing) {
        stamps.add(file.toString());
      }
    }
    return new FileStamps(stamps, bytes, plain);
  }

  /** Of an input whose path is absolute. A table's log counts by the time of its folder. */
  static FileStamps of(InputSource input, Workspace workspace) {
    Path path = Path.of(input.path());
    List<Path> files = new ArrayList<>(List.of(path));
    try {
      InputFiles.list(input, workspace).files().forEach(file -> files.add(file.path()));
      if (Files.isDirectory(path)) {
        try (Stream<Path> children = Files.list(path)) {
          children.forEach(files::add);
        }
      }
    } catch (TeckelException | IOException | UncheckedIOException unlisted) {
      // Opening the input tells why.
      return of(List.of(path));
    }
    return of(files);
  }
}
