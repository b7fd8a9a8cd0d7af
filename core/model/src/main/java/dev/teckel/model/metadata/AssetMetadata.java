package dev.teckel.model.metadata;

import dev.teckel.internal.common.Copies;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an input, transformation or output declares, before tags are inherited. */
public record AssetMetadata(
    Optional<String> description,
    List<String> tags,
    List<String> removeTags,
    Map<String, @Nullable Object> meta,
    Optional<Owner> owner,
    List<ColumnMetadata> columns,
    Optional<String> freshness,
    Optional<Maturity> maturity) {
  public AssetMetadata {
    tags = List.copyOf(tags);
    removeTags = List.copyOf(removeTags);
    meta = Copies.ordered(meta);
    columns = List.copyOf(columns);
  }

  /** Declares nothing. */
  public static final AssetMetadata NONE =
      new AssetMetadata(
          Optional.empty(),
          List.of(),
          List.of(),
          Map.of(),
          Optional.empty(),
          List.of(),
          Optional.empty(),
          Optional.empty());
}
