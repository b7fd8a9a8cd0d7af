package dev.teckel.internal.tools.survey;

import dev.teckel.backend.Backend;
import dev.teckel.internal.execution.RelationBackend;
import dev.teckel.internal.job.JobSession;
import dev.teckel.internal.plan.bind.Relation;
import dev.teckel.internal.runtime.dag.CheckSet;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.metadata.DeclaredColumns;
import dev.teckel.internal.tools.AssetPlanner;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Location;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Plans every asset that it can, and goes on past those that it cannot. */
public final class PipelineAnalyzer<F> {

  private static final Set<ErrorCode> OF_THE_SURROUNDINGS =
      EnumSet.of(ErrorCode.UNKNOWN_COMPONENT, ErrorCode.UNSUPPORTED);

  private final AssetPlanner<F> planner;
  private final Reach reach;
  private final Optional<String> otherDialect;
  private final BiFunction<String, F, F> observer;

  /** A frame that reads no input, if the backend has one. */
  private final Optional<F> oneRow;

  private final Map<String, PlannedInput> planned;
  private final Set<String> needed;
  private final Map<String, StructType> schemas = new LinkedHashMap<>();
  private final Map<String, PipelineAnalysis.Skip> skipped = new LinkedHashMap<>();
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> unused = new LinkedHashSet<>();

  /** The assets whose columns are right but whose rows are not, with the asset that is to blame. */
  private final Map<String, String> hollow = new HashMap<>();

  private PipelineAnalyzer(
      AssetPlanner<F> planner,
      Reach reach,
      Optional<String> otherDialect,
      BiFunction<String, F, F> observer,
      Optional<F> oneRow,
      Map<String, PlannedInput> planned) {
    this.planned = planned;
    this.planner = planner;
    this.reach = reach;
    this.otherDialect = otherDialect;
    this.observer = observer;
    this.oneRow = oneRow;

    planner.expect(planner.dag().order(), List.of());
    needed =
        planner
            .dag()
            .upstream(
                Stream.concat(
                        planner.written().stream(),
                        planner.checks().stream().flatMap(set -> set.assets().stream()))
                    .toList());
  }

  /**
   * Columns and types are the same on every backend, so the built-in one plans unless the caller
   * chose another. No server is then needed.
   *
   * @param observer sees each asset's relation, in order, and gives the one that later steps read
   * @param planned the inputs that other pipelines will have written
   */
  public static PipelineAnalysis analyze(
      JobSession session,
      Pipeline pipeline,
      Reach reach,
      BiFunction<String, Relation, Relation> observer,
      Map<String, PlannedInput> planned) {
    if (reach == Reach.NONE) {
      return nothing(session, pipeline, "no input was opened");
    }
    Backend<?> backend;
    try {
      backend = session.backend(Optional.empty());
    } catch (TeckelException failure) {
      return nothing(session, pipeline, failure.diagnostics().get(0).message());
    }
    Optional<String> otherDialect =
        pipeline
            .config()
            .backend()
            .filter(
                name ->
                    session.settings().engine().choice().isEmpty()
                        && !name.equalsIgnoreCase(backend.name()));
    Optional<RelationBackend> plans = RelationBackend.of(backend);
    return plans.isPresent()
        ? new PipelineAnalyzer<>(
                new AssetPlanner<>(session, plans.get(), pipeline),
                reach,
                otherDialect,
                observer,
                Optional.of(Relation.oneRow()),
                planned)
            .analyze()
        : new PipelineAnalyzer<>(
                new AssetPlanner<>(session, backend, pipeline),
                reach,
                otherDialect,
                (asset, frame) -> frame,
                Optional.empty(),
                planned)
            .analyze();
  }

  private static PipelineAnalysis nothing(JobSession session, Pipeline pipeline, String reason) {
    List<String> assets = PipelineDag.of(pipeline).order();
    return new PipelineAnalysis(
        pipeline,
        Map.of(),
        assets.stream()
            .map(asset -> new PipelineAnalysis.Skip(asset, assets.get(0), reason))
            .toList(),
        List.of(),
        List.of(),
        session.log().mask());
  }

  private PipelineAnalysis analyze() {
    planner.dag().order().forEach(this::visit);
    planner.pipeline().outputs().stream()
        .filter(output -> planner.has(output.name()))
        .forEach(this::checkOutput);
    planner.checks().stream()
        .filter(set -> set.assets().stream().allMatch(planner::has))
        .forEach(this::checkChecks);
    return new PipelineAnalysis(
        planner.pipeline(),
        schemas,
        List.copyOf(skipped.values()),
        List.copyOf(errors),
        List.copyOf(unused),
        planner.context().log().mask());
  }

  private void visit(String asset) {
    planner.context().cancellation().check();
    List<String> sources = planner.dag().dependencies(asset);
    Optional<String> lacking = sources.stream().filter(source -> !planner.has(source)).findFirst();
    if (lacking.isPresent()) {
      PipelineAnalysis.Skip first =
          skipped.getOrDefault(
              lacking.get(),
              new PipelineAnalysis.Skip(
                  asset, lacking.get(), "asset `" + lacking.get() + "` has an error"));
      skipped.put(asset, new PipelineAnalysis.Skip(asset, first.cause(), first.reason()));
      return;
    }
    sources.stream()
        .map(hollow::get)
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(cause -> hollow.put(asset, cause));
    Optional<String> obstacle = obstacle(asset);
    if (planned.containsKey(asset) && keepPlanned(asset, obstacle.isEmpty())) {
      return;
    }
    if (obstacle.isPresent()) {
      skip(asset, obstacle.get());
      return;
    }
    try {
      keep(asset, planner.plan(asset));
    } catch (TeckelException failure) {
      planner.context().cancellation().check();
      if (isMistake(asset, failure)) {
        (needed.contains(asset) ? errors : unused).addAll(failure.diagnostics());
      } else {
        skip(asset, failure.diagnostics().get(0).message());
      }
    }
  }

  /** Today's data may be missing, or be of an earlier version of the pipeline that writes it. */
  private boolean keepPlanned(String asset, boolean mayOpen) {
    Optional<F> today = Optional.empty();
    try {
      today = mayOpen ? Optional.of(planner.plan(asset)) : today;
    } catch (TeckelException notWrittenYet) {
      planner.context().cancellation().check();
    }
    Optional<F> coming =
        Objects.requireNonNull(planned.get(asset))
            .over(today.map(planner.backend()::schema))
            .flatMap(
                columns ->
                    DeclaredInput.empty(
                        planner.input(asset).orElseThrow().origin(), columns, planner));
    coming.ifPresent(
        frame -> {
          hollow.put(asset, asset);
          planner.standIn(asset, frame);
        });
    Optional<F> frame = coming.isPresent() ? coming : today;
    frame.ifPresent(known -> keep(asset, known));
    return frame.isPresent();
  }

  /** Why an asset is not even tried. */
  private Optional<String> obstacle(String asset) {
    Source step = planner.dag().step(asset).orElse(null);
    if (planner.isStream(asset)) {
      return Optional.of("input `" + asset + "` is a stream");
    }
    if (reach != Reach.ALL
        && planner.input(asset).filter(input -> !Location.of(input).isLocal()).isPresent()) {
      return Optional.of(
          "input `" + asset + "` is not on this machine, and `--inputs all` would open it");
    }
    if (step instanceof Sql sql && sql.isNative() && otherDialect.isPresent()) {
      return Optional.of(
          "the query of `"
              + asset
              + "` is for another engine, and `--backend "
              + otherDialect.get()
              + "` would check it");
    }
    if (hollow.containsKey(asset) && planner.dag().readsRowsWhenPlanned(asset)) {
      return Optional.of(
          "the columns of `"
              + asset
              + "` depend on the rows of `"
              + hollow.get(asset)
              + "`, which only a run has");
    }
    if (step instanceof Enrich) {
      hollow.put(asset, asset);
    }
    return Optional.empty();
  }

  /** Whether the document is to blame, and not the data or this machine. */
  private boolean isMistake(String asset, TeckelException failure) {
    ErrorCode code = failure.diagnostics().get(0).code().orElse(ErrorCode.BACKEND);
    return planner.input(asset).isPresent()
        ? code == ErrorCode.UNKNOWN_METADATA_COLUMN
        : failure.kind() == TeckelException.Kind.INVALID && !OF_THE_SURROUNDINGS.contains(code);
  }

  /** An input that cannot be opened may still declare its columns. */
  private void skip(String asset, String reason) {
    Optional<F> declared =
        planner.input(asset).flatMap(input -> DeclaredInput.frame(input, planner));
    if (declared.isEmpty()) {
      skipped.put(asset, new PipelineAnalysis.Skip(asset, asset, reason));
      return;
    }
    planner
        .context()
        .report(
            Diagnostic.note("took the columns of `" + asset + "` from its `schema`: " + reason)
                .at(new Origin(asset, Span.NONE)));
    hollow.put(asset, asset);
    planner.standIn(asset, declared.get());
    keep(asset, declared.get());
  }

  private void keep(String asset, F frame) {
    schemas.put(asset, planner.backend().schema(frame));
    F seen = observer.apply(asset, frame);
    if (seen != frame) {
      planner.standIn(asset, seen);
    }
    if (planner.input(asset).filter(input -> DeclaredInput.isAbsent(input, planner)).isPresent()) {
      hollow.put(asset, asset);
    }
  }

  private void checkOutput(OutputSource output) {
    try {
      StructType schema = planner.frame(output.name()).schema();
      DeclaredColumns.check(output.name(), output.metadata(), () -> schema);
      new OutputColumns<>(planner, output).check(oneRow.filter(row -> otherDialect.isEmpty()));
    } catch (TeckelException failure) {
      if (OptionChecks.isMistake(failure)) {
        errors.addAll(failure.diagnostics());
      }
    }
  }

  private void checkChecks(CheckSet checks) {
    try {
      planner.plan(checks).flaws().forEach(this::blame);
    } catch (TeckelException failure) {
      blame(failure);
    }
  }

  private void blame(TeckelException failure) {
    if (failure.kind() == TeckelException.Kind.INVALID) {
      errors.addAll(failure.diagnostics());
    }
  }
}
