package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The outputs of a run that the backend commits by itself. */
final class DirectOutputs<F> {
  private static final Pattern CREDENTIALS = Pattern.compile("(?s)(?<=://)[^/]*@|[?;].*");

  private final Workspace workspace;
  private final Map<OutputSource, DirectOutput<F>> targets = new LinkedHashMap<>();
  private final Map<OutputSource, OptionalLong> staged = new ConcurrentHashMap<>();
  private boolean begun;

  DirectOutputs(
      Backend<F> backend,
      Workspace workspace,
      List<OutputSource> outputs,
      List<InputSource> inputs) {
    this.workspace = workspace;
    List<InputSource> located =
        inputs.stream()
            .map(
                input ->
                    input.withPath(
                        isLocal(input.format(), input.path())
                            ? workspace.base().resolve(input.path()).normalize().toString()
                            : input.path()))
            .toList();
    for (OutputSource output : outputs) {
      String path =
          isLocal(output.format(), output.path())
              ? workspace.resolve(output.path(), output.origin()).toString()
              : output.path();
      backend
          .directOutput(
              new OutputSource(
                  output.origin(),
                  output.format(),
                  path,
                  output.mode(),
                  output.options(),
                  output.metadata()),
              located)
          .ifPresent(target -> targets.put(output, target));
    }
  }

  private static boolean isLocal(String format, String path) {
    return !format.equalsIgnoreCase("jdbc") && !InputFiles.isRemote(path);
  }

  boolean has(OutputSource output) {
    return targets.containsKey(output);
  }

  boolean isSkipped(OutputSource output) {
    return target(output).isSkipped();
  }

  void stage(OutputSource output, F frame) {
    if (!isSkipped(output)) {
      staged.put(output, target(output).stage(frame));
    }
  }

  void commit() {
    targets.forEach(
        (output, target) -> {
          if (staged.containsKey(output)) {
            begun = true;
            target.commit();
          }
        });
  }

  /** Whether a destination may have been changed. */
  boolean hasBegun() {
    return begun;
  }

  Optional<Outputs.Written> outcome(OutputSource output) {
    String shown =
        isLocal(output.format(), output.path())
            ? workspace.display(workspace.resolve(output.path(), output.origin()))
            : CREDENTIALS.matcher(output.path()).replaceAll("");
    return (isSkipped(output)
            ? Optional.of(OptionalLong.empty())
            : Optional.ofNullable(staged.get(output)))
        .map(rows -> new Outputs.Written(output, shown, rows, isSkipped(output)));
  }

  private DirectOutput<F> target(OutputSource output) {
    return Objects.requireNonNull(targets.get(output));
  }
}
