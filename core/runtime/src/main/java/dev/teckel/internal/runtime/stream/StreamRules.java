package dev.teckel.internal.runtime.stream;

import dev.teckel.internal.common.NativeAdvice;
import dev.teckel.internal.parser.expr.SourceExpressions;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.dag.Selection;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.StreamingOutput;
import dev.teckel.model.Trigger;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the graph alone tells about the streams of a run. The backend judges each step. */
final class StreamRules {
  private static final Trigger DEFAULT_TRIGGER =
      new Trigger(Trigger.Kind.PROCESSING_TIME, Duration.ofSeconds(1));

  private final Pipeline pipeline;
  private final PipelineDag dag;

  /** The streaming inputs and all that is computed from one. */
  private final Set<String> streams = new HashSet<>();

  StreamRules(Pipeline pipeline, PipelineDag dag) {
    this.pipeline = pipeline;
    this.dag = dag;
    pipeline.streamingInputs().forEach(input -> streams.add(input.origin().asset()));
    for (String asset : dag.order()) {
      if (dag.dependencies(asset).stream().anyMatch(streams::contains)) {
        streams.add(asset);
      }
    }
  }

  /** Fails with every use of a stream that needs all its rows, and of a batch as a stream. */
  void check(Selection selection) {
    List<Diagnostic> errors = new ArrayList<>();
    for (OutputSource output : selection.outputs()) {
      if (streams.contains(output.name())) {
        errors.add(
            unsupported(
                output.origin(),
                "is a stream, which has no end at which an `output` could be published",
                "list it under `streamingOutput`"));
      }
    }
    for (CheckSet set : selection.checks()) {
      set.assets().stream()
          .filter(streams::contains)
          .findFirst()
          .ifPresent(
              stream ->
                  errors.add(
                      Diagnostic.error(
                              ErrorCode.UNSUPPORTED,
                              (set.isAssertion() ? "assertion `" : "suite `")
                                  + set.name()
                                  + "` checks `"
                                  + stream
                                  + "`, which is a stream, and a check needs all the rows")
                          .withHelp(
                              "use `split` to send the bad rows to a `streamingOutput` of their own")
                          .at(set.origin())));
    }
    for (StreamingOutput output : selection.streams()) {
      if (!streams.contains(output.origin().asset())) {
        errors.add(
            unsupported(
                output.origin(),
                "has a `streamingOutput`, but reads no `streamingInput`",
                "list it under `output`"));
      }
    }
    Set<String> flowing =
        dag.upstream(selection.streams().stream().map(output -> output.origin().asset()).toList());
    flowing.retainAll(streams);
    for (Source step : dag.steps()) {
      if (flowing.contains(step.name()) && step instanceof Enrich) {
        errors.add(
            unsupported(
                step.origin(),
                "enriches a stream, but `enrich` needs all its keys before the first call",
                "enrich a batch asset of the keys, and join the stream with that"));
      } else if (flowing.contains(step.name()) && readsClock(step) && lasts(step, selection)) {
        Diagnostic frozen =
            unsupported(
                step.origin(),
                "would give every row of its stream the time at which the run started",
                "take the time from the data, such as the `timestamp` of a Kafka record, or use `trigger: once`");
        errors.add(step instanceof Sql ? NativeAdvice.on(frozen) : frozen);
      }
    }
    if (!errors.isEmpty()) {
      throw new TeckelException(TeckelException.Kind.FAILED, errors, null);
    }
  }

  /** Whether a step gets rows that come after the run has started. */
  private boolean lasts(Source step, Selection selection) {
    return selection.streams().stream()
        .filter(output -> dag.upstream(List.of(output.origin().asset())).contains(step.name()))
        .anyMatch(output -> trigger(output).kind() != Trigger.Kind.ONCE);
  }

  private static boolean readsClock(Source step) {
    return SourceExpressions.expressions(step).stream()
        .anyMatch(expression -> ExprBuilder.contains(expression.tree(), StreamRules::isClock));
  }

  private static boolean isClock(Expr node) {
    if (!(node instanceof Expr.Call call)) {
      return false;
    }
    String name = call.name().toLowerCase(Locale.ROOT);
    return call.arguments().isEmpty()
        && (name.startsWith("current_") || name.equals("now") || name.equals("unix_timestamp"));
  }

  /** The output's own trigger, or else the one that its inputs agree on. */
  Trigger trigger(StreamingOutput output) {
    if (output.trigger().isPresent()) {
      return output.trigger().get();
    }
    Set<String> upstream = dag.upstream(List.of(output.origin().asset()));
    List<Trigger> given =
        pipeline.streamingInputs().stream()
            .filter(input -> upstream.contains(input.origin().asset()))
            .flatMap(input -> input.trigger().stream())
            .distinct()
            .toList();
    if (given.size() > 1) {
      throw TeckelException.invalid(
          Diagnostic.error(
                  ErrorCode.FIELD,
                  "the inputs of output `" + output.origin().asset() + "` have different triggers")
              .withHelp("give the output a `trigger` of its own")
              .at(output.origin()));
    }
    return given.isEmpty() ? DEFAULT_TRIGGER : given.get(0);
  }

  private static Diagnostic unsupported(Origin at, String problem, String help) {
    return Diagnostic.error(ErrorCode.UNSUPPORTED, "asset `" + at.asset() + "` " + problem)
        .withHelp(help)
        .at(at);
  }
}
