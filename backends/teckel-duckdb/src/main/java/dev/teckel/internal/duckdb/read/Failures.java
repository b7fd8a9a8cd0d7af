package dev.teckel.internal.duckdb.read;

import dev.teckel.internal.io.read.Problems;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Words DuckDB's failures to read a file. */
final class Failures {
  private static final String MAGIC = "PAR1";
  private static final List<String> NEVER_A_FILE =
      List.of("INTERRUPT", "Out of Memory", "Parser", "Catalog", "Out of Range");

  private Failures() {}

  static boolean mayBeDueToFile(SQLException failure) {
    String summary = summary(failure);
    return NEVER_A_FILE.stream().noneMatch(kind -> summary.startsWith(kind + " Error"));
  }

  /** The first line of a message. Later ones quote rows and the statement. */
  static String summary(SQLException failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** The failure for a file that can no longer be opened, if it is one. */
  static Optional<TeckelException> ofUnreadable(Origin origin, Path path, String display) {
    try {
      Files.newInputStream(path).close();
      return Optional.empty();
    } catch (IOException cause) {
      return Optional.of(Problems.unreadable(origin, display, cause));
    }
  }

  static TeckelException ofParquet(Origin origin, Path path, String display, SQLException failure) {
    try (InputStream stream = Files.newInputStream(path)) {
      if (!new String(stream.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1)
          .equals(MAGIC)) {
        return TeckelException.failed(
            Problems.badFile(origin, display, "it is not a Parquet file")
                .withHelp("check the input's `format`"),
            failure);
      }
    } catch (IOException cause) {
      return Problems.unreadable(origin, display, cause);
    }
    return TeckelException.failed(
        Problems.badFile(origin, display, "it is cut short or corrupt")
            .withNote(summary(failure).replace(path.toString(), display))
            .withHelp("fetch or write the file again"),
        failure);
  }
}
