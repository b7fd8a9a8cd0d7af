package dev.teckel.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.teckel.internal.files.path.DeltaLog;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** Reads one commit of the log, of which Kernel tells only the outcome. */
final class LoggedCommit {
  private static final ObjectMapper JSON = new ObjectMapper();

  private LoggedCommit() {}

  static String name(long version) {
    return String.format(Locale.ROOT, "%s/%020d.json", DeltaLog.FOLDER, version);
  }

  /**
   * Whether a commit is known to leave the rows as they are, and each piece in its own files. That
   * holds for a vacuum, and for a compaction of other files.
   */
  static boolean keepsRows(TableStore store, long version) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(store.fetch(name(version)))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode action = JSON.readTree(line);
        JsonNode file = action.has("add") ? action.get("add") : action.path("remove");
        if (file.isObject()
            && (file.path("dataChange").asBoolean(true)
                || StagedFile.piece(file.path("path").asText()).isPresent())) {
          return false;
        }
      }
      return true;
    } catch (NoSuchFileException expired) {
      return false;
    }
  }
}
