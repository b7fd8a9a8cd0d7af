package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;

/**
 * Joins each left row with rows computed for it (§8.40).
 *
 * @param steps the steps that are evaluated for each left row, first to last, the first reading
 *     {@code right}; empty in a parsed document, until the engine folds them in
 */
public record LateralJoin(
    Origin origin,
    AssetRef left,
    AssetRef right,
    JoinType type,
    List<Expression> on,
    List<Source> steps)
    implements Source {
  public LateralJoin {
    on = List.copyOf(on);
    steps = List.copyOf(steps);
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(left, right);
  }
}
