package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.connector.DirectFolder;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/**
 * An output that the backend writes by its own rules, as Spark's server does. Nothing is known of
 * its versions, and it keeps no state.
 *
 * @param frame gives the rows that are being staged
 */
record DirectSink<F>(Backend<F> backend, DirectOutput<F> output, Supplier<FrameRows<F>> frame)
    implements Sink {
  @Override
  public Status describe() {
    return new Status(output.isSkipped(), "", Optional.empty());
  }

  @Override
  public OptionalLong stage(OutputRows unused) throws IOException {
    FrameRows<F> rows = frame.get();
    if (output instanceof DirectFolder folder && folder.contents().isPresent()) {
      rows = fitted(rows, folder.contents().get());
    }
    return output.stage(rows.frame());
  }

  private FrameRows<F> fitted(FrameRows<F> rows, DirectFolder.Contents held) throws IOException {
    Fitting.Fetcher fetcher =
        new Fitting.Fetcher() {
          @Override
          public Path fetch(Path file) throws IOException {
            return held.head(file);
          }

          @Override
          public Optional<StructType> columns(Path file) {
            return Optional.of(held.columns(file));
          }
        };
    Fit fit = new Fitting<>(backend, held.target(), fetcher).fit(rows, held.files(), Set.of());
    // An object of JSON may lack a key.
    if (!fit.added().isEmpty() && held.target().options().format() != OutputFormat.JSON) {
      throw OutputProblems.failed(
          held.target().origin(),
          ErrorCode.UNSUPPORTED,
          "would add the column `"
              + fit.added().get(0).name()
              + "`, which Spark cannot give the older parts",
          "set `bySpark: true` to leave those without it");
    }
    return fit.columns().isEmpty() ? rows : rows.select(fit.columns());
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
