package dev.teckel.internal.connector.input;

import dev.teckel.internal.common.Daemons;
import dev.teckel.internal.connector.Pipes;
import dev.teckel.internal.connector.RunConnectors;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.read.InputFile;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.model.InputSource;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Standard input. It is copied to its end, since an input is checked before it is scanned. */
final class PipedInput implements FetchedFiles {
  private static final String NAME = "<stdin>";
  private static final long POLL_MILLIS = 50;

  private final InputFile file;
  private final Origin origin;

  PipedInput(RunConnectors run, InputSource input) {
    origin = input.origin();
    if (IncrementOptions.isIncremental(input) && IncrementOptions.cursor(input).isEmpty()) {
      throw Pipes.refusal(origin, "`incremental: files` needs files with names");
    }
    file = run.standardInput(stream -> copy(run, stream), origin);
  }

  /** On a thread of its own, since a read of a pipe cannot be interrupted. */
  private InputFile copy(RunConnectors run, InputStream stream) {
    try {
      Path path = run.folder().resolve("stdin");
      FutureTask<Long> copying = new FutureTask<>(() -> Files.copy(stream, path));
      Thread thread = Daemons.start("stdin", copying);
      while (thread.isAlive()) {
        run.checkCancelled();
        thread.join(POLL_MILLIS);
      }
      return new InputFile(path, NAME, copying.get(), List.of());
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      throw TeckelException.failed(InputProblems.cancelled(origin), cancelled);
    } catch (IOException | ExecutionException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      throw InputProblems.unreadable(origin, NAME, new IOException(cause.getMessage(), failure));
    }
  }

  @Override
  public InputFiles.Listing list() {
    return new InputFiles.Listing(true, List.of(file), List.of());
  }

  @Override
  public String tag(InputFile copy) {
    return FetchedFiles.contentTag(origin, copy);
  }

  @Override
  public void download(List<InputFile> files, long mostBytes) {}
}
