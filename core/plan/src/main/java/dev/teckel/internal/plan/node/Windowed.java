package dev.teckel.internal.plan.node;

import dev.teckel.internal.plan.scalar.Scalar;
import dev.teckel.internal.plan.scalar.Symbol;
import dev.teckel.model.expr.Frame;
import java.util.List;
import java.util.Optional;

/** A measure over a window. Without an extent the frame is SQL's default. */
public record Windowed(
    Measure measure, List<Symbol> partition, List<SortKey> order, Optional<Extent> extent) {
  /**
   * One end of a frame. An offset is a constant of the sort key's type, or months beside a
   * timestamp.
   */
  public record Bound(Frame.Edge edge, Optional<Scalar> offset) {}

  /** A typed frame. */
  public record Extent(Frame.Unit unit, Bound start, Bound end) {}

  /** Everything that it evaluates. */
  public List<Scalar> operands() {
    List<Scalar> operands = measure.operands();
    operands.addAll(partition);
    operands.addAll(SortKey.symbols(order));
    return operands;
  }
}
