package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Frame;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.SortColumn;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/** Adds functions computed over one window (§8.15). */
public record Window(
    Origin origin,
    AssetRef from,
    List<ColumnName> partitionBy,
    List<SortColumn> orderBy,
    Optional<Frame> frame,
    List<ColumnDefinition> functions)
    implements Source {
  public Window {
    partitionBy = List.copyOf(partitionBy);
    orderBy = List.copyOf(orderBy);
    functions = List.copyOf(functions);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
