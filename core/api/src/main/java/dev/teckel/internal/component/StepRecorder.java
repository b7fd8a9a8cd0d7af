package dev.teckel.internal.component;

import dev.teckel.api.ComponentContext;
import dev.teckel.internal.common.Copies;
import dev.teckel.internal.parser.expr.ExpressionParser;
import dev.teckel.internal.runtime.run.RunLog;
import dev.teckel.internal.runtime.steps.NamedFrame;
import dev.teckel.model.diagnostic.Diagnostic;
import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.columns.Enrich;
import dev.teckel.model.source.execution.Custom;
import dev.teckel.model.source.rows.Assertion;
import dev.teckel.model.source.rows.Split;
import dev.teckel.model.type.StructType;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Notes the steps that a component adds. They are applied once it has finished, when it is known
 * which of them have several readers, and so must be shared.
 */
final class StepRecorder<F> implements ComponentContext {
  private final Custom custom;
  private final NamedFrame<F> source;
  private final Map<String, String> options;
  private final RunLog log;
  private final Map<String, Source> steps = new LinkedHashMap<>();
  private final Map<String, F> frames = new HashMap<>();

  StepRecorder(Custom custom, NamedFrame<F> source, Map<String, String> options, RunLog log) {
    this.custom = custom;
    this.source = source;
    this.options = Copies.ordered(options);
    this.log = log;
    frames.put(source.name(), source.frame());
  }

  @Override
  public AssetRef input() {
    return custom.from();
  }

  @Override
  public Map<String, String> options() {
    return options;
  }

  @Override
  public StructType schema(AssetRef asset) {
    if (!frames.containsKey(known(asset).name())) {
      applySteps(Set.of());
    }
    return source.backend().schema(frame(asset.name()));
  }

  @Override
  public Expression expression(String text) {
    return ExpressionParser.parse(text, custom.origin());
  }

  @Override
  public AssetRef add(Function<Origin, Source> maker) {
    Source step = maker.apply(custom.origin());
    if (step instanceof Split
        || step instanceof Assertion
        || step instanceof Enrich
        || step instanceof Custom) {
      throw new IllegalStateException("a component cannot add a `" + step.operation() + "` step");
    }
    step.dependencies().forEach(this::known);
    // No asset's name starts with an underscore, and this one can qualify a column in a join.
    String name = "_step" + (steps.size() + 1);
    steps.put(name, step);
    return new AssetRef(name, custom.origin().span());
  }

  @Override
  public void warn(String message) {
    log.report(
        Diagnostic.warning(
                "component `"
                    + custom.component()
                    + "` of asset `"
                    + custom.name()
                    + "`: "
                    + message)
            .at(custom.origin()));
  }

  /** The reference itself, if it is to the input or to a step that was added. */
  AssetRef known(AssetRef asset) {
    if (!asset.name().equals(source.name()) && !steps.containsKey(asset.name())) {
      throw new IllegalStateException(
          "`" + asset.name() + "` is neither the component's input nor one of its steps");
    }
    return asset;
  }

  F frameOf(AssetRef result) {
    Set<String> read = new HashSet<>();
    Set<String> shared =
        steps.values().stream()
            .flatMap(step -> step.dependencies().stream())
            .map(AssetRef::name)
            .filter(name -> !read.add(name))
            .collect(Collectors.toSet());
    if (!shared.isEmpty()) {
      frames.clear();
      frames.put(
          source.name(),
          shared.contains(source.name()) ? source.backend().share(source.frame()) : source.frame());
    }
    applySteps(shared);
    return frame(result.name());
  }

  private void applySteps(Set<String> shared) {
    steps.forEach(
        (name, step) -> {
          if (!frames.containsKey(name)) {
            F frame = source.backend().apply(step, Collections.unmodifiableMap(frames));
            frames.put(name, shared.contains(name) ? source.backend().share(frame) : frame);
          }
        });
  }

  private F frame(String name) {
    return Objects.requireNonNull(frames.get(name));
  }
}
