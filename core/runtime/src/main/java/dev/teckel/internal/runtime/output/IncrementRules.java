package dev.teckel.internal.runtime.output;

import dev.teckel.backend.Increments;
import dev.teckel.internal.common.RecordTrees;
import dev.teckel.internal.connector.input.FileSource;
import dev.teckel.internal.files.option.IncrementOptions;
import dev.teckel.internal.files.option.OptionValues;
import dev.teckel.internal.files.path.Workspace;
import dev.teckel.internal.files.read.InputProblems;
import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.internal.runtime.files.FileOptions;
import dev.teckel.model.InputSource;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.WriteMode;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.ErrorCode;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.query.QueryTree;
import dev.teckel.model.query.TableTree;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.aggregate.Cube;
import dev.teckel.model.source.aggregate.Describe;
import dev.teckel.model.source.aggregate.Group;
import dev.teckel.model.source.aggregate.GroupingSets;
import dev.teckel.model.source.aggregate.Rollup;
import dev.teckel.model.source.columns.Select;
import dev.teckel.model.source.combine.Merge;
import dev.teckel.model.source.combine.Scd2;
import dev.teckel.model.source.combine.Union;
import dev.teckel.model.source.execution.Sql;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Pivot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which outputs are incremental, and refuses those that would lose or repeat rows. */
public final class IncrementRules {
  private static final List<Class<? extends Source>> GROUPINGS =
      List.of(
          Group.class,
          Rollup.class,
          Cube.class,
          GroupingSets.class,
          Pivot.class,
          Crosstab.class,
          Describe.class);

  private static final String USE_REFRESH =
      "remove `incremental`, and give the output `mode: overwrite` and `refresh: incremental`";

  private final Pipeline pipeline;
  private final Supplier<PipelineDag> graph;
  private final Workspace workspace;
  private @Nullable PipelineDag dag;

  public IncrementRules(Pipeline pipeline, Workspace workspace) {
    this(pipeline, () -> PipelineDag.of(pipeline), workspace);
  }

  public IncrementRules(Pipeline pipeline, Supplier<PipelineDag> graph, Workspace workspace) {
    this.pipeline = pipeline;
    this.graph = graph;
    this.workspace = workspace;
  }

  private PipelineDag dag() {
    if (dag == null) {
      dag = graph.get();
    }
    return dag;
  }

  public boolean isIncremental(OutputSource output) {
    return IncrementOptions.refreshes(output) || incrementalInput(output.name()).isPresent();
  }

  private Optional<InputSource> incrementalInput(String asset) {
    return pipeline.inputs().stream()
        .filter(IncrementOptions::isIncremental)
        .filter(input -> dag().upstream(List.of(asset)).contains(input.name()))
        .findFirst();
  }

  /** Whether an asset has only the rows that are new. */
  public boolean isIncrement(String asset) {
    return incrementalInput(asset).isPresent();
  }

  /** What tells apart the positions that incremental inputs have in the outputs. */
  public List<List<Object>> positions() {
    List<List<Object>> positions = new ArrayList<>();
    for (OutputSource output : pipeline.outputs()) {
      inputsOf(output).stream()
          .filter(IncrementOptions::isIncremental)
          .forEach(
              input ->
                  positions.add(
                      List.of(
                          input.name(),
                          input.path(),
                          input.options(),
                          output.path(),
                          output.options())));
    }
    return positions;
  }

  List<InputSource> inputsOf(OutputSource output) {
    Set<String> upstream = dag().upstream(List.of(output.name()));
    return pipeline.inputs().stream().filter(input -> upstream.contains(input.name())).toList();
  }

  Increments.Taker takerOf(OutputSource output) {
    return Takers.of(pipeline, output, stepsOf(output).toList());
  }

  private Stream<Source> stepsOf(OutputSource output) {
    Set<String> upstream = dag().upstream(List.of(output.name()));
    return dag().steps().stream().filter(step -> upstream.contains(step.name()));
  }

  /** By its keys, or by a step that merges the rows into what the destination holds. */
  boolean upserts(OutputSource output) {
    return new OptionValues(output).text("upsertKeys").isPresent()
        || (rewritesItself(output)
            && stepsOf(output).anyMatch(step -> step instanceof Merge || step instanceof Scd2));
  }

  private boolean rewritesItself(OutputSource output) {
    List<InputSource> whole =
        inputsOf(output).stream().filter(input -> !IncrementOptions.isIncremental(input)).toList();
    return output.mode() == WriteMode.OVERWRITE && new RunInputs(whole, workspace).lieIn(output);
  }

  /**
   * What is wrong with the pipeline's options for increments.
   *
   * @param isAggregate tells the calls of aggregate functions
   */
  public List<Diagnostic> inspect(String backend, Predicate<Expr.Call> isAggregate) {
    List<Diagnostic> found = new ArrayList<>();
    pipeline.inputs().forEach(input -> collect(() -> check(input, backend), found));
    if (found.isEmpty()) {
      for (OutputSource output : pipeline.outputs()) {
        collect(() -> check(output, backend, isAggregate), found);
      }
    }
    List<OutputSource> written = FileOptions.written(pipeline);
    written
        .subList(pipeline.outputs().size(), written.size())
        .forEach(rejects -> refuseRefresh(rejects.options(), rejects.origin(), found));
    pipeline
        .streamingOutputs()
        .forEach(stream -> refuseRefresh(stream.options(), stream.origin(), found));
    return found;
  }

  private static void refuseRefresh(
      Map<String, String> options, Origin origin, List<Diagnostic> found) {
    if (options.keySet().stream().anyMatch(IncrementOptions.REFRESH::equalsIgnoreCase)) {
      found.add(
          Diagnostic.error(
                  ErrorCode.FIELD, "`refresh` is no option for a stream or for rejected rows")
              .at(origin)
              .withHelp("remove it"));
    }
  }

  private static void collect(Runnable check, List<Diagnostic> found) {
    try {
      check.run();
    } catch (TeckelException refused) {
      found.addAll(refused.diagnostics());
    }
  }

  private static void check(InputSource input, String backend) {
    OptionValues options = new OptionValues(input);
    boolean byCursor = IncrementOptions.cursor(input).isPresent();
    if (IncrementOptions.isIncremental(input)) {
      requireBackend(options, backend);
      if (!byCursor && !FileSource.reads(input.format())) {
        throw options.invalid(
            "has `incremental: files`, but its format is `" + input.format() + "`",
            "use `incremental: cursor`, or else " + USE_REFRESH);
      }
    }
  }

  private static void requireBackend(OptionValues options, String backend) {
    if (!FileOptions.runsHere(backend) && !backend.equals("spark")) {
      throw options.unsupported(
          "is incremental, but the backend `"
              + backend
              + "` cannot commit a state together with the rows",
          backend.equals("remote")
              ? "submit the pipeline to the worker as a job"
              : "use the backend `duckdb`, `datafusion`, `polars` or `spark`");
    }
  }

  private void check(OutputSource output, String backend, Predicate<Expr.Call> isAggregate) {
    OptionValues options = new OptionValues(output);
    Optional<InputSource> input = incrementalInput(output.name());
    for (InputSource looking : input.isPresent() ? inputsOf(output) : List.<InputSource>of()) {
      if (IncrementOptions.cursor(looking).flatMap(IncrementOptions.Cursor::lookback).isPresent()
          && !upserts(output)) {
        throw options.invalid(
            "would get rows twice, as input `" + looking.name() + "` has a `lookback`",
            "give the output `upsertKeys`, or remove `lookback`");
      }
    }
    if (IncrementOptions.refreshes(output)) {
      requireBackend(options, backend);
      checkRefresh(output, options);
    }
    if (input.isPresent()) {
      stepsOf(output).forEach(step -> requireWhole(step, options));
    }
    if (input.isEmpty() || (rewritesItself(output) && !IncrementOptions.refreshes(output))) {
      return;
    }
    String increment = "the new rows of input `" + input.get().name() + "`";
    if (output.mode() == WriteMode.OVERWRITE) {
      throw options.invalid(
          "would replace its earlier rows with " + increment,
          "use `mode: append`, or else " + USE_REFRESH);
    }
    Optional<Source> grouping =
        stepsOf(output)
            .filter(step -> incrementalInput(step.name()).isPresent() && groups(step, isAggregate))
            .findFirst();
    if (grouping.isPresent()) {
      throw options.invalid(
          "would hold partial totals, as asset `"
              + grouping.get().name()
              + "` groups only "
              + increment,
          USE_REFRESH);
    }
  }

  /** Refuses a step that would take the new rows for all rows. */
  private void requireWhole(Source step, OptionValues options) {
    String asset = "is computed by asset `" + step.name() + "`, which ";
    Optional<AssetRef> listing =
        step instanceof Merge merge && !merge.whenNotMatchedBySource().isEmpty()
            ? Optional.of(merge.source())
            : step instanceof Scd2 history && history.closeMissing()
                ? Optional.of(history.incoming())
                : Optional.empty();
    if (listing.flatMap(rows -> incrementalInput(rows.name())).isPresent()) {
      throw options.invalid(
          asset + "would take every row that is not new for one that is gone",
          "remove `"
              + (step instanceof Merge ? "whenNotMatchedBySource" : "closeMissing")
              + "`, or `incremental`");
    }
    List<String> sides =
        step.dependencies().stream()
            .flatMap(side -> incrementalInput(side.name()).stream())
            .map(InputSource::name)
            .distinct()
            .toList();
    if (sides.size() > 1 && matchesRows(step)) {
      throw options.invalid(
          asset
              + "would miss the matches between rows of "
              + InputProblems.list(sides)
              + " that come in different runs",
          "remove `incremental` from the inputs that are looked up, or else " + USE_REFRESH);
    }
  }

  private static boolean matchesRows(Source step) {
    return step instanceof Sql
        ? RecordTrees.holds(
            step,
            part ->
                part instanceof TableTree.Joined
                    || part instanceof Expr.Subquery
                    || (part instanceof QueryTree.Compound set
                        && set.operator() != QueryTree.Compound.Operator.UNION))
        : !(step instanceof Union || step instanceof Merge);
  }

  private static void checkRefresh(OutputSource output, OptionValues options) {
    if (output.mode() != WriteMode.OVERWRITE) {
      throw options.invalid(
          "has `refresh: incremental`, but does not overwrite",
          "set `mode: overwrite`; only what has changed is written");
    }
    boolean dynamic = options.text("partitionOverwriteMode").orElse("").equalsIgnoreCase("dynamic");
    if (dynamic || options.text("replaceWhere").isPresent()) {
      throw options.invalid(
          "has `refresh: incremental`, but replaces only a part of its destination",
          "remove `"
              + (dynamic ? "partitionOverwriteMode" : "replaceWhere")
              + "`; only what has changed is written");
    }
  }

  private static boolean groups(Source step, Predicate<Expr.Call> isAggregate) {
    return GROUPINGS.contains(step.getClass())
        || ((step instanceof Sql || step instanceof Select)
            && RecordTrees.holds(
                step,
                part ->
                    part instanceof Expr.Call call
                        && call.window().isEmpty()
                        && isAggregate.test(call)));
  }
}
