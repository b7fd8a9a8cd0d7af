package dev.teckel.model.metadata;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.source.ColumnName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is declared about a column (§18.4). */
public record ColumnMetadata(
    ColumnName name,
    Optional<String> description,
    List<String> tags,
    List<String> constraints,
    Map<String, @Nullable Object> meta,
    Optional<String> glossaryTerm) {
  public ColumnMetadata {
    tags = List.copyOf(tags);
    constraints = List.copyOf(constraints);
    meta = Copies.ordered(meta);
  }
}
