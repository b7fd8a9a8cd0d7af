package dev.teckel.internal.plan.node;

import dev.teckel.internal.plan.scalar.Symbol;
import java.util.List;

/** Columns of a plan by position; a symbol may stand more than once. */
public record Query(Plan plan, List<Symbol> columns) {
  public Query {
    columns = List.copyOf(columns);
  }
}
