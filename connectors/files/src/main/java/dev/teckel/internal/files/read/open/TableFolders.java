package dev.teckel.internal.files.read.open;

import dev.teckel.internal.files.path.DeltaLog;
import dev.teckel.internal.files.path.IcebergFolder;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.InputSource;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/** Keeps a local Delta or Iceberg table from being read as Parquet files. */
public final class TableFolders {
  private TableFolders() {}

  /** One data file may be named by itself. A folder or a glob is meant as the table. */
  public static void refuse(InputSource input, InputFiles.Listing listing, Workspace workspace) {
    Path path = workspace.resolve(input.path(), input.origin());
    Set<Path> folders = new LinkedHashSet<>();
    for (InputFile file : listing.files()) {
      if (!file.path().equals(path)) {
        int below = file.folders().size();
        Path folder = file.path().getParent();
        while (folder != null
            && folders.add(folder)
            && (below-- > 0 || String.valueOf(folder.getFileName()).contains("="))) {
          folder = folder.getParent();
        }
      }
    }
    folders.add(path);
    for (Path folder : folders) {
      if (DeltaLog.isIn(folder)) {
        throw InputProblems.deltaAsFiles(input.origin(), workspace.display(folder));
      }
      Path table = folder.endsWith("data") ? folder.resolveSibling("") : folder;
      if (IcebergFolder.isTable(table)) {
        throw InputProblems.icebergAsFiles(input.origin(), workspace.display(table));
      }
    }
  }
}
