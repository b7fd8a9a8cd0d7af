package dev.teckel.backend;

import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.run.Work;
import dev.teckel.spi.Checkpoint;
import dev.teckel.spi.Sink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The part of a backend that does only what is new to a destination. A run calls {@link #follow}
 * for each incremental output before it opens any input, and {@link #update} once its checks have
 * passed.
 *
 * @param <F> the backend's frames
 */
public interface Increments<F> {
  /**
   * An output that has {@code refresh: incremental}, or is computed from an input with the option
   * {@code incremental}.
   *
   * @param inputs all that it is computed from, as the document gives them
   * @param upserts whether a row that comes again replaces its earlier self
   * @param afresh whether the run is to do without the checkpoint
   */
  record Target(
      OutputSource output,
      List<InputSource> inputs,
      Taker taker,
      boolean upserts,
      boolean afresh,
      Sink.Increments offers,
      boolean exists,
      Optional<Checkpoint.Stored> checkpoint) {
    public Target {
      inputs = List.copyOf(inputs);
    }
  }

  /**
   * What takes an output's rows from its inputs. Two that differ must not share a position.
   *
   * @param pipeline its name, or that of its file
   * @param steps a digest of the steps
   * @param filters a digest of their filters
   * @param variableLines a digest of the filters' lines as written; empty if they hold no variable
   */
  record Taker(String pipeline, String steps, String filters, String variableLines) {}

  /**
   * How a destination is brought up to date.
   *
   * @param output the same destination, with the mode and the options to write the rows by
   * @param checkpoint asked for once the rows are staged
   */
  record Write<F>(
      F rows, OutputSource output, Set<String> removedPieces, Supplier<Checkpoint> checkpoint) {}

  /**
   * What a run does for a target.
   *
   * @param write nothing, if the destination stays as it is
   */
  record Update<F>(Work work, Optional<Write<F>> write) {}

  void follow(Target target);

  /**
   * Decides what to write.
   *
   * @param assets the frames that the output is computed from, each after those that it reads
   * @param replanned gives its frame with other frames in the place of some inputs
   */
  Update<F> update(
      OutputSource output, Map<String, F> assets, Function<Map<String, F>, F> replanned);

  /** The cheapest way that an output can take, and what prevents a better one. */
  String explain(OutputSource output, Map<String, F> assets);

  /** What the destination's checkpoint holds, as the fields of a JSON object. */
  Map<String, Object> state(OutputSource output);
}
