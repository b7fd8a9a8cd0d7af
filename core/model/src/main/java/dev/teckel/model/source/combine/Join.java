package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.stream.Stream;

/** Joins an asset with others, in turn (§8.5). */
public record Join(Origin origin, AssetRef left, List<Target> right) implements Source {
  public Join {
    right = List.copyOf(right);
  }

  /** One asset to join, and how. */
  public record Target(AssetRef asset, JoinType type, List<Expression> on) {
    public Target {
      on = List.copyOf(on);
    }
  }

  @Override
  public List<AssetRef> dependencies() {
    return Stream.concat(Stream.of(left), right.stream().map(Target::asset)).toList();
  }
}
