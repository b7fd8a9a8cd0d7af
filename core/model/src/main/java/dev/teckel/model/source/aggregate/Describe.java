package dev.teckel.model.source.aggregate;

import dev.teckel.model.diagnostic.Origin;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.source.Source;
import java.util.List;

/** Gives statistics of the columns, or of all numeric ones if none is given (§8.43). */
public record Describe(
    Origin origin, AssetRef from, List<ColumnName> columns, List<Statistic> statistics)
    implements Source {
  public Describe {
    columns = List.copyOf(columns);
    statistics = List.copyOf(statistics);
  }

  /** One row of the result. */
  public enum Statistic {
    COUNT("count"),
    MEAN("mean"),
    STDDEV("stddev"),
    MIN("min"),
    MAX("max"),
    LOWER_QUARTILE("25%"),
    MEDIAN("50%"),
    UPPER_QUARTILE("75%");
    private final String label;

    Statistic(String label) {
      this.label = label;
    }

    /** The name in a document and in the result. */
    public String label() {
      return label;
    }
  }

  @Override
  public List<AssetRef> dependencies() {
    return List.of(from);
  }
}
