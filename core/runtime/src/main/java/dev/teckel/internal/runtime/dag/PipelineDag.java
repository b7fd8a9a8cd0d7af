package dev.teckel.internal.runtime.dag;

import dev.teckel.internal.parser.graph.Dependencies;
import dev.teckel.internal.runtime.steps.ExprBuilder;
import dev.teckel.model.Pipeline;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.TeckelException;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Parse;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.reshape.Crosstab;
import dev.teckel.model.source.reshape.Pivot;
import dev.teckel.model.source.reshape.Transpose;
import dev.teckel.model.source.rows.Split;
import dev.teckel.model.source.rows.Where;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The assets of a pipeline in an order in which they can be computed. An asset's wave is the length
 * of the longest path to it, so the assets of one wave never depend on each other.
 */
public final class PipelineDag {
  private final Map<String, Source> steps = new LinkedHashMap<>();
  private final Map<String, List<String>> dependencies = new LinkedHashMap<>();
  private final List<List<String>> waves;

  private PipelineDag(
      Pipeline pipeline, List<Source> transformations, Map<String, List<String>> fed) {
    pipeline.inputs().forEach(input -> dependencies.put(input.name(), List.of()));
    pipeline
        .streamingInputs()
        .forEach(input -> dependencies.put(input.origin().asset(), List.of()));
    dependencies.putAll(fed);
    for (Source step : transformations) {
      steps.put(step.name(), step);
      dependencies.put(step.name(), step.dependencies().stream().map(AssetRef::name).toList());
    }
    Dependencies sorted = Dependencies.sort(dependencies);
    if (!sorted.cycles().isEmpty()) {
      List<String> cycle = sorted.cycles().get(0);
      throw TeckelException.invalid(
          Dependencies.error(cycle).at(step(cycle.get(0)).orElseThrow().origin()));
    }
    waves = sorted.waves();
  }

  /** The graph that runs, in which the steps of a {@code lateralJoin} are part of it. */
  public static PipelineDag of(Pipeline pipeline) {
    return new PipelineDag(pipeline, LateralSteps.fold(pipeline, declared(pipeline)), Map.of());
  }

  /** The graph with every asset that the document names. A {@code split} is two filters. */
  public static PipelineDag declared(Pipeline pipeline) {
    return linked(pipeline, Map.of());
  }

  /**
   * As {@link #declared}, for a project in which some inputs read what these assets are written to.
   */
  public static PipelineDag linked(Pipeline pipeline, Map<String, List<String>> fed) {
    return new PipelineDag(
        pipeline,
        pipeline.transformations().stream().flatMap(PipelineDag::withoutSplit).toList(),
        fed);
  }

  private static Stream<Source> withoutSplit(Source step) {
    if (!(step instanceof Split split)) {
      return Stream.of(step);
    }
    ExprBuilder make = new ExprBuilder(split.condition().span());
    Expr rest = make.ifElse(split.condition().tree(), make.bool(false), make.bool(true));
    return Stream.of(
        new Where(
            new Origin(split.pass().name(), split.origin().span()),
            split.from(),
            split.condition()),
        new Where(
            new Origin(split.fail().name(), split.origin().span()),
            split.from(),
            ExprBuilder.expression(rest)));
  }

  /** The names of the assets, wave by wave, and within a wave as the document lists them. */
  public List<List<String>> waves() {
    return waves;
  }

  /** The names of the assets, each after those that it reads. */
  public List<String> order() {
    return waves.stream().flatMap(List::stream).toList();
  }

  /** The transformations, as the document lists them. */
  public List<Source> steps() {
    return List.copyOf(steps.values());
  }

  /** The transformation that makes an asset; none for an input. */
  public Optional<Source> step(String asset) {
    return Optional.ofNullable(steps.get(asset));
  }

  /** Whether an asset's columns depend on rows, so that its step may fail on them when planned. */
  public boolean readsRowsWhenPlanned(String asset) {
    Source step = steps.get(asset);
    return (step instanceof Pivot pivot && pivot.values().isEmpty())
        || (step instanceof Parse parse && parse.schema().isEmpty())
        || step instanceof Crosstab
        || step instanceof Transpose
        || step instanceof Custom;
  }

  /** The assets that one reads; one that it reads twice is listed twice. */
  public List<String> dependencies(String asset) {
    return dependencies.getOrDefault(asset, List.of());
  }

  /** These assets and all that they are computed from. */
  public Set<String> upstream(Collection<String> assets) {
    return upstream(assets, asset -> false);
  }

  /** The same, without the assets that pass a test, and what only those lead to. */
  public Set<String> upstream(Collection<String> assets, Predicate<String> left) {
    Set<String> found = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(assets);
    while (!open.isEmpty()) {
      String asset = open.pop();
      if (!left.test(asset) && found.add(asset)) {
        open.addAll(dependencies(asset));
      }
    }
    return found;
  }
}
