package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.connector.Pipes;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.publish.ExistingFiles;
import dev.teckel.internal.files.publish.FileTarget;
import dev.teckel.internal.files.write.WriteOptions;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.spi.CommitRequest;
import dev.teckel.spi.CommitUnknownException;
import dev.teckel.spi.OutputRows;
import dev.teckel.spi.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Standard output. It gets one whole file, and only once the other outputs are committed. */
final class PipeSink implements Sink {
  private final Sinks<?> sinks;
  private final OutputStream stream;
  private final StagedFiles<?> files;
  private @Nullable ExistingFiles nothing;
  private @Nullable Path staged;

  PipeSink(Sinks<?> sinks, OutputSource output, WriteOptions options) {
    this.sinks = sinks;
    stream =
        RunConnectors.of(sinks.context())
            .pipes()
            .out()
            .orElseThrow(
                () -> Pipes.refusal(output.origin(), "this run has no standard output to write"));
    files = new StagedFiles<>(sinks, new FileTarget(output, options, "-"), file -> file);
  }

  @Override
  public Status describe() {
    return new Status(false, "", Optional.empty());
  }

  @Override
  public OptionalLong stage(OutputRows rows) throws IOException {
    Path folder = Files.createTempDirectory(sinks.context().scratch(), "output");
    nothing = new ExistingFiles(folder, false, new TreeMap<>());
    return files.stage(rows, folder, nothing);
  }

  @Override
  public void prepare(CommitRequest request) throws IOException {
    staged = files.toPublish(Objects.requireNonNull(nothing), request).staged();
  }

  @Override
  public Result commit(CommitRequest request) throws IOException {
    try {
      Files.copy(Objects.requireNonNull(staged), stream);
      stream.flush();
    } catch (IOException failure) {
      // A reader such as `head` may leave once it has what it wants.
      if (!"Broken pipe".equals(failure.getMessage())) {
        throw new CommitUnknownException(failure);
      }
      sinks.context().report(Diagnostic.note("the reader of standard output left before its end"));
    }
    return Result.COMMITTED;
  }

  @Override
  public void abort() {}
}
