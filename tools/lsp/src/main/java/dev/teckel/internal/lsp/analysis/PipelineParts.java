package dev.teckel.internal.lsp.analysis;

import dev.teckel.model.Config;
import dev.teckel.model.Pipeline;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.rows.Split;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Pipelines that hold less than the one that was written. */
final class PipelineParts {
  private PipelineParts() {}

  /** Its components have classes that cannot exist, so that none of the document's is loaded. */
  static Pipeline withoutClasses(Pipeline whole) {
    return new Pipeline(
        whole.version(),
        whole.inputs(),
        whole.transformations(),
        whole.outputs(),
        whole.streamingInputs(),
        whole.streamingOutputs(),
        whole.quality(),
        withoutClasses(whole.config()),
        whole.hooks(),
        whole.metadata(),
        whole.assetMetadata(),
        whole.exposures());
  }

  private static Config withoutClasses(Config config) {
    return new Config(
        config.backend(),
        config.cache(),
        config.onSuccess(),
        config.onFailure(),
        config.components().stream()
            .map(
                own ->
                    new Config.Component(
                        own.span(),
                        own.role(),
                        own.name(),
                        own.className() + " (not loaded)",
                        own.options()))
            .toList());
  }

  /** Only what some assets are computed from, among its steps and some further ones. */
  static Pipeline leadingTo(Collection<String> assets, Pipeline whole, List<Source> further) {
    Map<String, Source> makers = new HashMap<>();
    for (Source step : Stream.concat(whole.transformations().stream(), further.stream()).toList()) {
      results(step).forEach(result -> makers.putIfAbsent(result, step));
    }
    Set<String> needed = new HashSet<>();
    Map<String, Source> steps = new LinkedHashMap<>();
    Deque<String> open = new ArrayDeque<>(assets);
    while (!open.isEmpty()) {
      String asset = open.pop();
      Source step = makers.get(asset);
      if (needed.add(asset) && step != null) {
        steps.put(step.name(), step);
        step.dependencies().forEach(source -> open.add(source.name()));
      }
    }
    return new Pipeline(
        whole.version(),
        whole.inputs().stream().filter(input -> needed.contains(input.name())).toList(),
        List.copyOf(steps.values()),
        List.of(),
        whole.streamingInputs(),
        List.of(),
        List.of(),
        withoutClasses(whole.config()),
        whole.hooks(),
        whole.metadata(),
        Map.of(),
        List.of());
  }

  static List<String> results(Source step) {
    return step instanceof Split split
        ? List.of(split.pass().name(), split.fail().name())
        : List.of(step.name());
  }
}
