package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Backend;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import java.util.List;
import java.util.Optional;

/**
 * The machine on which a run's files lie. That is this one, unless the backend is itself a {@code
 * OutputHost}. Paths may be as the document has them.
 */
public interface OutputHost<F> {
  /**
   * Finishes what dead runs left, and refuses files of rejected rows that would replace data. It
   * comes before any input is opened.
   */
  void settle(List<OutputSource> outputs, List<OutputSource> rejects, List<InputSource> inputs);

  /**
   * Checks the options, paths and modes of outputs, and writes nothing.
   *
   * @param run nothing for outputs that a run writes anew whenever it is started
   */
  OutputGroup<F> open(
      List<OutputSource> outputs, List<InputSource> inputs, Optional<RunIdentity> run);

  @SuppressWarnings("unchecked") // A backend has one type of frame.
  static <F> OutputHost<F> of(Backend<F> backend, RunContext context) {
    return backend instanceof OutputHost<?> own
        ? (OutputHost<F>) own
        : new LocalOutputHost<>(backend, context);
  }
}
