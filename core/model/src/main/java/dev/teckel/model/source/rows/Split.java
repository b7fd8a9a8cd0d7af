package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Divides rows between two new assets; its own name is no asset (§8.21). */
public record Split(
    Origin origin, AssetRef from, Expression condition, AssetRef pass, AssetRef fail)
    implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
