package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Keeps one row for each value of the columns, or of all columns if none is given (§8.9). */
public record Distinct(Origin origin, AssetRef from, List<ColumnName> columns) implements Source {
  public Distinct {
    columns = List.copyOf(columns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
