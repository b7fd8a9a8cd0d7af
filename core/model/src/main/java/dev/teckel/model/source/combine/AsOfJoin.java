package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/** Joins each left row with the closest right row (§8.39). */
public record AsOfJoin(
    Origin origin,
    AssetRef left,
    AssetRef right,
    ColumnName leftAsOf,
    ColumnName rightAsOf,
    List<Expression> on,
    JoinType type,
    Direction direction,
    Optional<Expression> tolerance,
    boolean allowExactMatches)
    implements Source {
  public AsOfJoin {
    on = List.copyOf(on);
  }

  /** Where the closest row is looked for. */
  public enum Direction {
    BACKWARD,
    FORWARD,
    NEAREST
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(left, right);
  }
}
