package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/** Keeps the rows for which a condition is true (§8.2). */
public record Where(Origin origin, AssetRef from, Expression filter) implements Source {
  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
