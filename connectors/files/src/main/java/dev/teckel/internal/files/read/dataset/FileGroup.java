package dev.teckel.internal.files.read.dataset;

import java.util.List;

/**
 * Files that one scan reads. A column of the dataset comes from the stored column that names it as
 * its target, or else from each file's constants, or else is NULL.
 *
 * @param columns what every one of the files holds, in order
 */
public record FileGroup(Storage storage, List<StoredColumn> columns, List<DataFile> files) {
  public FileGroup {
    columns = List.copyOf(columns);
    files = List.copyOf(files);
  }
}
