package dev.teckel.internal.plan.node;

import dev.teckel.internal.plan.scalar.Symbol;
import java.util.List;

/** A column to sort by. */
public record SortKey(Symbol symbol, boolean descending, boolean nullsFirst) {
  public static SortKey ascending(Symbol symbol) {
    return new SortKey(symbol, false, false);
  }

  public SortKey reversed() {
    return new SortKey(symbol, !descending, !nullsFirst);
  }

  public static List<Symbol> symbols(List<SortKey> keys) {
    return keys.stream().map(SortKey::symbol).toList();
  }
}
