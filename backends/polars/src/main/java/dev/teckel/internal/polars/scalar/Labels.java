package dev.teckel.internal.polars.scalar;

import dev.teckel.internal.plan.scalar.Failure;
import dev.teckel.internal.plan.scalar.Symbol;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The column names and the failures of one query. */
public final class Labels {
  private final Map<Symbol, String> symbols = new HashMap<>();
  private final List<Failure> failures = new ArrayList<>();
  private int count;

  public String of(Symbol symbol) {
    return symbols.computeIfAbsent(symbol, unused -> "s" + ++count);
  }

  public List<String> of(Collection<Symbol> all) {
    return all.stream().map(this::of).toList();
  }

  /** A name for a working column. */
  public String fresh() {
    return "t" + ++count;
  }

  /** The places that can fail, by the number that each raises. */
  public List<Failure> failures() {
    return List.copyOf(failures);
  }

  int number(Failure failure) {
    failures.add(failure);
    return failures.size() - 1;
  }
}
