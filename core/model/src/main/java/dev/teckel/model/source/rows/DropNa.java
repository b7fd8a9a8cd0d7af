package dev.teckel.model.source.rows;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;
import java.util.OptionalInt;

/**
 * Removes the rows in which too few of the columns, or of all columns if none is given, hold a
 * value (§8.35).
 */
public record DropNa(
    Origin origin, AssetRef from, List<ColumnName> columns, How how, OptionalInt minNonNulls)
    implements Source {
  public DropNa {
    columns = List.copyOf(columns);
  }

  /** Whether one NULL removes a row, or only NULLs throughout. */
  public enum How {
    ANY,
    ALL
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
