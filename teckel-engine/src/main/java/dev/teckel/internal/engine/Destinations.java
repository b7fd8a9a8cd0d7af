package dev.teckel.internal.engine;

import dev.teckel.backend.Backend;
import dev.teckel.internal.engine.dag.Selection;
import dev.teckel.internal.engine.output.Outputs;
import dev.teckel.internal.engine.run.RunContext;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What is settled about a run's paths before any input is opened. */
final class Destinations {
  private Destinations() {}

  /** Finishes what dead runs left, and refuses files of rejected rows that would replace data. */
  static <F> void prepare(
      Backend<F> backend, RunContext context, Selection selection, List<InputSource> inputs) {
    List<OutputSource> rejects = selection.rejects();
    List<OutputSource> all = Stream.concat(selection.outputs().stream(), rejects.stream()).toList();
    Outputs.recover(context, all, inputs);
    if (!rejects.isEmpty()) {
      // They are published apart from the outputs, so only this compares the paths of both.
      new Outputs<>(backend, context, all, inputs).close();
      rejects.forEach(file -> refuseInputs(file, inputs, context.workspace()));
    }
  }

  /** An output may replace an input, but rejected rows are written by a failed run too. */
  private static void refuseInputs(
      OutputSource rejects, List<InputSource> inputs, Workspace workspace) {
    Path destination = realPath(workspace.resolve(rejects.path(), rejects.origin()));
    for (InputSource input : inputs) {
      if (InputFiles.isLocal(input.format(), input.path())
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
