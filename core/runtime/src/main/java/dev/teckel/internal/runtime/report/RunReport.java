package dev.teckel.internal.runtime.report;

import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.run.RunContext;
import dev.teckel.model.Pipeline;
import dev.teckel.model.run.RunResult;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The text of a run's report. */
public final class RunReport {
  private RunReport() {}

  public static String text(RunResult result, Optional<Pipeline> pipeline, RunContext context) {
    return JsonWriter.document(
        RunJson.report(result, pipeline, context.now(), context.isDryRun()), context::mask);
  }

  /** The report of a run that ended before it had read its documents. */
  public static String unstarted(RunResult result) {
    return JsonWriter.document(
        RunJson.report(result, Optional.empty(), result.startedAt(), false),
        UnaryOperator.identity());
  }
}
