package dev.teckel.model.type;

import dev.teckel.internal.common.Copies;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small table, held in memory. A value is null, a {@code Boolean}, a {@code Long} for any whole
 * number, a {@code Double} for a float or double, a {@code BigDecimal}, or, for every other type,
 * the {@code String} that a cast to string gives.
 */
public record Rows(StructType schema, List<List<@Nullable Object>> values) {
  public Rows {
    values = values.stream().map(Copies::nullable).toList();
  }
}
