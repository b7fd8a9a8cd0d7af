package dev.teckel.internal.delta.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.teckel.internal.delta.table.DataFileNames;
import dev.teckel.internal.exchange.table.TableStore;
import dev.teckel.internal.files.path.DeltaLog;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads one commit of the log, of which Kernel tells only the outcome. */
final class LoggedCommit {
  private static final ObjectMapper JSON = new ObjectMapper();

  private LoggedCommit() {}

  static String name(long version) {
    return String.format(Locale.ROOT, "%s/%020d.json", DeltaLog.FOLDER, version);
  }

  /**
   * The files that a commit removes, with their deletion vectors, and perhaps those that it adds.
   */
  static List<String> paths(TableStore store, long version, boolean withAdded) throws IOException {
    List<String> paths = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(store.fetch(name(version)))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode action = JSON.readTree(line);
        JsonNode file = withAdded && action.has("add") ? action.get("add") : action.path("remove");
        if (file.isObject()) {
          paths.addAll(
              LoggedFile.paths(
                  file.path("path").asText(),
                  Optional.of(file.path("deletionVector"))
                      .filter(JsonNode::isObject)
                      .map(LoggedCommit::vector)));
        }
      }
    }
    return paths;
  }

  private static DeletionVectorDescriptor vector(JsonNode logged) {
    return new DeletionVectorDescriptor(
        logged.path("storageType").asText(),
        logged.path("pathOrInlineDv").asText(),
        Optional.empty(),
        0,
        0);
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
                || DataFileNames.piece(file.path("path").asText()).isPresent())) {
          return false;
        }
      }
      return true;
    } catch (NoSuchFileException expired) {
      return false;
    }
  }
}
