package dev.teckel.internal.bridge.read;

import dev.teckel.internal.bridge.process.EngineFailure;
import dev.teckel.internal.bridge.process.PythonSession;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.files.read.dataset.DataFile;
import dev.teckel.internal.files.read.dataset.Dataset;
import dev.teckel.internal.files.read.dataset.FileGroup;
import dev.teckel.internal.files.read.dataset.Storage;
import dev.teckel.internal.files.read.parquet.ParquetFailures;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the file, if any, that made a query fail. */
public final class UnreadableFiles {
  private UnreadableFiles() {}

  /** It reads Parquet files whole, so other causes are best ruled out first. */
  public static Optional<TeckelException> find(List<Dataset> datasets, PythonSession session) {
    for (Dataset dataset : datasets) {
      for (FileGroup group : dataset.groups()) {
        for (DataFile file : group.files()) {
          try {
            Files.newInputStream(file.path()).close();
            if (group.storage() instanceof Storage.Parquet) {
              session.ask("read_whole", Map.of("path", file.path().toString()));
            }
          } catch (IOException failure) {
            return Optional.of(InputProblems.unreadable(dataset.origin(), file.source(), failure));
          } catch (EngineFailure failure) {
            return Optional.of(ofParquet(dataset.origin(), file.path(), file.source(), failure));
          }
        }
      }
    }
    return Optional.empty();
  }

  static TeckelException ofParquet(
      Origin origin, Path path, String display, EngineFailure failure) {
    return ParquetFailures.ofEngine(origin, path, display, failure.gist(), failure);
  }
}
