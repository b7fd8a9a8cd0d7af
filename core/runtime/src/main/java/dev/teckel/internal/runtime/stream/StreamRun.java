package dev.teckel.internal.runtime.stream;

import dev.teckel.backend.Backend;
import dev.teckel.backend.Streams;
import dev.teckel.internal.runtime.dag.NeededAssets;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.files.FileOptions;
import dev.teckel.internal.runtime.run.Failures;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.internal.runtime.run.Workers;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingInput;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.run.OutputResult;
import dev.teckel.model.run.RunResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** The streams of one run: all are checked before any starts, and the first failure stops all. */
public final class StreamRun<F> {
  private record Prepared(StreamingOutput output, Runnable work) {}

  private final Backend<F> backend;
  private final RunContext context;
  private final StreamPaths paths;
  private final Map<String, StreamingInput> inputs = new HashMap<>();
  private final List<StreamingOutput> outputs = new ArrayList<>();
  private final List<Prepared> prepared = new ArrayList<>();

  public StreamRun(Backend<F> backend, RunContext context) {
    this.backend = backend;
    this.context = context;
    paths = new StreamPaths(context.workspace());
  }

  /** Refuses what the document alone shows to be wrong, and touches no data. */
  public void check(Pipeline pipeline, PipelineDag dag, Selection selection) {
    if (pipeline.streamingInputs().isEmpty() && pipeline.streamingOutputs().isEmpty()) {
      return;
    }
    NeededAssets demand = new NeededAssets(dag, selection);
    List<StreamingInput> needed =
        pipeline.streamingInputs().stream()
            .filter(input -> demand.needs(input.origin().asset()))
            .toList();
    pipeline.streamingInputs().forEach(input -> streams(input.origin()));
    pipeline.streamingOutputs().forEach(output -> streams(output.origin()));
    StreamRules rules = new StreamRules(pipeline, dag);
    rules.check(selection);
    needed.forEach(input -> inputs.put(input.origin().asset(), paths.locate(input)));
    if (!selection.streams().isEmpty()) {
      Stream.concat(selection.outputs().stream(), selection.rejects().stream())
          .forEach(paths::reserve);
    }
    selection.streams().forEach(output -> outputs.add(paths.locate(output, rules.trigger(output))));
  }

  private Streams<F> streams(Origin at) {
    return backend
        .streams()
        .orElseThrow(
            () ->
                TeckelException.failed(
                    Diagnostic.error(
                            ErrorCode.UNSUPPORTED,
                            "asset `"
                                + at.asset()
                                + "` is a stream, and backend `"
                                + backend.name()
                                + "` runs batches only")
                        .withHelp("streams run on `--backend spark`")
                        .at(at)));
  }

  /** The streaming input of this name, if there is one. */
  public Optional<StreamingInput> input(String asset) {
    return Optional.ofNullable(inputs.get(asset));
  }

  public F read(StreamingInput input) {
    return streams(input.origin()).read(input);
  }

  /** The outputs in the shape in which an explanation names them. */
  public Stream<OutputSource> asOutputs() {
    return outputs.stream().map(output -> FileOptions.asBatch(output, destination(output)));
  }

  /** Has the backend check every output, given the frame of each asset. Nothing starts. */
  public void prepare(Function<String, F> frames) {
    for (StreamingOutput output : outputs) {
      Origin at = output.origin();
      prepared.add(
          new Prepared(
              output,
              Failures.blaming(
                  backend, at, () -> streams(at).prepare(frames.apply(at.asset()), output))));
    }
  }

  /** Runs the prepared streams side by side, until all have ended or one has failed. */
  public void run() {
    if (prepared.isEmpty()) {
      return;
    }
    if (context.isDryRun()) {
      outputs.forEach(output -> log(output, OutputResult.Status.DISCARDED));
      return;
    }
    context.log().publication(RunResult.Publication.STREAMING);
    context
        .log()
        .timed(
            "streaming",
            () ->
                new Workers(prepared.size(), context.cancellation()).forEach(prepared, this::run));
    context.log().publication(RunResult.Publication.COMPLETE);
  }

  private void run(Prepared stream) {
    StreamingOutput output = stream.output();
    if (output.trigger().orElseThrow().kind() != Trigger.Kind.ONCE) {
      context.report(
          Diagnostic.note(
              "streaming `"
                  + output.origin().asset()
                  + "` to "
                  + destination(output)
                  + " until the run is stopped"));
    }
    Failures.blaming(
        backend,
        output.origin(),
        () -> {
          stream.work().run();
          return output;
        });
    log(output, OutputResult.Status.PUBLISHED);
  }

  private void log(StreamingOutput output, OutputResult.Status status) {
    context
        .log()
        .output(
            new OutputResult(
                output.origin().asset(),
                output.format(),
                destination(output),
                status,
                OptionalLong.empty(),
                false));
  }

  private String destination(StreamingOutput output) {
    return output
        .path()
        .map(paths::display)
        .orElseGet(() -> output.options().getOrDefault("topic", "its topics"));
  }
}
