package dev.teckel.internal.tools.survey;

import dev.teckel.internal.common.Diagnostics;
import dev.teckel.internal.runtime.json.JsonWriter;
import dev.teckel.internal.runtime.run.Mask;
import dev.teckel.internal.tools.ToolContext;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * All that is wrong with a pipeline, in its document and against its inputs. No secret is in it.
 *
 * @param diagnostics errors, warnings and notes, as they were found
 * @param checked the assets whose columns and types were checked
 * @param failure whose fault it is, if there is an error
 */
public record Validation(
    List<Diagnostic> diagnostics,
    List<String> checked,
    List<PipelineAnalysis.Skip> skipped,
    Optional<TeckelException.Kind> failure) {
  private static final int VERSION = 1;

  public static Validation of(ToolContext tools, Reach reach) {
    return of(tools, reach, Map.of(), schemas -> {});
  }

  /**
   * The same, for a pipeline of a project.
   *
   * @param planned the inputs that other pipelines will have written
   * @param schemas is given the columns of the assets that could be planned
   */
  public static Validation of(
      ToolContext tools,
      Reach reach,
      Map<String, PlannedInput> planned,
      Consumer<Map<String, StructType>> schemas) {
    return of(tools, reach, planned, schemas, UnaryOperator.identity());
  }

  /**
   * The same, for an editor.
   *
   * @param confinement takes out of the pipeline what must not be acted on
   */
  public static Validation confined(ToolContext tools, UnaryOperator<Pipeline> confinement) {
    return of(tools, Reach.LOCAL, Map.of(), schemas -> {}, confinement);
  }

  private static Validation of(
      ToolContext tools,
      Reach reach,
      Map<String, PlannedInput> planned,
      Consumer<Map<String, StructType>> schemas,
      UnaryOperator<Pipeline> confinement) {
    List<Diagnostic> found = new CopyOnWriteArrayList<>();
    AtomicBoolean atTheData = new AtomicBoolean();
    try {
      return tools.open(
          diagnostic ->
              found.add(
                  atTheData.get() ? Diagnostics.at(Diagnostic.Level.NOTE, diagnostic) : diagnostic),
          session -> {
            Pipeline loaded = session.loader().load();
            session.components(loaded).warnOfUnknown();
            Pipeline pipeline = confinement.apply(loaded);
            List<Diagnostic> refused =
                OptionChecks.of(
                    pipeline, session.loader().backendName(pipeline), session.context());
            Diagnostics.refuse(refused);
            session.refuseWarnings(TeckelException.Kind.INVALID);
            // Today's data must not fail a valid pipeline, so what is said of it weighs nothing.
            atTheData.set(true);
            PipelineAnalysis analysis =
                PipelineAnalyzer.analyze(
                    session, pipeline, reach, (asset, relation) -> relation, planned);
            schemas.accept(analysis.schemas());
            if (reach != Reach.NONE) {
              found.addAll(analysis.notes());
            }
            return conclude(analysis, session.settings().warningsAsErrors(), found);
          });
    } catch (TeckelException failure) {
      found.addAll(failure.diagnostics());
      return new Validation(found, List.of(), List.of(), Optional.of(failure.kind()));
    }
  }

  private static Validation conclude(
      PipelineAnalysis analysis, boolean strict, List<Diagnostic> found) {
    Mask mask = analysis.mask();
    Diagnostic.Level ofUnused = strict ? Diagnostic.Level.ERROR : Diagnostic.Level.WARNING;
    analysis
        .unused()
        .forEach(
            error ->
                found.add(
                    Diagnostics.at(ofUnused, mask.diagnostic(error))
                        .withNote("no output or check needs this asset, so a run leaves it out")));
    analysis.errors().forEach(error -> found.add(mask.diagnostic(error)));
    return new Validation(
        found,
        analysis.schemas().keySet().stream().map(mask::text).toList(),
        analysis.skipped().stream()
            .map(
                skip ->
                    new PipelineAnalysis.Skip(
                        mask.text(skip.asset()), mask.text(skip.cause()), mask.text(skip.reason())))
            .toList(),
        Optional.of(TeckelException.Kind.INVALID)
            .filter(
                kind -> found.stream().anyMatch(each -> each.level() == Diagnostic.Level.ERROR)));
  }

  public String json() {
    return JsonWriter.document(
        JsonWriter.object()
            .with("version", VERSION)
            .with("valid", failure.isEmpty())
            .with("diagnostics", diagnostics.stream().map(Validation::json).toList())
            .with("checked", checked)
            .with(
                "skipped",
                skipped.stream()
                    .map(
                        skip ->
                            JsonWriter.object()
                                .with("asset", skip.asset())
                                .with("reason", skip.reason()))
                    .toList()),
        UnaryOperator.identity());
  }

  public static JsonWriter json(Diagnostic diagnostic) {
    return JsonWriter.object()
        .with("level", diagnostic.level())
        .with("code", diagnostic.code().map(ErrorCode::code))
        .with("message", diagnostic.message())
        .with("asset", diagnostic.asset())
        .with(
            "location",
            Optional.of(diagnostic.span())
                .filter(Span::isKnown)
                .map(
                    span ->
                        JsonWriter.object()
                            .with("file", span.file())
                            .with("line", span.line())
                            .with("column", span.column())
                            .with("length", span.length())))
        .with("notes", diagnostic.notesWithUses())
        .with("help", diagnostic.help());
  }
}
