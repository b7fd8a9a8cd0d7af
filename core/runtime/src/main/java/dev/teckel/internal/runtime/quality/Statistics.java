package dev.teckel.internal.runtime.quality;

import dev.teckel.internal.common.Copies;
import dev.teckel.model.quality.Bounds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Several figures of one check, each of which must lie within its bounds. */
final class Statistics {
  private record Entry(String name, Bounds bounds, Pass.Figure figure) {}

  private final List<Entry> entries = new ArrayList<>();

  /** Adds a figure, which is asked for only if it has bounds. */
  void add(String name, Optional<Bounds> bounds, Supplier<Pass.Figure> figure) {
    bounds.ifPresent(given -> entries.add(new Entry(name, given, figure.get())));
  }

  /**
   * @param mask gives a figure as it may be shown
   */
  Probe probe(List<String> columns, UnaryOperator<Object> mask) {
    String expected =
        entries.stream()
            .map(entry -> entry.name() + " " + Ranges.describe(entry.bounds()))
            .collect(Collectors.joining(", "));
    String of = columns.isEmpty() ? "" : " of `" + columns.get(0) + "`";
    return new Probe(columns, expected, Optional.empty(), () -> find(of, mask));
  }

  private Finding find(String of, UnaryOperator<Object> mask) {
    List<String> problems = new ArrayList<>();
    Map<String, @Nullable Object> observed = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Object value = entry.figure().value();
      Object shown = value == null ? null : mask.apply(value);
      observed.put(entry.name(), shown);
      if (!Ranges.contains(entry.bounds(), value)) {
        problems.add(
            "the "
                + entry.name()
                + of
                + " is "
                + (shown == null ? "undefined" : shown)
                + ", not "
                + Ranges.describe(entry.bounds()));
      }
    }
    return Finding.of(
        problems,
        observed.size() == 1
            ? Optional.ofNullable(observed.values().iterator().next())
            : Optional.of(Copies.ordered(observed)));
  }
}
