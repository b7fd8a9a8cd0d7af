package dev.teckel.internal.execution;

import dev.teckel.internal.plan.node.Plan;
import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.model.type.StructType;
import dev.teckel.spi.Condition;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What some scans need of one input.
 *
 * @param columns positions in its schema
 * @param alternatives a row is needed if it meets all the conditions of one
 * @param limit of the rows of the only alternative
 */
record Need(Set<Integer> columns, Set<Set<Condition>> alternatives, OptionalLong limit) {
  static Need all(StructType schema) {
    return new Need(
        IntStream.range(0, schema.fields().size()).boxed().collect(Collectors.toSet()),
        Set.of(Set.of()),
        OptionalLong.empty());
  }

  static Need of(Plan.Scan scan) {
    Set<Condition> conditions = new LinkedHashSet<>();
    List<String> names = scan.table().schema().names();
    for (Scalar simple : scan.conditions()) {
      conditions.add(
          SourceConditions.of(
              simple, column -> names.get(Objects.requireNonNull(scan.columns().get(column)))));
    }
    return new Need(Set.copyOf(scan.columns().values()), Set.of(conditions), scan.limit());
  }

  Need and(Need other) {
    Set<Integer> both = new HashSet<>(columns);
    both.addAll(other.columns);
    Set<Set<Condition>> either = new LinkedHashSet<>(alternatives);
    either.addAll(other.alternatives);
    boolean limited = either.size() == 1 && limit.isPresent() && other.limit.isPresent();
    return new Need(
        both,
        either,
        limited
            ? OptionalLong.of(Math.max(limit.getAsLong(), other.limit.getAsLong()))
            : OptionalLong.empty());
  }

  /** Whether the rows that were scanned for this need also serve another. */
  boolean covers(Need other) {
    return columns.containsAll(other.columns)
        && (limit.isPresent()
            ? alternatives.equals(other.alternatives)
                && other.limit.orElse(Long.MAX_VALUE) <= limit.getAsLong()
            : other.alternatives.stream()
                .allMatch(narrow -> alternatives.stream().anyMatch(narrow::containsAll)));
  }

  Need unlimited() {
    return new Need(columns, alternatives, OptionalLong.empty());
  }

  /** At least one, since it counts the rows. */
  List<Integer> positions() {
    return columns.isEmpty() ? List.of(0) : columns.stream().sorted().toList();
  }

  Condition predicate() {
    List<Condition> each =
        alternatives.stream().<Condition>map(all -> new Condition.All(List.copyOf(all))).toList();
    if (each.contains(Condition.ALWAYS)) {
      return Condition.ALWAYS;
    }
    return each.size() == 1 ? each.get(0) : new Condition.Any(each);
  }
}
