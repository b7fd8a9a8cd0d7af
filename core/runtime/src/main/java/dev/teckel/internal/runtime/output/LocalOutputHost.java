package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.OutputGroup;
import dev.teckel.backend.OutputHost;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.publish.Overlaps;
import dev.teckel.internal.files.publish.Recovery;
import dev.teckel.internal.files.read.InputFiles;
import dev.teckel.internal.runtime.output.sink.Sinks;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.spi.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of this machine. */
public final class LocalOutputHost<F> implements OutputHost<F> {

  private final Backend<F> backend;
  private final RunContext context;

  private LocalOutputHost(Backend<F> backend, RunContext context) {
    this.backend = backend;
    this.context = context;
  }

  /** This machine, unless the backend has a host of its own. */
  public static <F> OutputHost<F> orOwnOf(Backend<F> backend, RunContext context) {
    return backend.outputHost().orElseGet(() -> new LocalOutputHost<>(backend, context));
  }

  @Override
  public OutputGroup<F> open(
      List<OutputSource> outputs, List<InputSource> inputs, Optional<String> run) {
    return new Outputs<>(
        backend, context, outputs, inputs, run.flatMap(RunIdentity::parse), List.of());
  }

  @Override
  public void settle(
      List<OutputSource> outputs, List<OutputSource> rejects, List<InputSource> inputs) {
    List<OutputSource> all = Stream.concat(outputs.stream(), rejects.stream()).toList();
    Recovery recovery = new Recovery(Sinks.publishing(context));
    for (OutputSource output : all) {
      localPath(output.path(), output.origin())
          .ifPresent(path -> recovery.aroundOutput(path, output.origin()));
    }
    for (InputSource input : inputs) {
      localPath(input.path(), input.origin())
          .ifPresent(path -> recovery.around(path, input.origin()));
    }
    if (!rejects.isEmpty()) {
      // They are published apart from the outputs, so only this compares the paths of both.
      open(rejects, inputs, Optional.empty()).close();
      Overlaps.refuse(all, context.workspace());
      rejects.forEach(file -> refuseInputs(file, inputs, context.workspace()));
    }
  }

  private Optional<Path> localPath(String path, Origin origin) {
    try {
      return Optional.of(context.workspace().resolve(path, origin));
    } catch (TeckelException reportedWhenUsed) {
      return Optional.empty();
    }
  }

  /** An output may replace an input, but rejected rows are written by a failed run too. */
  private static void refuseInputs(
      OutputSource rejects, List<InputSource> inputs, Workspace workspace) {
    Path destination = realPath(workspace.resolve(rejects.path(), rejects.origin()));
    for (InputSource input : inputs) {
      if (Location.of(input).isLocal()
          && InputFiles.of(input, workspace).stream()
              .anyMatch(file -> realPath(file).startsWith(destination))) {
        throw TeckelException.failed(
            Diagnostic.error(
                    ErrorCode.PATH,
                    "the rejected rows of asset `"
                        + rejects.name()
                        + "` would replace a file that input `"
                        + input.name()
                        + "` reads")
                .withHelp("give `rejects` a path of its own")
                .at(rejects.origin()));
      }
    }
  }

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      return path;
    }
  }
}
