package dev.teckel.model.metadata;

import dev.teckel.internal.common.Copies;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code pipeline} section (§18.2). */
public record PipelineMetadata(
    Optional<String> name,
    Optional<String> namespace,
    Optional<String> version,
    Optional<String> description,
    Optional<Owner> owner,
    List<String> tags,
    Map<String, @Nullable Object> meta,
    Optional<String> schedule,
    Optional<String> freshness,
    List<Link> links,
    List<Contact> contacts,
    Optional<Catalog> catalog) {
  public PipelineMetadata {
    tags = List.copyOf(tags);
    meta = Copies.ordered(meta);
    links = List.copyOf(links);
    contacts = List.copyOf(contacts);
  }

  /** A page about the pipeline. */
  public record Link(String label, String url) {}

  /** Someone with a stake in the pipeline. */
  public record Contact(String name, Optional<String> email, Optional<String> role) {}

  /** The catalog that the pipeline belongs in (§18.10). */
  public record Catalog(String target, Optional<String> namespace) {}
}
