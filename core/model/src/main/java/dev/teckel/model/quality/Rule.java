package dev.teckel.model.quality;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.expr.Expr;
import dev.teckel.model.expr.Expression;
import dev.teckel.model.source.AssetRef;
import dev.teckel.model.source.ColumnName;
import dev.teckel.model.type.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a check asks: one of the ten types of §17.3. */
public sealed interface Rule {
  /** The name of the type in a document, such as {@code crossColumn}. */
  default String type() {
    String name = getClass().getSimpleName();
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** Columns that must or must not exist, the latter as glob patterns, and types. */
  record Schema(List<String> required, List<String> forbidden, Map<String, DataType> types)
      implements Rule {
    public Schema {
      required = List.copyOf(required);
      forbidden = List.copyOf(forbidden);
      types = Copies.ordered(types);
    }
  }

  /** A column holds values. */
  record Completeness(ColumnName column) implements Rule {}

  /** A key does not repeat. */
  record Uniqueness(List<ColumnName> columns) implements Rule {
    public Uniqueness {
      columns = List.copyOf(columns);
    }
  }

  /** Values meet every constraint that is given. */
  record Validity(
      ColumnName column,
      List<Expr.Literal> acceptedValues,
      Optional<Bounds> range,
      Optional<String> pattern,
      Optional<Format> format,
      Optional<Bounds> length)
      implements Rule {
    public Validity {
      acceptedValues = List.copyOf(acceptedValues);
    }

    /** The built-in formats (§17.3.4.1). */
    public enum Format {
      EMAIL,
      UUID,
      URL,
      IPV4,
      IPV6,
      DATE,
      TIMESTAMP,
      PHONE
    }
  }

  /** Statistics of a column lie within bounds. */
  record Statistical(
      ColumnName column,
      Optional<Bounds> mean,
      Optional<Bounds> min,
      Optional<Bounds> max,
      Optional<Bounds> sum,
      Optional<Bounds> stdev,
      Map<BigDecimal, Bounds> quantiles)
      implements Rule {
    public Statistical {
      quantiles = Copies.ordered(quantiles);
    }
  }

  /** The numbers of rows and columns lie within bounds. */
  record Volume(Optional<Bounds> rowCount, Optional<Bounds> columnCount) implements Rule {}

  /** The newest value is no older than a period and a duration together. */
  record Freshness(ColumnName column, Period maxAgeDays, Duration maxAgeTime) implements Rule {}

  /** Values occur in a column of another asset. */
  record Referential(ColumnName column, AssetRef asset, ColumnName referenceColumn)
      implements Rule {}

  /** A condition between columns holds. */
  record CrossColumn(Expression condition) implements Rule {}

  /** Any condition holds. */
  record Custom(Expression condition) implements Rule {}
}
