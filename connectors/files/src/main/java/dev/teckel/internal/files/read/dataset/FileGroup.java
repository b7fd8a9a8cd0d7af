package dev.teckel.internal.files.read.dataset;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Files that one scan reads. A column of the dataset comes from the stored column that names it as
 * its target, or else from each file's constants, or else is NULL.
 *
 * @param columns what every one of the files holds, in order
 */
public record FileGroup(Storage storage, List<StoredColumn> columns, List<DataFile> files) {
  /** The ordinal of a Parquet row holds its file's number above this many bits. */
  public static final int ROW_BITS = 40;

  public FileGroup {
    columns = List.copyOf(columns);
    files = List.copyOf(files);
  }

  /**
   * How far it moves the ordinals of later groups. A sample draws by those, so rows of text are
   * simply counted: how they fall into files and groups depends on the engine and the machine.
   */
  public long ordinals() {
    return storage instanceof Storage.Parquet
        ? (long) files.size() << ROW_BITS
        : files.stream().mapToLong(DataFile::rows).sum();
  }

  public Set<Path> paths() {
    return files.stream().map(DataFile::path).collect(Collectors.toSet());
  }

  /** Whether the quoted fields of any file may hold something. */
  public boolean has(Quoted what) {
    return files.stream().anyMatch(file -> file.quoted().contains(what));
  }
}
