package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Renames columns, all at once (§8.13). */
public record RenameColumns(Origin origin, AssetRef from, List<Mapping> mappings)
    implements Source {
  public RenameColumns {
    mappings = List.copyOf(mappings);
  }

  /** A column and its new name. */
  public record Mapping(ColumnName from, ColumnName to) {}

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
