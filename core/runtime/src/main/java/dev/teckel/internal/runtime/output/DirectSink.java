package dev.teckel.internal.runtime.output;

import dev.teckel.backend.DirectOutput;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * An output that the backend writes by its own rules, as Spark's server does. Nothing is known of
 * its versions, and it keeps no state.
 *
 * @param frame gives the frame that is being staged
 */
record DirectSink<F>(DirectOutput<F> output, Supplier<F> frame) implements Sink {
  @Override
  public Status describe() {
    return new Status(output.isSkipped(), "", Optional.empty());
  }

  @Override
  public OptionalLong stage(OutputRows rows) {
    return output.stage(frame.get());
  }

  @Override
  public Result commit(CommitRequest request) throws CommitUnknownException {
    try {
      output.commit();
      return Result.COMMITTED;
    } catch (RuntimeException failure) {
      throw new CommitUnknownException(failure);
    }
  }

  @Override
  public void abort() {}
}
