package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnOrExpression;
import dev.teckel.model.source.Source;
import java.util.List;

/** Gives the listed columns and expressions (§8.1). */
public record Select(Origin origin, AssetRef from, List<ColumnOrExpression> columns)
    implements Source {
  public Select {
    columns = List.copyOf(columns);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
