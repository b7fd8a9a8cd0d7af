package dev.teckel.internal.runtime.metadata;

import dev.teckel.internal.runtime.dag.PipelineDag;
import dev.teckel.model.OutputSource;
import dev.teckel.model.Pipeline;
import dev.teckel.model.metadata.AssetMetadata;
import dev.teckel.model.source.Source;
import dev.teckel.model.source.rows.Split;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tags of every asset: its own and those of what it reads, less those it removes (§18.7). */
public final class Tags {
  private final Map<String, Set<String>> tags = new HashMap<>();
  private final Map<String, AssetMetadata> declared;

  public Tags(Pipeline pipeline, PipelineDag declaredDag) {
    declared = new HashMap<>(pipeline.assetMetadata());
    for (Source step : pipeline.transformations()) {
      if (step instanceof Split split) {
        declared.putIfAbsent(split.pass().name(), declaredBy(split.name()));
        declared.putIfAbsent(split.fail().name(), declaredBy(split.name()));
      }
    }
    for (String asset : declaredDag.order()) {
      tags.put(asset, inherit(declaredDag.dependencies(asset), declaredBy(asset)));
    }
  }

  /** What an asset declares itself; the two halves of a split take what the split declares. */
  public AssetMetadata declaredBy(String asset) {
    return declared.getOrDefault(asset, AssetMetadata.NONE);
  }

  public Set<String> of(String asset) {
    return tags.getOrDefault(asset, Set.of());
  }

  public Set<String> of(OutputSource output) {
    return inherit(List.of(output.name()), output.metadata());
  }

  private Set<String> inherit(List<String> sources, AssetMetadata own) {
    Set<String> all = new LinkedHashSet<>();
    sources.forEach(source -> all.addAll(of(source)));
    own.removeTags().forEach(all::remove);
    all.addAll(own.tags());
    return all;
  }
}
