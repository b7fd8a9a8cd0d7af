package dev.teckel.internal.tools.lineage;

import dev.teckel.model.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Writes a pipeline's documentation as one HTML page. The distribution keeps it off the class path.
 */
public interface PageWriter {
  /** What every page has near its start. */
  String MARK = "<meta name=\"generator\" content=\"teckel docs\">";

  /**
   * The page, with the results of a run if there is a report of one.
   *
   * @param document the first, which gives the title if the pipeline has no name
   */
  String write(
      Lineage lineage, String document, Optional<Path> report, Consumer<Diagnostic> warnings);
}
