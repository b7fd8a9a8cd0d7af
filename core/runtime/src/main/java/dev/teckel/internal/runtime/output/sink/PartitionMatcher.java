package dev.teckel.internal.runtime.output.sink;

import dev.teckel.internal.execution.ConditionBinder;
import dev.teckel.model.type.DataType;
import dev.teckel.spi.ColumnBounds;
import dev.teckel.spi.Condition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Partitions by their values, for conditions that only compare. DuckDB 2.0.0 takes minutes over
 * thousands of comparisons with values that it casts from text.
 */
final class PartitionMatcher {
  private final int count;

  /** For each column, the numbers of the partitions that have each value. */
  private final Map<String, Map<Object, List<Integer>>> byValue = new HashMap<>();

  private final Map<Condition, BitSet> known = new HashMap<>();

  private PartitionMatcher(int count) {
    this.count = count;
  }

  /** Nothing if only an engine can read one of the texts as its column's type. */
  static Optional<PartitionMatcher> of(
      Map<String, DataType> columns, List<List<Optional<String>>> partitions) {
    PartitionMatcher all = new PartitionMatcher(partitions.size());
    for (Map.Entry<String, DataType> column : columns.entrySet()) {
      int position = all.byValue.size();
      Map<Object, List<Integer>> values = new TreeMap<>();
      for (int i = 0; i < partitions.size(); i++) {
        Optional<String> text = partitions.get(i).get(position);
        if (text.isPresent()) {
          Optional<Object> value = ConditionBinder.value(text.get(), column.getValue());
          if (value.isEmpty() || column.getValue().isFloating()) {
            return Optional.empty();
          }
          values.computeIfAbsent(value.get(), none -> new ArrayList<>()).add(i);
        }
      }
      all.byValue.put(column.getKey(), values);
    }
    return Optional.of(all);
  }

  /** The numbers of the partitions that match. */
  BitSet matching(Condition condition) {
    BitSet found = new BitSet(count);
    if (condition instanceof Condition.All all) {
      found.set(0, count);
      all.parts().forEach(part -> found.and(matching(part)));
    } else if (condition instanceof Condition.Any any) {
      any.parts().forEach(part -> found.or(matching(part)));
    } else {
      return known.computeIfAbsent(condition, test -> passing((Condition.OfColumn) test));
    }
    return found;
  }

  private BitSet passing(Condition.OfColumn test) {
    Map<Object, List<Integer>> values = Objects.requireNonNull(byValue.get(test.column()));
    BitSet found = new BitSet(count);
    if (test instanceof Condition.In in) {
      in.values().forEach(value -> values.getOrDefault(value, List.of()).forEach(found::set));
    } else if (test instanceof Condition.IsNull isNull) {
      values.values().forEach(partitions -> partitions.forEach(found::set));
      found.flip(0, isNull.negated() ? 0 : count);
    } else {
      values.forEach(
          (value, partitions) -> {
            if (test.mayHold(column -> ColumnBounds.of(Optional.of(value)))) {
              partitions.forEach(found::set);
            }
          });
    }
    return found;
  }
}
