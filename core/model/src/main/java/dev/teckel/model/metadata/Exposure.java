package dev.teckel.model.metadata;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.source.AssetRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A consumer of the pipeline (§19). */
public record Exposure(
    Span span,
    String name,
    Type type,
    Optional<String> description,
    Optional<String> url,
    Optional<Maturity> maturity,
    Optional<Owner> owner,
    List<AssetRef> dependsOn,
    List<String> tags,
    Map<String, @Nullable Object> meta) {
  public Exposure {
    dependsOn = List.copyOf(dependsOn);
    tags = List.copyOf(tags);
    meta = Copies.ordered(meta);
  }

  /** The kinds of consumer. */
  public enum Type {
    DASHBOARD,
    NOTEBOOK,
    ANALYSIS,
    ML,
    APPLICATION,
    PIPELINE
  }
}
