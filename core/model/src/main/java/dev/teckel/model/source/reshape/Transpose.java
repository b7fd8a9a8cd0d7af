package dev.teckel.model.source.reshape;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Swaps rows and columns (§8.41). */
public record Transpose(Origin origin, AssetRef from, List<ColumnName> indexColumns)
    implements Source {
  public Transpose {
    indexColumns = List.copyOf(indexColumns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
