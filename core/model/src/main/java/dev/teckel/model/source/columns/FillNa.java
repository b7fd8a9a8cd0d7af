package dev.teckel.model.source.columns;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.Optional;

/**
 * Replaces NULLs, with one value for the columns (all if none is given) or a value for each
 * (§8.34).
 */
public record FillNa(
    Origin origin,
    AssetRef from,
    List<ColumnName> columns,
    Optional<Expr.Literal> value,
    List<Fill> values)
    implements Source {
  public FillNa {
    columns = List.copyOf(columns);
    values = List.copyOf(values);
  }

  /** The value for one column. */
  public record Fill(ColumnName column, Expr.Literal value) {}

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
