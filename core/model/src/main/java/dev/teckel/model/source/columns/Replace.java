package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Replaces whole values in the columns, or in all that they fit if none is given (§8.36). */
public record Replace(
    Origin origin, AssetRef from, List<ColumnName> columns, List<Mapping> mappings)
    implements Source {
  public Replace {
    columns = List.copyOf(columns);
    mappings = List.copyOf(mappings);
  }

  /** A value and what takes its place, which may be NULL. */
  public record Mapping(Expr.Literal oldValue, Expr.Literal newValue) {}

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
