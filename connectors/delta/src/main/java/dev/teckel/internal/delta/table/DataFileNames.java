package dev.teckel.internal.delta.table;

import dev.teckel.internal.connector.StagingAreas;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.spi.Pieces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The names of the data files that Teckel writes, by which it knows them again. */
public final class DataFileNames {
  private static final Pattern OWN =
      Pattern.compile("(?s)(.*/)?part-(k[0-9a-z]+-)?\\d+-[0-9a-f-]{36}-teckel\\.parquet");

  private DataFileNames() {}

  public static String fresh(Path staged, int position) {
    return piece(staged.toString()).map(Pieces::prefix).orElse("part-")
        + String.format(Locale.ROOT, "%05d-%s-teckel.parquet", position, UUID.randomUUID());
  }

  /** The key of the piece that a data file belongs to. */
  public static Optional<String> piece(String path) {
    return Pieces.keyOf(path.substring(path.lastIndexOf('/') + 1));
  }

  /**
   * A file in a folder that is no table, other than hidden ones and those of a run that was killed
   * before its first commit, or has yet to make it.
   */
  public static Optional<String> stranger(TableStore store) throws IOException {
    return store.list("").stream()
        .map(TableStore.Entry::name)
        .filter(name -> !OWN.matcher(name).matches() && !name.startsWith(StagingAreas.FOLDER))
        .filter(name -> name.contains("=") || !(name.startsWith("_") || name.startsWith(".")))
        .findFirst();
  }
}
