package dev.teckel.internal.tools.lineage;

import dev.teckel.model.Pipeline;
import dev.teckel.model.run.RunResult;
import dev.teckel.model.type.StructType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What is known of a run at one moment. Its texts pass through {@code mask} on their way out.
 *
 * @param schemas by asset, once the inputs have been opened
 * @param sources for each written asset, the columns of inputs behind it
 * @param result present once the run has ended
 */
public record RunFacts(
    String job,
    Optional<Pipeline> pipeline,
    List<Located> inputs,
    List<Located> outputs,
    Map<String, StructType> schemas,
    Map<String, ColumnSources> sources,
    Optional<RunResult> result,
    UnaryOperator<String> mask) {

  /**
   * An input or an output.
   *
   * @param file its absolute path, if it lies on this machine
   * @param shown its path as a result gives it
   */
  public record Located(DataEndpoint endpoint, Optional<Path> file, String shown) {}
}
