package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.BackendContext;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * The outputs of one run. Each is staged, then all are published; closing first abandons them.
 * Instances are independent, so the files of rejected rows have one of their own.
 */
public final class Outputs<F> implements AutoCloseable {
  /**
   * What became of an output.
   *
   * @param path the destination, absolute
   * @param rows the rows that this run wrote, if the backend counted them
   * @param skipped whether {@code mode: ignore} found the destination there
   */
  public record Written(OutputSource output, Path path, OptionalLong rows, boolean skipped) {}

  /**
   * Finishes or clears what dead runs left at these places, and reports it. Call it before any
   * input is opened and before constructing an instance. Paths may be as the document has them.
   */
  public static void recover(
      BackendContext context, List<OutputSource> outputs, List<InputSource> inputs) {}

  /** Checks the options, paths and modes of the outputs, and writes nothing. */
  public Outputs(
      Backend<F> backend,
      BackendContext context,
      List<OutputSource> outputs,
      List<InputSource> inputs) {}

  /**
   * Whether an output is already known to be skipped, so that its asset need not be computed for
   * it.
   */
  public boolean isSkipped(OutputSource output) {
    return false;
  }

  /** Writes one of the outputs where no reader sees it. Several may be staged at once. */
  public void stage(OutputSource output, F frame) {
    throw new UnsupportedOperationException();
  }

  /** Publishes the staged outputs, unless this is a dry run, and tells of each in order. */
  public List<Written> publish() {
    throw new UnsupportedOperationException();
  }

  /** Whether publishing passed its commit point. If not, no destination was changed. */
  public boolean isCommitted() {
    return false;
  }

  /** Removes whatever was staged and not committed. Call it once no {@link #stage} is running. */
  @Override
  public void close() {}
}
