package dev.teckel.internal.engine.output;

import dev.teckel.backend.Backend;
import dev.teckel.backend.DirectOutput;
import dev.teckel.internal.io.path.Workspace;
import dev.teckel.internal.io.publish.Overlaps;
import dev.teckel.internal.io.read.InputFiles;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.TeckelException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** The outputs of a run that the backend commits by itself. */
final class DirectOutputs<F> {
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
                        InputFiles.isLocal(input.format(), input.path())
                            ? workspace.base().resolve(input.path()).normalize().toString()
                            : input.path()))
            .toList();
    Map<OutputSource, String> places = new LinkedHashMap<>();
    for (OutputSource output : outputs) {
      String path =
          InputFiles.isLocal(output.format(), output.path())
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
      places.put(output, place(output.format(), path, output.options()));
    }

    putLastWhatChangesAnInput(places, located);
  }

  /** A text that ends in a slash, and starts with that of every place around it. */
  private static String place(String format, String path, Map<String, String> options) {
    return InputFiles.isDatabase(format)
        ? (path + "/" + options.getOrDefault("dbtable", "") + "/")
            .toLowerCase(Locale.ROOT)
            .replace("//", "/")
        : Overlaps.place(path.replaceFirst("/[^/]*[*?{\\[].*$", "/"));
  }

  /** Once an input has changed, an engine may compute the staged rows anew from it. */
  private void putLastWhatChangesAnInput(
      Map<OutputSource, String> places, List<InputSource> inputs) {
    List<String> read =
        inputs.stream().map(input -> place(input.format(), input.path(), input.options())).toList();
    List<OutputSource> changing =
        places.entrySet().stream()
            .filter(entry -> has(entry.getKey()) && !isSkipped(entry.getKey()))
            .filter(
                entry ->
                    read.stream()
                        .anyMatch(
                            input ->
                                input.startsWith(entry.getValue())
                                    || entry.getValue().startsWith(input)))
            .map(Map.Entry::getKey)
            .toList();
    if (changing.size() > 1) {
      throw refusal(
          changing.get(1),
          ErrorCode.UNSUPPORTED,
          "changes an input, as output `"
              + changing.get(0).name()
              + "` does, and the two cannot be committed together",
          "write one of them to another place, or in a run of its own");
    }
    changing.forEach(output -> targets.put(output, Objects.requireNonNull(targets.remove(output))));
  }

  private static TeckelException refusal(
      OutputSource output, ErrorCode code, String predicate, String help) {
    return TeckelException.invalid(
        Diagnostic.error(code, "output `" + output.name() + "` " + predicate)
            .at(output.origin())
            .withHelp(help));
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

  Optional<OutputGroup.Written> outcome(OutputSource output) {
    String shown = Overlaps.display(output, workspace);
    return (isSkipped(output)
            ? Optional.of(OptionalLong.empty())
            : Optional.ofNullable(staged.get(output)))
        .map(rows -> new OutputGroup.Written(output, shown, rows, isSkipped(output)));
  }

  private DirectOutput<F> target(OutputSource output) {
    return Objects.requireNonNull(targets.get(output));
  }
}
