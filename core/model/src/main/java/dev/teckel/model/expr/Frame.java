package dev.teckel.model.expr;

import java.util.Optional;

/** The rows of a partition that a window function sees (§8.15). */
public record Frame(Unit unit, Bound start, Bound end) {
  /** Whether offsets count rows or values. */
  public enum Unit {
    ROWS,
    RANGE
  }

  /** Where a bound lies, in ascending order. */
  public enum Edge {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /** One end of a frame; only {@code PRECEDING} and {@code FOLLOWING} have an offset. */
  public record Bound(Edge edge, Optional<Expr> offset) {}
}
