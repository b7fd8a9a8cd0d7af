package dev.teckel.internal.runtime.output.sink;

import dev.teckel.backend.Backend;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.common.TypeTrees;
import dev.teckel.internal.connector.DirectFolder;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.write.OutputFormat;
import dev.teckel.internal.files.write.OutputProblems;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.type.DataType;
import dev.teckel.model.type.SimpleType;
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
public record DirectSink<F>(
    Backend<F> backend, DirectOutput<F> output, Supplier<FrameRows<F>> frame) implements Sink {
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
    if (held.target().options().format() == OutputFormat.ORC) {
      fit.columns().forEach(column -> requireNoNewZone(rows.schema(), column, held.target()));
    }
    return fit.columns().isEmpty() ? rows : rows.select(fit.columns());
  }

  /** Spark gives ORC's timestamps one type, whether or not they have a zone. */
  private static void requireNoNewZone(
      StructType schema, OutputRows.Column column, FileTarget target) {
    int source = schema.names().indexOf(column.source());
    if (source >= 0 && zoneless(schema.fields().get(source).type()) > zoneless(column.type())) {
      throw OutputProblems.failed(
          target.origin(),
          ErrorCode.UNSUPPORTED,
          "has a timestamp_ntz in `"
              + column.source()
              + "`, and Spark cannot tell whether the older parts have a zone there",
          "cast it to `timestamp`, or write to another folder");
    }
  }

  private static long zoneless(DataType type) {
    return TypeTrees.leaves(type).filter(SimpleType.TIMESTAMP_NTZ::equals).count();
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
