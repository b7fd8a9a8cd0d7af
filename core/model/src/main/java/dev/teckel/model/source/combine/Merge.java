package dev.teckel.model.source.combine;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.diagnostic.Span;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnDefinition;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/** Updates, deletes and inserts rows of a target from a source (§8.37). */
public record Merge(
    Origin origin,
    AssetRef target,
    AssetRef source,
    List<Expression> on,
    List<Action> whenMatched,
    List<Action> whenNotMatched,
    List<Action> whenNotMatchedBySource)
    implements Source {
  public Merge {
    on = List.copyOf(on);
    whenMatched = List.copyOf(whenMatched);
    whenNotMatched = List.copyOf(whenNotMatched);
    whenNotMatchedBySource = List.copyOf(whenNotMatchedBySource);
  }

  /** What an action does to a row. */
  public enum Kind {
    UPDATE,
    INSERT,
    DELETE
  }

  /** One action; the first whose condition holds is taken. */
  public record Action(
      Span span,
      Kind kind,
      Optional<Expression> condition,
      List<ColumnDefinition> set,
      boolean star) {
    public Action {
      set = List.copyOf(set);
    }
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(target, source);
  }
}
