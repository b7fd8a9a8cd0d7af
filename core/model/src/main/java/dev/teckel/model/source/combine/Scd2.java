package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/** Applies incoming rows to a dimension that keeps its history (§8.25). */
public record Scd2(
    Origin origin,
    AssetRef current,
    AssetRef incoming,
    List<ColumnName> keyColumns,
    List<ColumnName> trackColumns,
    ColumnName startDateColumn,
    ColumnName endDateColumn,
    ColumnName currentFlagColumn,
    Optional<ColumnName> effectiveColumn,
    boolean closeMissing)
    implements Source {
  public Scd2 {
    keyColumns = List.copyOf(keyColumns);
    trackColumns = List.copyOf(trackColumns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(current, incoming);
  }
}
