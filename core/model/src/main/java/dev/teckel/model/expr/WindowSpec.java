package dev.teckel.model.expr;

import java.util.List;
import java.util.Optional;

/** The {@code OVER} clause of a call (§9.10). */
public record WindowSpec(List<Expr> partitionBy, List<SortItem> orderBy, Optional<Frame> frame) {
  public WindowSpec {
    partitionBy = List.copyOf(partitionBy);
    orderBy = List.copyOf(orderBy);
  }
}
